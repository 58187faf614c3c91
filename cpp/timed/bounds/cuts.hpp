// Inequalities that every path obeys, and the exact bound that any weighting of them proves.
//
// x[c] is 1 if corridor c is used, and degree(j) = 2 y[j] is the sum of x around junction j. The *variables*
// are each x and then each y. Two kinds of cut are about a connected set of junctions, the *region*, and the
// corridors that leave it, the *boundary*. The third is made from earlier cuts.
//
//   odd:    for an odd number of `chosen` boundary corridors, x(chosen) - x(the others) <= |chosen| - 1,
//           since a cycle crosses the boundary an even number of times;
//   visit:  for `chosen` junctions of a region without the start, sum of degree <= |chosen| x(boundary),
//           since a cycle that visits one must go in and come out;
//   parity: add up half of each `halved` cut, v <= 1 for each `full` variable and -v <= 0 for each `empty`
//           one. If the coefficients are whole and the odd ones form a boundary, the left side is even, so
//           the limit is rounded down to an even number.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "timed/bounds/cycle_graph.hpp"

namespace mazeproof::timed::bounds {

struct Term {
    int corridor, coefficient;
    auto operator<=>(const Term&) const = default;
};

struct Cut {
    enum Kind { kOdd, kVisit, kParity } kind;
    int inside = 0;  // any junction of the region
    std::vector<int> boundary = {}, chosen = {};
    std::vector<int> halved = {}, full = {}, empty = {};
    std::vector<Term> terms = {};  // the cut is: sum of terms <= limit
    int limit = 0;

    // The linear program gets the cut divided by this, to keep its coefficients near 1.
    int divisor() const { return kind == kVisit ? static_cast<int>(chosen.size()) : 1; }

    // By how much `use`, a value of x, exceeds the limit in the linear program.
    double breach(std::span<const double> use) const {
        double sum = -limit;
        for (const Term& term : terms) sum += term.coefficient * use[term.corridor];
        return sum / divisor();
    }
};

// Every cut found so far, each under a lasting number.
class CutPool {
  public:
    explicit CutPool(const CycleGraph& graph) : graph(graph) {}

    // Works out the cut's terms and limit.
    void derive(Cut& cut) const;

    // Returns the cut's number, which is an old one if the same inequality was added before.
    int add(Cut cut);

    // Returns the numbers of the cuts that `use`, a value of x, breaks.
    std::vector<int> broken(std::span<const double> use) const;

    // Returns the floor of the bound that integer multipliers, in units of 1 / scale, prove on the length of
    // a path, or nothing if they are too large or one of a cut is negative. There is one for each junction
    // (of degree(j) = 2 y[j]) and then one for each of `numbers`. `fixed` holds 0, 1 or -1 (free) for each x,
    // then each y. All is integer arithmetic; every bound that the search acts on comes from here.
    std::optional<int64_t> bound(std::span<const int> numbers, std::span<const int64_t> multipliers,
                                 int64_t scale, std::span<const int8_t> fixed) const;

    const CycleGraph& graph;
    std::vector<Cut> cuts;
    size_t bytes = 0;

  private:
    std::unordered_multimap<uint64_t, int> by_hash_;
};

// Returns the numbers of cuts that `use` (a value of x) breaks. If `use` is whole and there are none, it is
// a path. Time: near linear in practice.
std::vector<int> separate(CutPool& pool, std::span<const double> use, uint32_t seed);

// The same, but the cuts' boundaries keep as far as they can to the corridors that are `pinned`.
std::vector<int> separate_pinned(CutPool& pool, std::span<const double> use, std::span<const uint8_t> pinned,
                                 uint32_t seed);

// Returns the numbers of parity cuts that the `values` of the variables break. They are made of the `cuts`,
// which are tight and come in order of preference, and of the bounds of the variables that are `pinned`.
std::vector<int> separate_parity(CutPool& pool, std::span<const double> values,
                                 std::span<const uint8_t> pinned, std::span<const int> cuts);

}  // namespace mazeproof::timed::bounds
