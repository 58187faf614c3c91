// Splits a map into the chain of biconnected blocks from the start to the door (Hopcroft and Tarjan).
// Time: linear in the map, plus the blocks' bounding boxes. Tested against removing each cell in turn.
#pragma once

#include <optional>

#include "timed/grid.hpp"

namespace mazeproof::timed::bounds {

struct Block {
    int top, left, width;  // of its bounding box in the map
    std::string cells;     // that box, with the block's own S and D and all other cells walled
};

// Every path is bridges[0], a path of blocks[0], bridges[1], and so on. Each of `bridges` is the moves
// across a run of bridges, and may be empty.
struct Chain {
    std::vector<std::string> bridges;
    std::vector<Block> blocks;
};

// Returns nothing if the door cannot be reached. Throws std::bad_alloc if there are more than `most_blocks`,
// and std::overflow_error if their boxes, which may overlap, have more than `most_area` cells in all.
std::optional<Chain> chain_of(const Grid& grid, std::size_t most_blocks, std::size_t most_area);

// With the door anywhere every block matters, and they form a tree. A *way* leaves a block (or the start) at
// a gate, and follows bridges to the entry of another block, or to the end of the gate's longest dead end.
// Here a cell is its index in the marks.
struct Way {
    int gate, moves, last;
    int block;  // the one that is entered at `last`, or -1
};

struct Branch {
    Block block;  // it has no D
    int depth;    // of its entry in the search
    std::vector<Way> ways;
};

struct BlockTree {
    std::vector<Branch> branches;  // each after all that lie beyond it
    std::vector<Way> first_ways;   // from the start
    std::string entered_by;        // for each cell, the move by which a depth-first search came to it
    Way deepest;                   // that search's longest path
};

// Throws as `chain_of` does; a way counts as an eighth of a block.
BlockTree block_tree(const Grid& grid, std::size_t most_blocks, std::size_t most_area);

// Returns the map with a wall on each cell that no path can visit.
std::string without_useless_cells(const Grid& grid);

}  // namespace mazeproof::timed::bounds
