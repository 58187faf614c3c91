// Counts the steps of the depth-first search that contestants write, pruned by distance. It answers nothing:
// it tells how hard a test is. Tested against the plain solver in tests/timed/test_classic.py.
#pragma once

#include <cstdlib>

#include "common/stop.hpp"
#include "timed/grid.hpp"

namespace mazeproof::timed {

// Returns the cells entered, the start included, until a path of `time` moves is found or none is left,
// but at most `most`. Each cell tries its `sides` in the order given.
inline std::int64_t classic_steps(const Grid& grid, std::int64_t time, std::array<int, 4> sides,
                                  std::int64_t most, Stop& stop) {
    std::vector<int> distance(grid.size());  // to the door, if there were no walls
    for (int cell = 1; cell < grid.size(); ++cell)
        distance[cell] = std::abs(grid.row(cell) - grid.row(grid.door)) +
                         std::abs(grid.column(cell) - grid.column(grid.door));
    if (distance[grid.start] > time) return 1;

    struct Frame {
        int cell, tried;
    };
    std::vector<Frame> path{{grid.start, 0}};
    std::vector<std::uint8_t> used(grid.size());
    used[grid.start] = true;
    std::int64_t steps = 1;
    while (!path.empty() && steps < most) {
        Frame& head = path.back();
        if (head.tried == 4) {
            used[head.cell] = false;
            path.pop_back();
            continue;
        }
        const int side = sides[head.tried++], cell = grid.next(head.cell, side);
        if (!grid.open(head.cell, side) || used[cell]) continue;
        if (++steps % (1 << 16) == 0) stop.throw_if_due();
        const std::int64_t left = time - std::ssize(path);
        if (cell == grid.door && left == 0) break;
        if (cell != grid.door && distance[cell] <= left) {
            used[cell] = true;
            path.push_back({cell, 0});
        }
    }
    return steps;
}

}  // namespace mazeproof::timed
