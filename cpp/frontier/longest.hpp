// The longest path from start to door in a narrow graph, exactly, by a sweep that keeps the least loss at
// each state. Time and memory are linear in the number of states, which is exponential in the width.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "frontier/layer.hpp"
#include "frontier/plan.hpp"
#include "frontier/state.hpp"

namespace mazeproof::frontier {

enum class Outcome { kFound, kNoPath, kTooWide };

// Reuse one for many graphs: it keeps its memory. Each thread needs its own.
class LongestPath {
  public:
    // Finds the path of least loss, and among those the least sum of ties, that uses every forced edge.
    // kNoPath means that none loses `max_loss` cells or fewer; kTooWide, that it would take more than
    // `max_states` states, of 4 bytes each, to tell.
    //
    // Requires: `order` holds each vertex once, none has more than kMaxDegree edges, and the ties' absolute
    // values sum to less than 2^31.
    Outcome solve(const Graph& graph, std::span<const int> order, int max_loss, std::size_t max_states) {
        plan_.assign(graph, order);
        trail_.clear();
        starts_.clear();
        edges_.clear();
        if (plan_.width <= NarrowState::kSlots) return sweep(narrow_, max_loss, max_states);
        return plan_.width <= WideState::kSlots ? sweep(wide_, max_loss, max_states) : Outcome::kTooWide;
    }

    // After kFound: the indices of the path's edges, in no useful order, and the cells that it leaves out.
    const std::vector<int>& edges() const { return edges_; }
    int loss() const { return loss_; }

    // The work that the last call did.
    std::size_t states() const { return trail_.size(); }

  private:
    // A cost is loss * kCell + ties, so it is within half a kCell of the loss alone.
    static constexpr std::int64_t kCell = std::int64_t{1} << 32;

    template <class State>
    using Layers = std::pair<Layer<State, std::int64_t>, Layer<State, std::int64_t>>;

    template <class State>
    Outcome sweep(Layers<State>& layers, int max_loss, std::size_t max_states) {
        const std::int64_t limit = max_loss * kCell + kCell / 2;
        auto *now = &layers.first, *next = &layers.second;
        now->reset(1);
        now->insert(State{}, 0);
        for (const Step& step : plan_.steps) {
            const std::size_t start = trail_.size();
            starts_.push_back(start);
            next->reset(now->size());
            for (std::uint32_t number = 0; number < now->size(); ++number) {
                const std::int64_t so_far = (*now)[number].value;
                (*now)[number].state.advance(plan_, step, [&](const State& after, int index, bool left_out) {
                    const Choice& choice = plan_.choices[index];
                    const std::int64_t cost = so_far + (choice.loss + left_out) * kCell + choice.tie;
                    if (cost >= limit) return;
                    const std::uint32_t origin = number << kChoiceBits | (index - step.first[0]);
                    const std::uint32_t target = next->insert(after, cost);
                    if (start + target == trail_.size()) {
                        trail_.push_back(origin);
                    } else if (cost < (*next)[target].value) {
                        (*next)[target].value = cost;
                        trail_[start + target] = origin;
                    }
                });
            }
            if (next->size() == 0) return Outcome::kNoPath;
            if (trail_.size() > max_states || next->size() > kMaxLayer) return Outcome::kTooWide;
            std::swap(now, next);
        }
        // The frontier is empty and no piece may stop short, so the one state left is the complete path.
        loss_ = static_cast<int>(((*now)[0].value + kCell / 2) / kCell);
        trace_back();
        return Outcome::kFound;
    }

    void trace_back() {
        std::uint32_t number = 0;
        for (std::size_t step = plan_.steps.size(); step-- > 0;) {
            const std::uint32_t origin = trail_[starts_[step] + number];
            for (int edge : plan_.choices[plan_.steps[step].first[0] + origin % (1 << kChoiceBits)].edges)
                if (edge != kNone) edges_.push_back(edge);
            number = origin >> kChoiceBits;
        }
    }

    Plan plan_;
    Layers<NarrowState> narrow_;
    Layers<WideState> wide_;
    std::vector<std::uint32_t> trail_;  // for each state of each layer: its best predecessor and the choice
    std::vector<std::size_t> starts_;   // where each layer begins in the trail
    std::vector<int> edges_;
    int loss_ = 0;
};

}  // namespace mazeproof::frontier
