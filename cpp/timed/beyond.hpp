// With the door anywhere, a path may leave a block at a *gate*, and go on in the parts that hang there.
//
// The kernels that work on one block know only how many moves lie beyond each gate. They write a path that
// ends on one with a kMoveBeyond for each of those moves, so that its length is its worth.
#pragma once

#include <map>
#include <stdexcept>
#include <vector>

#include "timed/grid.hpp"

namespace mazeproof::timed {

inline constexpr char kMoveBeyond = '+';

using Gates = std::map<int, int>;  // from the index of a gate in the marks, to the moves beyond it

// Returns the moves beyond each cell; or nothing, if the grid has a door.
inline std::vector<int> moves_beyond(const Grid& grid, const Gates& gates) {
    std::vector<int> beyond(grid.anywhere() ? grid.size() : 0);
    for (const auto& [index, moves] : gates) {
        const bool on_map = grid.anywhere() && index >= 0 && index < grid.height * grid.width;
        const int cell = on_map ? grid.at(index / grid.width, index % grid.width) : grid.start;
        if (cell == grid.start || !grid.exits[cell] || moves < 1)
            throw std::invalid_argument("a gate is a cell of a block with no door, and has moves beyond it");
        beyond[cell] = moves;
    }
    return beyond;
}

}  // namespace mazeproof::timed
