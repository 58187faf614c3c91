// Turns a plan into legs that a player can follow step by step. O(cells) for each choice that is played.
#pragma once

#include <tuple>

#include "traps/plan.hpp"

namespace mazeproof::traps {

constexpr int kGiveUp = -1;

struct Leg {
    std::string go;
    int harmless = kGiveUp, harmful = kGiveUp;

    bool operator<(const Leg& other) const {
        return std::tie(go, harmless, harmful) < std::tie(other.go, other.harmless, other.harmful);
    }
};

struct Strategy {
    std::vector<Leg> legs;  // played from the first; equal legs are shared
    Plan played;            // with one choice for each state; it wins just as often as the legs
};

// `picks[state]` is the index of the choice to play in that state. Throws OutOfTime when `stop` is due,
// and std::bad_alloc if the strategy, with its copies in Python, would take more than `bytes`.
Strategy write_strategy(const Tables& tables, const Plan& plan, std::span<const int> picks, Situation first,
                        size_t bytes, Stop& stop);

}  // namespace mazeproof::traps
