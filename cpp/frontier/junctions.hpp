// Contracts a map to a graph: a vertex for the start, the door and each junction, and an edge for each
// corridor between them. Linear time.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "frontier/board.hpp"
#include "frontier/graph.hpp"

namespace mazeproof::frontier {

// Where a vertex lies: on the map, and along the way from the start to the door.
struct Position {
    int row, column, from_start, from_door;
};

struct Junctions {
    Graph graph;
    std::vector<Position> positions;     // of each vertex
    std::vector<std::string> corridors;  // the moves along each edge, from its `from` to its `to`
    int cells = 0;                       // vertices, and the insides of edges

    // Leaves out dead ends, and cells that no path of at most `most` moves can visit. Throws
    // std::bad_alloc past `most_vertices`.
    Junctions(Board board, int most, std::size_t most_vertices);

    // Returns the moves from the start to the door. Requires: `edges` form such a path, in any order.
    std::string moves_along(std::span<const int> edges) const;
};

}  // namespace mazeproof::frontier
