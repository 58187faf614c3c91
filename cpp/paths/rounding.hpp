// Rounds a flow, such as the solution of a linear program, to links. Linear time.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "paths/board.hpp"
#include "common/random.hpp"

namespace mazeproof::paths {

// Links edges while their cells have room: those of most flow first, and near ties at random.
inline Links round_flow(const Board& board, std::span<const float> flow, Random& random) {
    constexpr int kLevels = 16;
    std::array<std::vector<int>, kLevels + 1> by_level;
    for (const int cell : board.floor)
        for (int side = 0; side < 2; ++side)
            if (const int dart = dart_of(cell, side); board.open(cell, side))
                by_level[static_cast<int>(kLevels * flow[flow_index(board, dart)] + 0.5f)].push_back(dart);
    Links links(board);
    for (int level = kLevels; level > 0; --level) {
        random.shuffle(by_level[level]);
        for (const int dart : by_level[level])
            if (!links.full(cell_of(dart)) && !links.full(board.head(dart))) links.toggle(dart);
    }
    return links;
}

}  // namespace mazeproof::paths
