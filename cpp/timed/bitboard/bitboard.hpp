// A map of up to 64 cells as one machine word, so that a whole set of cells moves in a few instructions.
//
// Cell (r, c) is bit r * width + c:
//
//     S . X      0 1 2
//     . . D      3 4 5
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <string_view>

namespace mazeproof::timed::bitboard {

using Cells = std::uint64_t;

struct Bitboard {
    int width;
    Cells floor = 0, start = 0, door = 0;  // `floor` includes the other two
    Cells black = 0, not_first_column = 0, not_last_column = 0;

    Bitboard(std::string_view cells, int width) : width(width) {
        assert(cells.size() >= 2 && cells.size() <= 64 && cells.size() % width == 0);
        int row = 0, column = 0;
        Cells cell = 1;
        for (const char mark : cells) {
            if (mark != 'X') floor |= cell;
            if (mark == 'S') start = cell;
            if (mark == 'D') door = cell;
            if ((row + column) % 2 == 0) black |= cell;
            if (column > 0) not_first_column |= cell;
            if (column < width - 1) not_last_column |= cell;
            if (++column == width) column = 0, ++row;
            cell <<= 1;
        }
    }

    // The set moved up, down, left and right. A row shifts in two parts, since a shift by 64 is undefined.
    std::array<Cells, 4> moved(Cells set) const {
        return {set >> 1 >> (width - 1), set << 1 << (width - 1), (set & not_first_column) >> 1,
                (set & not_last_column) << 1};
    }

    Cells beside(Cells set) const {
        const auto [up, down, left, right] = moved(set);
        return up | down | left | right;
    }

    // The cells that have at least two neighbours in `set`.
    Cells beside_two(Cells set) const {
        const auto [up, down, left, right] = moved(set);
        return (up & down) | (left & right) | ((up | down) & (left | right));
    }

    Cells coloured_like(Cells cell) const { return cell & black ? black : ~black; }
};

struct Flood {
    Cells reached;
    int distance;  // moves from the seed to the target, or -1
};

// Spreads from `seed` over `open`, and notes when it first touches `target`. One round for each distance.
inline Flood flood(const Bitboard& board, Cells seed, Cells open, Cells target) {
    Flood result{seed, -1};
    Cells edge = seed;
    for (int round = 1; edge; ++round) {
        edge = board.beside(edge);
        if (result.distance < 0 && (edge & target)) result.distance = round;
        edge &= open & ~result.reached;
        result.reached |= edge;
    }
    return result;
}

}  // namespace mazeproof::timed::bitboard
