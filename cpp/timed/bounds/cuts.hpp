// Inequalities that every path obeys, and the exact bound that any weighting of them proves.
//
// x[c] is 1 if corridor c is used, and degree(j) is the sum of x around junction j. A cut is about a
// connected set of junctions, its *region*, and the corridors that leave it, its *boundary*:
//
//   odd:    for an odd number of `chosen` boundary corridors, x(chosen) - x(the others) <= |chosen| - 1,
//           since a cycle crosses the boundary an even number of times;
//   visit:  for `chosen` junctions of a region without the start, sum of degree <= |chosen| x(boundary),
//           since a cycle that visits one must go in and come out.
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
    bool odd;
    int inside;  // any junction of the region
    std::vector<int> boundary, chosen;
    std::vector<Term> terms = {};  // the cut is: sum of terms <= limit
    int limit = 0;

    // The linear program gets the cut divided by this, to keep its coefficients near 1.
    int divisor() const { return odd ? 1 : static_cast<int>(chosen.size()); }
};

// Every cut found so far, each under a lasting number.
class CutPool {
  public:
    explicit CutPool(const CycleGraph& graph) : graph(graph) {}

    // Returns the cut's number, which is an old one if the same inequality was added before.
    int add(Cut cut);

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

}  // namespace mazeproof::timed::bounds
