// The part of a map that a sweep must pass, as a corridor graph. Linear time.
#pragma once

#include "timed/corridors.hpp"

namespace mazeproof::timed::frontier {

// Where a vertex lies: on the map, and along the way from the start to the door.
struct Position {
    int row, column, from_start, from_door;
};

struct Junctions {
    CorridorGraph graph;
    std::vector<Position> positions = {};  // of each vertex
    int cells = graph.vertices;            // vertices, and the insides of edges
};

// Leaves out dead ends, and cells that no path of at most `most` moves can visit. Throws std::bad_alloc
// past `most_vertices`.
inline Junctions junctions_of(Grid grid, int most, std::size_t most_vertices) {
    const std::vector<int> from_start = grid.distances_from(grid.start);
    const std::vector<int> from_door = grid.distances_from(grid.door);
    for (int cell = 0; cell < grid.size(); ++cell)
        if (from_start[cell] + from_door[cell] > most && !grid.is_end(cell)) grid.wall_off(cell);
    for (int tip = 0; tip < grid.size(); ++tip)
        for (int cell = tip; grid.degree(cell) == 1 && !grid.is_end(cell);)
            grid.wall_off(std::exchange(cell, grid.next(cell, std::countr_zero(grid.exits[cell]))));

    Junctions junctions{CorridorGraph(std::move(grid), most_vertices)};
    const Grid& kept = junctions.graph.grid;
    for (const int cell : junctions.graph.cells)
        junctions.positions.push_back({kept.row(cell), kept.column(cell), from_start[cell], from_door[cell]});
    for (const Edge& edge : junctions.graph.edges) junctions.cells += edge.length - 1;
    return junctions;
}

}  // namespace mazeproof::timed::frontier
