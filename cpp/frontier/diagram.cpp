#include "frontier/diagram.hpp"

#include <utility>

#include "frontier/layer.hpp"
#include "frontier/state.hpp"

namespace mazeproof::frontier {
namespace {

constexpr std::size_t kStatesBetweenChecks = 1 << 12;

template <class State>
Diagram build(const Plan& plan, int max_loss, const Limits& limits, const Watch& watch) {
    Diagram diagram;
    std::size_t bytes = 0;
    Level level;                  // grows in place, and is copied out at its exact size
    Layer<State, int> now, next;  // with the least loss so far
    now.reset(1);
    now.insert(State{}, 0);
    for (const Step& step : plan.steps) {
        level.choices = plan.choices.data() + step.first[0];
        level.first.assign(1, 0);
        level.arcs.clear();
        next.reset(now.size());
        for (std::size_t number = 0; number < now.size(); ++number) {
            if (number % kStatesBetweenChecks == 0) {
                limits.check_time();
                // What is still growing may double, and holds both copies for a moment.
                limits.check_memory(bytes + now.bytes() + 3 * (next.bytes() + level.bytes()));
            }
            const int so_far = now[number].value;
            now[number].state.advance(plan, step, [&](const State& after, int index, bool left_out) {
                const int loss = so_far + plan.choices[index].loss + left_out;
                if (loss > max_loss) return;
                const std::uint32_t target = next.insert(after, loss);
                next[target].value = std::min(next[target].value, loss);
                level.arcs.push_back({target, static_cast<std::uint32_t>(index - step.first[0])});
            });
            level.first.push_back(static_cast<std::uint32_t>(level.arcs.size()));
        }
        if (next.size() == 0) return {};
        if (next.size() > kMaxLayer) throw std::bad_alloc();
        if (watch) watch(diagram.size(), next.size());
        bytes += diagram.emplace_back(level).bytes();
        std::swap(now, next);
    }
    return diagram;
}

}  // namespace

bool is_narrow(const Plan& plan, const Thresholds& thresholds) {
    return plan.width <= std::min(thresholds.narrow_slots, NarrowState::kSlots);
}

Diagram build_diagram(const Plan& plan, int max_loss, const Limits& limits, const Watch& watch) {
    if (is_narrow(plan, limits.thresholds)) return build<NarrowState>(plan, max_loss, limits, watch);
    if (plan.width <= WideState::kSlots) return build<WideState>(plan, max_loss, limits, watch);
    throw std::bad_alloc();
}

std::size_t bytes_of(const Diagram& diagram) {
    std::size_t bytes = 0;
    for (const Level& level : diagram) bytes += level.bytes();
    return bytes;
}

}  // namespace mazeproof::frontier
