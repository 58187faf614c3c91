#include "timed/bounds/cuts.hpp"

#include <algorithm>
#include <cmath>

namespace mazeproof::timed::bounds {
namespace {

constexpr double kLeastBreach = 0.05;  // that is worth a row again

std::vector<Term> collected(std::vector<Term> terms) {
    std::sort(terms.begin(), terms.end());
    std::vector<Term> sums;
    for (const Term& term : terms) {
        if (sums.empty() || sums.back().corridor != term.corridor) sums.push_back({term.corridor, 0});
        sums.back().coefficient += term.coefficient;
    }
    std::erase_if(sums, [](const Term& term) { return term.coefficient == 0; });
    return sums;
}

}  // namespace

void CutPool::derive(Cut& cut) const {
    std::vector<Term> terms;
    const auto add_twice = [&](int variable, int sign) {
        if (variable < graph.size()) return terms.push_back({variable, 2 * sign});
        for (const auto entry : graph.around[variable - graph.size()]) terms.push_back({entry.edge, sign});
    };
    for (int corridor : cut.boundary) terms.push_back({corridor, -cut.divisor()});
    if (cut.kind == Cut::kOdd) {
        for (int corridor : cut.chosen) add_twice(corridor, 1);
        cut.limit = static_cast<int>(cut.chosen.size()) - 1;
    } else if (cut.kind == Cut::kVisit) {
        for (int junction : cut.chosen) add_twice(graph.size() + junction, 1);
    } else {
        int twice_limit = 2 * static_cast<int>(cut.full.size());
        for (int part : cut.halved) {
            terms.insert(terms.end(), cuts[part].terms.begin(), cuts[part].terms.end());
            twice_limit += cuts[part].limit;
        }
        for (int variable : cut.full) add_twice(variable, 1);
        for (int variable : cut.empty) add_twice(variable, -1);
        cut.limit = twice_limit / 4 * 2;  // No limit is negative.
    }
    cut.terms = collected(std::move(terms));
    if (cut.kind == Cut::kParity)
        for (Term& term : cut.terms) term.coefficient /= 2;
}

int CutPool::add(Cut cut) {
    if (cut.terms.empty()) derive(cut);
    uint64_t hash = 0;
    for (const Term& term : cut.terms) hash = (hash + term.corridor) * 0x9E3779B97F4A7C15 + term.coefficient;
    for (auto [twin, end] = by_hash_.equal_range(hash); twin != end; ++twin)
        if (cuts[twin->second].terms == cut.terms && cuts[twin->second].limit == cut.limit)
            return twin->second;
    const size_t listed = cut.boundary.size() + cut.full.size() + cut.empty.size();
    bytes += 2 * (sizeof(Cut) + sizeof(Term) * cut.terms.size() + sizeof(int) * listed);
    cuts.push_back(std::move(cut));
    return by_hash_.emplace(hash, static_cast<int>(cuts.size()) - 1)->second;
}

std::vector<int> CutPool::broken(std::span<const double> use) const {
    std::vector<int> numbers;
    for (int number = 0; number < std::ssize(cuts); ++number)
        if (cuts[number].breach(use) > kLeastBreach) numbers.push_back(number);
    return numbers;
}

// Take the weighted inequalities away from the length. What is left is a constant and a gain for each
// variable, and a free variable earns its gain only if that is positive.
std::optional<int64_t> CutPool::bound(std::span<const int> numbers, std::span<const int64_t> multipliers,
                                      int64_t scale, std::span<const int8_t> fixed) const {
    // No sum below exceeds `mass`, which is kept under 2^62.
    double mass = 0;
    for (const Edge& corridor : graph.edges) mass += static_cast<double>(scale) * corridor.length;
    const auto fits = [&](int64_t multiplier, double weight) {
        mass += std::abs(static_cast<double>(multiplier)) * weight;
        return mass < 0x1p62;
    };
    if (scale < 1 || !fits(0, 0)) return std::nullopt;

    std::vector<int64_t> gain(fixed.size());
    for (int corridor = 0; corridor < graph.size(); ++corridor)
        gain[corridor] = scale * graph.edges[corridor].length;
    for (int junction = 0; junction < graph.junctions(); ++junction) {
        const int64_t multiplier = multipliers[junction];
        if (!fits(multiplier, 2.0 + static_cast<double>(graph.around[junction].size()))) return std::nullopt;
        for (const auto [neighbour, corridor] : graph.around[junction]) gain[corridor] -= multiplier;
        gain[graph.size() + junction] = 2 * multiplier;
    }
    int64_t total = 0;
    for (size_t row = 0; row < numbers.size(); ++row) {
        const int64_t multiplier = multipliers[graph.junctions() + row];
        if (multiplier == 0) continue;
        const Cut& cut = cuts.at(numbers[row]);
        if (multiplier < 0 || !fits(multiplier, cut.limit)) return std::nullopt;
        total += multiplier * cut.limit;
        for (const Term& term : cut.terms) {
            if (!fits(multiplier, std::abs(term.coefficient))) return std::nullopt;
            gain[term.corridor] -= multiplier * term.coefficient;
        }
    }
    for (size_t variable = 0; variable < gain.size(); ++variable)
        if (fixed[variable] > 0 || (fixed[variable] < 0 && gain[variable] > 0)) total += gain[variable];
    return total < 0 ? -1 : total / scale;
}

}  // namespace mazeproof::timed::bounds
