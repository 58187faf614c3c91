#include "traps/scenarios.hpp"

namespace mazeproof::traps {

void Scenarios::add(Mask world, double weight) {
    const size_t at = worlds_.size() % WorldBits::kWorlds;
    if (at == 0) blocks_.emplace_back();
    const auto mark = [at](WorldBits& bits) { bits.words[at / 64] |= uint64_t{1} << at % 64; };
    Block& block = blocks_.back();
    mark(block.used);
    for (Mask rest = world; rest; rest &= rest - 1) mark(block.harmful[std::countr_zero(rest)]);
    worlds_.push_back(world);
    weights_.push_back(weight);
}

void Scenarios::select(const Scenarios& all, Knowledge known) {
    worlds_.clear();
    weights_.clear();
    blocks_.clear();
    all.for_each_agreeing(known, kAny, [&](size_t world) { add(all.worlds_[world], all.weights_[world]); });
}

Knowledge Scenarios::certain(Knowledge known) const {
    Knowledge same{kAllLetters, kAllLetters};
    for_each_agreeing(known, kAny, [&](size_t world) {
        same.harmless &= ~worlds_[world];
        same.harmful &= worlds_[world];
    });
    return same;
}

}  // namespace mazeproof::traps
