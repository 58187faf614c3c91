// The *toll* of a letter at a node is the fewest steps onto it that any walk from there to an exit makes.
// Where one walk pays just the toll of every letter, it is best in every world, and the player has no choice.
// Building this takes O(letters * nodes).
#pragma once

#include <optional>

#include "traps/knowledge.hpp"

namespace mazeproof::traps {

using Steps = std::array<uint16_t, kMaxLetters>;  // onto each letter

class Tolls {
  public:
    static constexpr int kMostSteps = UINT16_MAX - 1;

    // Requires: the graph has fewer than kMostSteps nodes.
    Tolls(const Graph& graph, Mask letters) : steps_(graph.size()) {
        assert(graph.size() < kMostSteps);
        unpaid_ = least_harm_to_exit(graph, letters, kMostSteps);
        for (; letters; letters &= letters - 1) {
            const Harm tolls = least_harm_to_exit(graph, lowest_letter(letters), kMostSteps);
            for (Node node = 0; node < graph.size(); ++node)
                unpaid_[node] -= steps_[node][std::countr_zero(letters)] = tolls[node];
        }
    }

    // Returns the steps of the best walk on from any of `nodes`, if it leaves no choice and is alike for all.
    const Steps* forced(Nodes nodes) const {
        for (const Node node : nodes)
            if (unpaid_[node] || steps_[node] != steps_[nodes[0]]) return nullptr;
        return &steps_[nodes[0]];
    }

  private:
    std::vector<Steps> steps_;
    Harm unpaid_;  // the fewest steps onto traps, less all the tolls
};

}  // namespace mazeproof::traps
