// The corridor graph of a block, with one more corridor that closes a path into a cycle. That last corridor
// leads from the start to the door, has no moves and is always used. Certificates rely on its number.
#pragma once

#include <algorithm>

#include "timed/corridors.hpp"

namespace mazeproof::timed::bounds {

struct CycleGraph : CorridorGraph {
    std::vector<int> corridor_of;             // for each edge of the map, by `Grid::edge_index`; or -1
    std::vector<std::array<int, 4>> squares;  // the corridors along the sides of each open 2x2

    explicit CycleGraph(Grid block)
        : CorridorGraph(std::move(block)), corridor_of(2 * grid.height * grid.width, -1) {
        for (int corridor = 0; corridor < size(); ++corridor)
            trace(darts[corridor][0], [&](int dart) { corridor_of[grid.edge_index(dart)] = corridor; });
        edges.push_back({start, door, 0});
        around.assign(*this);
        for (int top = 0; top < 2 * (grid.height - 1) * grid.width; top += 2) {
            const std::array sides{corridor_of[top], corridor_of[top + 1], corridor_of[top + 3],
                                   corridor_of[top + 2 * grid.width]};
            if (std::count(sides.begin(), sides.end(), -1) == 0) squares.push_back(sides);
        }
    }

    int junctions() const { return vertices; }
    int size() const { return static_cast<int>(edges.size()); }
    int closing() const { return size() - 1; }
};

}  // namespace mazeproof::timed::bounds
