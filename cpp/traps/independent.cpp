#include "traps/independent.hpp"

#include <cmath>

namespace mazeproof::traps {
namespace {

// Returns -log(each letter's chance of being harmless), or 0 for a letter that is surely harmful.
PerLetter risks_of(const PerLetter& harmless, const PerLetter& harmful) {
    PerLetter risks{};
    for (int i = 0; i < kMaxLetters; ++i)
        if (harmless[i] > 0) risks[i] = harmful[i] < 0.5 ? -std::log1p(-harmful[i]) : -std::log(harmless[i]);
    return risks;
}

}  // namespace

Independent::Independent(const PerLetter& harmless, const PerLetter& harmful, const PerLetter& denominators,
                         const Settings& settings)
    : harmless_(harmless),
      harmful_(harmful),
      denominators_(denominators),
      filter_(risks_of(harmless, harmful), settings.vector_ways) {
    const PerLetter risks = risks_of(harmless, harmful);
    for (int letter = 0; letter < kMaxLetters; ++letter) {
        auto& losses = byte_loss_[letter / 8];
        const int bit = 1 << letter % 8;
        for (int rest = 0; rest < bit; ++rest)
            losses[bit | rest] = harmful[letter] + harmless[letter] * losses[rest];
        if (harmless[letter] == 0) surely_harmful_ |= Mask{1} << letter;
        if (risks[letter] > 0)
            odds_per_risk_ = std::max(odds_per_risk_, harmful[letter] / harmless[letter] / risks[letter]);
    }
}

Run Independent::best_of(std::span<const WayList> lists, Knowledge known) {
    // The filter has no finite risk for these letters, and callers may have left them out of `known`.
    known.harmful |= surely_harmful_ & ~known.harmless;
    Run best{kNoWay, 1};
    for (const Mask way : filter_.likeliest(lists, known))
        if (const double loss = way_loss(known, way); loss < best.loss) best = {way, loss};
    return best;
}

double Independent::least_loss_with_one_spare(double win, double crossing) const {
    // The most that is won by probing until the chance of only good news is down to `rest`.
    const auto won = [&](double rest) { return rest - odds_per_risk_ * win * std::log(rest); };
    constexpr double kCaution = 1e-12;  // far more than rounding can add
    return std::max(0.0, 1 - kCaution - std::max(won(std::min(win, 1.0)), won(crossing)));
}

}  // namespace mazeproof::traps
