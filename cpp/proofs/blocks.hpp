// Splits a map into the chain of biconnected blocks from the start to the door (Hopcroft and Tarjan).
// Time: linear in the map, plus the blocks' bounding boxes. Tested against removing each cell in turn.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace mazeproof::proofs {

struct Block {
    int top, left;                  // where its bounding box lies in the map
    std::vector<std::string> rows;  // that box, with the block's own S and D and all other cells walled
};

// Every path is links[0], a path of blocks[0], links[1], and so on. A link is the moves across a run of
// bridges, and may be empty.
struct Chain {
    std::vector<std::string> links;
    std::vector<Block> blocks;
};

// Returns nothing if the door cannot be reached.
// Requires: `cells` is whole rows of `width` marks, with one S and one D.
std::optional<Chain> chain_of(const std::string& cells, int width);

}  // namespace mazeproof::proofs
