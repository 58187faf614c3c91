// A map, and a set of its edges. This is the vocabulary of every file in this folder.
//
// A *cell* is an index into the map with a border of walls added. A *side* is 0 right, 1 down, 2 left or
// 3 up, and a *dart* is 4 * cell + side: an edge, seen from one of its ends. A *link* is an edge in use.
// A cell has at most two links, and the start and the door have one imaginary link each from the outset.
// A cell with no link is a *hole*, and a cell with one is *loose*. So links that leave no cell loose form
// a path from the start to the door, and perhaps some cycles.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mazeproof::paths {

inline constexpr std::string_view kMoves = "RDLU";
inline constexpr unsigned kSides = 15, kImaginary = 16;

constexpr int opposite(int side) { return side ^ 2; }
constexpr int turned(int side, int quarters) { return (side + quarters) & 3; }
constexpr int dart_of(int cell, int side) { return 4 * cell + side; }
constexpr int cell_of(int dart) { return dart >> 2; }
constexpr int side_of(int dart) { return dart & 3; }

// By table, as a portable build has no instruction for it. Requires: mask < 32.
constexpr int count_bits(unsigned mask) {
    return static_cast<int>((0x4332322132212110 >> 4 * (mask & kSides) & 7) + mask / kImaginary);
}

// Where a climb changes its method. `_timed/settings.py` explains each.
struct Thresholds {
    int tying_sweeps, widest_unsifted;
};

struct Board {
    int height, width, stride;
    int start = 0, door = 0;
    std::vector<std::uint8_t> exits;  // for each cell, a bit for each side that has an edge
    std::vector<int> floor;           // the cells that are not walls, row by row
    std::array<int, 4> steps;
    Thresholds thresholds;

    // `marks` is the map, row after row.
    Board(std::string_view marks, int columns, int tying_sweeps, int widest_unsifted)
        : thresholds{tying_sweeps, widest_unsifted} {
        if (columns < 1 || marks.size() % columns || marks.find('S') == marks.npos ||
            marks.find('D') == marks.npos)
            throw std::invalid_argument("not a timed map");
        height = static_cast<int>(marks.size()) / columns;
        width = columns;
        stride = (width + 1) | 1;  // odd, so that a cell's parity is its colour on a chessboard
        steps = {1, stride, -1, -stride};
        exits.assign((height + 2) * stride + 2, 0);
        std::vector<bool> open(exits.size());
        for (int index = 0; const char mark : marks) {
            const int cell = at(index / width, index % width);
            if (mark == 'S') start = cell;
            if (mark == 'D') door = cell;
            if (mark != 'X') floor.push_back(cell), open[cell] = true;
            ++index;
        }
        for (const int cell : floor)
            for (int side = 0; side < 4; ++side) exits[cell] |= open[next(cell, side)] << side;
    }

    int size() const { return static_cast<int>(exits.size()); }
    int at(int row, int column) const { return (row + 1) * stride + column + 1; }
    int row(int cell) const { return (cell - 1) / stride - 1; }
    int column(int cell) const { return (cell - 1) % stride; }
    int index(int cell) const { return row(cell) * width + column(cell); }
    bool terminal(int cell) const { return cell == start || cell == door; }

    bool open(int cell, int side) const { return exits[cell] >> side & 1; }
    int next(int cell, int side) const { return cell + steps[side]; }
    int head(int dart) const { return next(cell_of(dart), side_of(dart)); }
    int reverse(int dart) const { return dart_of(head(dart), opposite(side_of(dart))); }

    // The dart of the same edge that points right or down.
    int forward(int dart) const { return side_of(dart) < 2 ? dart : reverse(dart); }
};

// A *flow* gives each edge a value: at 2 * i the edge to the right of the map's cell i, then the one below.
inline int flow_index(const Board& board, int dart) {
    const int edge = board.forward(dart);
    return 2 * board.index(cell_of(edge)) + side_of(edge);
}

class Links {
  public:
    // Links the cells that `moves` visit; with no moves, the start and the door are loose.
    explicit Links(const Board& board, std::string_view moves = "") : board_(&board), masks_(board.size()) {
        masks_[board.start] = masks_[board.door] = kImaginary;
        int cell = board.start;
        for (const char move : moves) {
            const int side = static_cast<int>(kMoves.find(move));
            if (side < 0 || !board.open(cell, side) || has(cell, side) || full(cell) ||
                full(board.next(cell, side)))
                throw std::invalid_argument("not a path of this map");
            toggle(dart_of(cell, side));
            cell = board.next(cell, side);
        }
        if (!moves.empty() && cell != board.door) throw std::invalid_argument("the path misses the door");
    }

    int count() const { return count_; }
    unsigned sides(int cell) const { return masks_[cell] & kSides; }
    unsigned free_sides(int cell) const { return board_->exits[cell] & ~masks_[cell]; }
    bool has(int cell, int side) const { return masks_[cell] >> side & 1; }
    bool has(int dart) const { return has(cell_of(dart), side_of(dart)); }

    bool hole(int cell) const { return masks_[cell] == 0; }
    bool loose(int cell) const { return count_bits(masks_[cell]) == 1; }
    bool full(int cell) const { return (masks_[cell] & (masks_[cell] - 1)) != 0; }

    void toggle(int dart) {
        count_ += has(dart) ? -1 : 1;
        masks_[cell_of(dart)] ^= 1 << side_of(dart);
        masks_[board_->head(dart)] ^= 1 << opposite(side_of(dart));
    }

    // Returns a link of `cell` as a dart, or -1. It is not on any of the `excluded` sides.
    int leave(int cell, unsigned excluded = 0) const {
        for (int side = 0; side < 4; ++side)
            if ((masks_[cell] & ~excluded) >> side & 1) return dart_of(cell, side);
        return -1;
    }

    // Returns the link that carries on from `dart`, or -1.
    int follow(int dart) const { return leave(board_->head(dart), 1u << opposite(side_of(dart))); }

    // Returns the moves that follow the links from the start.
    std::string moves() const {
        std::string result;
        for (int dart = leave(board_->start); dart >= 0; dart = follow(dart)) result += kMoves[side_of(dart)];
        return result;
    }

  private:
    const Board* board_;
    std::vector<std::uint8_t> masks_;
    int count_ = 0;
};

// Returns the moves of a shortest path, by breadth-first search.
inline std::string shortest_path(const Board& board) {
    std::vector<std::int8_t> homeward(board.size(), -1);
    std::vector<int> queue{board.door};
    for (std::size_t i = 0; i < queue.size() && homeward[board.start] < 0; ++i)
        for (int side = 0; side < 4; ++side)
            if (const int cell = board.next(queue[i], side);
                board.open(queue[i], side) && homeward[cell] < 0) {
                homeward[cell] = static_cast<std::int8_t>(opposite(side));
                queue.push_back(cell);
            }
    if (homeward[board.start] < 0) throw std::invalid_argument("the door cannot be reached");
    std::string moves;
    for (int cell = board.start; cell != board.door; cell = board.next(cell, homeward[cell]))
        moves += kMoves[homeward[cell]];
    return moves;
}

}  // namespace mazeproof::paths
