// Turns a plan into legs that a player can follow step by step. O(cells) for each choice that is played.
#pragma once

#include "traps/plan.hpp"

namespace mazeproof::traps {

constexpr int kGiveUp = -1;

struct Leg {
    std::string go;
    int harmless = kGiveUp, harmful = kGiveUp;

    auto operator<=>(const Leg&) const = default;
};

struct Strategy {
    std::vector<Leg> legs;        // played from the first; equal legs are shared
    std::vector<Knowledge> wins;  // the strategy wins just the worlds that agree with one of these
};

// `picks[state]` is the index of the choice to play in that state. Throws Halted when `stop` is due.
Strategy write_strategy(const Board& board, const Plan& plan, std::span<const int> picks, Situation first,
                        Stop& stop);

}  // namespace mazeproof::traps
