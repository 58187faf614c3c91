#include "proofs/blocks.hpp"

#include <algorithm>
#include <cstdint>
#include <new>
#include <span>
#include <stdexcept>

namespace mazeproof::proofs {
namespace {

Block cropped(std::span<const int> members, int entry, int exit, int width) {
    int top = entry / width, bottom = top, left = entry % width, right = left;
    for (int cell : members) {
        top = std::min(top, cell / width), bottom = std::max(bottom, cell / width);
        left = std::min(left, cell % width), right = std::max(right, cell % width);
    }
    Block block{top, left, right - left + 1, std::string((bottom - top + 1) * (right - left + 1), 'X')};
    const auto mark = [&](int cell, char sign) {
        block.cells[(cell / width - top) * block.width + cell % width - left] = sign;
    };
    for (int cell : members) mark(cell, '.');
    mark(entry, 'S');
    mark(exit, 'D');
    return block;
}

char move_between(int from, int to, int width) {
    if (from / width == to / width) return to > from ? 'R' : 'L';
    return to > from ? 'D' : 'U';
}

// Calls `visit(members, entry, exit)` for each block or bridge from the start to the door, and returns
// whether the door can be reached. The members are its cells but the exit.
template <class Visit>
bool for_each_block(const std::string& cells, int width, Visit visit) {
    const int size = static_cast<int>(cells.size());
    const int start = static_cast<int>(cells.find('S')), door = static_cast<int>(cells.find('D'));
    const auto neighbour = [&](int cell, int side) {
        const int next[] = {cell % width ? cell - 1 : -1, (cell + 1) % width ? cell + 1 : -1, cell - width,
                            cell + width < size ? cell + width : -1};
        return next[side] >= 0 && cells[next[side]] != 'X' ? next[side] : -1;
    };

    // The search is rooted at the door, so the blocks close in order from the start. `pending` holds the
    // cells whose block is still open; a cell's rank is its place there, counted from 1.
    std::vector<int> rank(size), lowest(size), trail{door}, pending{door};
    std::vector<uint8_t> sides_tried(size);
    rank[door] = lowest[door] = 1;
    trail.reserve(size), pending.reserve(size);  // Growing would hold two copies.
    int entry = start;
    while (entry != door) {
        const int cell = trail.back();
        if (sides_tried[cell] < 4) {
            const int next = neighbour(cell, sides_tried[cell]++);
            if (next < 0) continue;
            if (rank[next]) {
                lowest[cell] = std::min(lowest[cell], rank[next]);
            } else {
                trail.push_back(next);
                pending.push_back(next);
                rank[next] = lowest[next] = static_cast<int>(pending.size());
            }
            continue;
        }
        trail.pop_back();
        if (trail.empty()) return false;
        const int parent = trail.back();
        lowest[parent] = std::min(lowest[parent], lowest[cell]);
        if (lowest[cell] < rank[parent]) continue;

        const auto members = std::span<const int>(pending).subspan(rank[cell] - 1);
        if (rank[entry] >= rank[cell]) {
            visit(members, entry, parent);
            entry = parent;
        }
        pending.resize(rank[cell] - 1);
    }
    return true;
}

}  // namespace

std::optional<Chain> chain_of(const std::string& cells, int width, std::size_t most_blocks,
                              std::size_t most_area) {
    Chain chain{{""}, {}};
    std::size_t area = 0;
    const auto add = [&](std::span<const int> members, int entry, int exit) {
        if (members.size() == 1) return chain.links.back().push_back(move_between(entry, exit, width));
        area += chain.blocks.emplace_back(cropped(members, entry, exit, width)).cells.size();
        if (chain.blocks.size() > most_blocks) throw std::bad_alloc();
        if (area > most_area) throw std::overflow_error("the boxes have too many cells");
        chain.links.emplace_back();
    };
    if (!for_each_block(cells, width, add)) return std::nullopt;
    return chain;
}

std::string without_useless_cells(const std::string& cells, int width) {
    std::string kept(cells.size(), 'X');
    for_each_block(cells, width, [&](std::span<const int> members, int, int) {
        for (int cell : members) kept[cell] = '.';
    });
    for (char end : {'S', 'D'}) kept[cells.find(end)] = end;
    return kept;
}

}  // namespace mazeproof::proofs
