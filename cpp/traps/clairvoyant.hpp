// Lists the worlds that a player wins who knows every letter from the start.
//
// It looks for a walk that survives if all undecided letters are harmless. If there is none, these worlds
// are lost; if the walk survives whatever they are, they are won. Otherwise it decides one letter of the
// walk both ways. Each step takes O(nodes log nodes), and the steps can be exponential in the letters.
#pragma once

#include <queue>
#include <utility>

#include "common/stop.hpp"
#include "traps/tables.hpp"

namespace mazeproof::traps {

class Clairvoyant {
  public:
    Clairvoyant(const Tables& tables, Situation first)
        : graph_(tables.graph), start_(graph_.node_at(first.cell)), health_(first.health) {
        if (start_ != kNoNode) open_.push_back(first.known);
    }

    bool done() const { return open_.empty(); }

    // Returns up to about `most` more sets of worlds that are won. No two sets share a world.
    std::vector<Knowledge> more_wins(size_t most, Stop& stop) {
        std::vector<Knowledge> wins;
        while (!open_.empty() && wins.size() < most && !stop.due()) {
            Knowledge known = open_.back();
            open_.pop_back();
            const auto walk = hopeful_walk(known);
            if (!walk) continue;
            std::array<int, kMaxLetters> steps{};
            int worst_harm = 0;
            for (const Mask letter : *walk) {
                worst_harm += !(letter & known.harmless);
                steps[std::countr_zero(letter)] += !(letter & (known.harmless | known.harmful));
            }
            while (worst_harm >= health_) {
                const auto most_stepped = std::max_element(steps.begin(), steps.end());
                const Mask letter = Mask{1} << (most_stepped - steps.begin());
                open_.push_back(known.with_harmful(letter));
                known.harmless |= letter;
                worst_harm -= std::exchange(*most_stepped, 0);
            }
            wins.push_back(known);
        }
        return wins;
    }

  private:
    // Returns the traps' letters along a walk that survives, with few undecided steps; nothing if none does.
    std::optional<std::vector<Mask>> hopeful_walk(Knowledge known) {
        // Dijkstra's algorithm. An entry packs the harm, the undecided steps and the node, in that order.
        // A node costs the same from every side, so its first visit is its best.
        constexpr int kBits = 22;  // a map has at most 2^21 cells
        constexpr uint64_t kUndecided = uint64_t{1} << kBits, kHarmful = kUndecided << kBits;
        std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> queue;
        before_.assign(graph_.size(), kNoNode);
        before_[start_] = start_;
        for (queue.push(start_); before_[kExit] == kNoNode;) {
            if (queue.empty() || queue.top() >= health_ * kHarmful) return {};
            const auto node = static_cast<Node>(queue.top() % kUndecided);
            const uint64_t cost = queue.top() - node;
            queue.pop();
            for (const Node other : graph_.neighbours(node)) {
                if (before_[other] != kNoNode) continue;
                before_[other] = node;
                const Mask letter = graph_.letter(other) & ~known.harmless;
                queue.push(cost + other + (letter & known.harmful ? kHarmful : letter ? kUndecided : 0));
            }
        }
        std::vector<Mask> walk;
        for (Node node = kExit; node != start_; node = before_[node])
            if (graph_.letter(node)) walk.push_back(graph_.letter(node));
        return walk;
    }

    const Graph& graph_;
    const Node start_;
    const int health_;
    std::vector<Knowledge> open_;
    std::vector<Node> before_;
};

}  // namespace mazeproof::traps
