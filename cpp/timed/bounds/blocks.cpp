#include "timed/bounds/blocks.hpp"

#include <algorithm>
#include <new>
#include <span>
#include <stdexcept>

namespace mazeproof::timed::bounds {
namespace {

Block cropped(const Grid& grid, std::span<const int> members, int entry, int exit) {
    int top = grid.row(exit), bottom = top, left = grid.column(exit), right = left;
    for (int cell : members) {
        top = std::min(top, grid.row(cell)), bottom = std::max(bottom, grid.row(cell));
        left = std::min(left, grid.column(cell)), right = std::max(right, grid.column(cell));
    }
    Block block{top, left, right - left + 1, std::string((bottom - top + 1) * (right - left + 1), 'X')};
    const auto mark = [&](int cell, char sign) {
        block.cells[(grid.row(cell) - top) * block.width + grid.column(cell) - left] = sign;
    };
    for (int cell : members) mark(cell, '.');
    mark(entry, 'S');
    mark(exit, 'D');
    return block;
}

// Calls `visit(members, entry, exit)` for each block or bridge from the start to the door, and returns
// whether the door can be reached. The members are its cells but the exit.
bool for_each_block(const Grid& grid, auto visit) {
    // The search is rooted at the door, so the blocks close in order from the start. `pending` holds the
    // cells whose block is still open; a cell's rank is its place there, counted from 1.
    struct Frame {
        int cell, lowest, sides_tried = 0;
    };
    std::vector<Frame> stack{{grid.door, 1}};
    std::vector<int> ranks(grid.height * grid.width), pending{grid.door};
    const auto rank = [&](int cell) -> int& { return ranks[grid.index(cell)]; };  // The border needs none.
    rank(grid.door) = 1;
    stack.reserve(ranks.size()), pending.reserve(ranks.size());  // Growing would hold two copies.
    for (int entry = grid.start; entry != grid.door;) {
        if (Frame& top = stack.back(); top.sides_tried < 4) {
            const int side = top.sides_tried++, next = grid.next(top.cell, side);
            if (!grid.open(top.cell, side)) continue;
            if (int& known = rank(next); known) {
                top.lowest = std::min(top.lowest, known);
            } else {
                pending.push_back(next);
                stack.push_back({next, known = static_cast<int>(pending.size())});
            }
            continue;
        }
        const int first = rank(stack.back().cell), lowest = stack.back().lowest;
        stack.pop_back();
        if (stack.empty()) return false;
        Frame& parent = stack.back();
        parent.lowest = std::min(parent.lowest, lowest);
        if (lowest < rank(parent.cell)) continue;

        if (rank(entry) >= first) {
            visit(std::span<const int>(pending).subspan(first - 1), entry, parent.cell);
            entry = parent.cell;
        }
        pending.resize(first - 1);
    }
    return true;
}

}  // namespace

std::optional<Chain> chain_of(const Grid& grid, std::size_t most_blocks, std::size_t most_area) {
    Chain chain{{""}, {}};
    std::size_t area = 0;
    const auto add = [&](std::span<const int> members, int entry, int exit) {
        if (members.size() == 1) {
            const auto side = std::find(grid.steps.begin(), grid.steps.end(), exit - entry);
            return chain.bridges.back().push_back(kMoves[side - grid.steps.begin()]);
        }
        area += chain.blocks.emplace_back(cropped(grid, members, entry, exit)).cells.size();
        if (chain.blocks.size() > most_blocks) throw std::bad_alloc();
        if (area > most_area) throw std::overflow_error("the boxes have too many cells");
        chain.bridges.emplace_back();
    };
    if (!for_each_block(grid, add)) return std::nullopt;
    return chain;
}

std::string without_useless_cells(const Grid& grid) {
    std::string kept(grid.height * grid.width, 'X');
    for_each_block(grid, [&](std::span<const int> members, int, int) {
        for (int cell : members) kept[grid.index(cell)] = '.';
    });
    kept[grid.index(grid.start)] = 'S';
    kept[grid.index(grid.door)] = 'D';
    return kept;
}

}  // namespace mazeproof::timed::bounds
