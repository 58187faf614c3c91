// The ways out of every node. A *way* is the set of letters on a walk to an exit, its first node included.
//
// A player with one health point left has no decisions to make: any harm is fatal, so the best play is to
// take the way most likely to be harmless. Only minimal sets can be best, so only they are listed.
// Listing costs O(n^2) for a node with n ways, and n can grow exponentially with the letters.
#pragma once

#include <optional>

#include "common/stop.hpp"
#include "traps/knowledge.hpp"

namespace mazeproof::traps {

class Ways {
  public:
    // Returns nothing if the lists would take more than about `most_work` comparisons to make,
    // or more than `bytes` to hold.
    static std::optional<Ways> list(const Graph& graph, uint64_t most_work, size_t bytes, Stop& stop);

    // Smaller sets come first.
    WayList from(Node node) const { return {ways_.data() + first_[node], ways_.data() + first_[node + 1]}; }

  private:
    std::vector<size_t> first_{0};
    std::vector<Mask> ways_;
};

}  // namespace mazeproof::traps
