// A block with its corridors contracted. Time and space: linear in the block's box.
//
// A *junction* is the start, the door, or a cell without exactly two neighbours; junctions are numbered in
// reading order. A *corridor* joins two junctions; corridors are numbered by their lower junction, then by
// their first move from it (U, D, L, R). The last corridor is imaginary: it leads from the start to the door,
// has no moves and is always used, so that a path becomes a cycle. Certificates rely on these numbers.
//
// A *step* is a pair of side-by-side cells: step 2i leads right from cell i, and step 2i + 1 leads down.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace mazeproof::proofs {

struct Corridor {
    int from, to;
    std::vector<int> steps;

    int length() const { return static_cast<int>(steps.size()); }
    int other(int junction) const { return from ^ to ^ junction; }
};

struct Graph {
    // Requires: `cells` is a block, in whole rows of `width` marks.
    Graph(const std::string& cells, int width);

    int junctions() const { return static_cast<int>(cell_of.size()); }
    int size() const { return static_cast<int>(corridors.size()); }
    int closing() const { return size() - 1; }

    // Returns the moves along the corridors with `use` over a half, or "" if they lead nowhere.
    std::string path(std::span<const double> use) const;

    int width, start, door;
    std::vector<int> cell_of;
    std::vector<Corridor> corridors;
    std::vector<std::vector<int>> around;     // the corridors at each junction
    std::vector<int> corridor_of;             // for each step, or -1
    std::vector<std::array<int, 4>> squares;  // the corridors along the sides of each open 2x2
};

}  // namespace mazeproof::proofs
