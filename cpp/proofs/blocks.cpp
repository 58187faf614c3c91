#include "proofs/blocks.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace mazeproof::proofs {
namespace {

Block cropped(std::span<const int> members, int entry, int exit, int width) {
    int top = entry / width, bottom = top, left = entry % width, right = left;
    for (int cell : members) {
        top = std::min(top, cell / width), bottom = std::max(bottom, cell / width);
        left = std::min(left, cell % width), right = std::max(right, cell % width);
    }
    Block block{top, left, std::vector(bottom - top + 1, std::string(right - left + 1, 'X'))};
    const auto mark = [&](int cell, char sign) {
        block.rows[cell / width - top][cell % width - left] = sign;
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

}  // namespace

std::optional<Chain> chain_of(const std::string& cells, int width) {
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
    Chain chain{{""}, {}};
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
        if (trail.empty()) return std::nullopt;
        const int parent = trail.back();
        lowest[parent] = std::min(lowest[parent], lowest[cell]);
        if (lowest[cell] < rank[parent]) continue;

        const auto members = std::span<const int>(pending).subspan(rank[cell] - 1);
        if (rank[entry] >= rank[cell]) {
            if (members.size() == 1) {
                chain.links.back() += move_between(entry, parent, width);
            } else {
                chain.blocks.push_back(cropped(members, entry, parent, width));
                chain.links.emplace_back();
            }
            entry = parent;
        }
        pending.resize(rank[cell] - 1);
    }
    return chain;
}

}  // namespace mazeproof::proofs
