// A guess at which move is best: the least expected harm on a walk to the exit, given what is known. It only
// orders moves. Each `update` takes O(nodes), by Dial's algorithm.
#pragma once

#include <cmath>

#include "traps/knowledge.hpp"

namespace mazeproof::traps {

class ExpectedHarm {
  public:
    static constexpr int kPoint = 31;  // units in one point of harm

    void update(const Graph& graph, Knowledge known) {
        std::array<int, 33> cost{};  // by the number of zeros that a node's letter ends in, so floor is last
        for (int letter = 0; letter < kMaxLetters; ++letter) {
            const double chance = known.harmful >> letter & 1 ? 1 : graph.chance(letter);
            if (!(known.harmless >> letter & 1)) cost[letter] = static_cast<int>(std::ceil(kPoint * chance));
        }
        harm_.assign(graph.size(), -1);
        harm_[kExit] = 0;
        buckets_[0].push_back(kExit);
        // A node costs the same from every side, so its first visit is its best.
        for (int level = 0, waiting = 1; waiting; buckets_[level++ % buckets_.size()].clear()) {
            const std::vector<Node>& bucket = buckets_[level % buckets_.size()];
            for (size_t i = 0; i < bucket.size(); ++i, --waiting) {
                for (const Node other : graph.neighbours(bucket[i])) {
                    if (harm_[other] >= 0) continue;
                    harm_[other] = level + cost[std::countr_zero(graph.letter(other))];
                    buckets_[harm_[other] % buckets_.size()].push_back(other);
                    ++waiting;
                }
            }
        }
    }

    // Counts the step onto the best of `traps` too.
    int through(Nodes traps) const {
        int least = harm_[traps[0]];
        for (const Node trap : traps) least = std::min(least, harm_[trap]);
        return least;
    }

  private:
    std::vector<int> harm_;
    std::array<std::vector<Node>, kPoint + 1> buckets_;
};

}  // namespace mazeproof::traps
