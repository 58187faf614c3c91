// For each node and health, the worlds that a player survives who knows every letter. All other worlds are
// lost by any strategy, so their weight is a lower bound on a loss, whatever the odds.
// Each health takes O(nodes * worlds / 64) memory, and a few times that in work.
#pragma once

#include "common/stop.hpp"
#include "traps/scenarios.hpp"

namespace mazeproof::traps {

class ClairvoyantBound {
  public:
    ClairvoyantBound() = default;

    // Works out each health from 1 to `health`, or as many as there is room and time for.
    // `worlds` must outlive it.
    ClairvoyantBound(const Graph& graph, const Scenarios& worlds, int health, size_t bytes, Stop& stop);

    bool covers(int health) const { return 0 < health && static_cast<size_t>(health) < survived_.size(); }

    // Returns the weight of the worlds that agree with `known` and are lost by a player who must first step
    // onto one of `entries`. Requires: covers(health).
    double least_loss(Nodes entries, Knowledge known, int health) const;

    size_t blocks() const { return worlds_->blocks(); }
    size_t bytes() const { return survived_.empty() ? 0 : survived_.size() * bytes_for_each_health(); }

  private:
    using Layer = std::vector<WorldBits>;  // for each node in turn, all blocks

    size_t bytes_for_each_health() const { return nodes_ * blocks() * sizeof(WorldBits); }
    bool add_health(const Graph& graph, Stop& stop);

    const Scenarios* worlds_ = nullptr;
    size_t nodes_ = 0;
    uint64_t work_ = 0;
    std::vector<Layer> survived_;  // by the health before the step onto the node
};

}  // namespace mazeproof::traps
