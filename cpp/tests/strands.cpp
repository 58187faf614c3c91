#include "timed/local_search/strands.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "common/random.hpp"

using namespace mazeproof;

namespace {

using Neighbours = std::vector<std::set<int>>;

std::set<int> strand_of(const Neighbours& neighbours, int cell) {
    std::set<int> strand;
    for (std::vector<int> waiting{cell}; !waiting.empty();) {
        const int next = waiting.back();
        waiting.pop_back();
        if (!strand.insert(next).second) continue;
        waiting.insert(waiting.end(), neighbours[next].begin(), neighbours[next].end());
    }
    return strand;
}

// The size of the cycle through `cell`, or 0.
int cycle_at(const Neighbours& neighbours, int cell) {
    const std::set<int> strand = strand_of(neighbours, cell);
    const auto is_full = [&](int member) { return neighbours[member].size() == 2; };
    return std::all_of(strand.begin(), strand.end(), is_full) ? static_cast<int>(strand.size()) : 0;
}

}  // namespace

TEST_CASE("the splay trees agree with lists of neighbours while links come and go") {
    for (const int cells : {4, 9, 40}) {
        Random random(cells);
        timed::local_search::Strands strands(cells + 1);
        Neighbours neighbours(cells + 1);
        int cycles = 0;
        for (int turn = 0; turn < 20'000; ++turn) {
            const int a = 1 + random.below(cells), b = 1 + random.below(cells);
            if (neighbours[a].contains(b)) {
                REQUIRE(strands.unlink(a, b) == cycle_at(neighbours, a));
                neighbours[a].erase(b), neighbours[b].erase(a);
            } else if (a != b && neighbours[a].size() < 2 && neighbours[b].size() < 2) {
                neighbours[a].insert(b), neighbours[b].insert(a);
                REQUIRE(strands.link(a, b) == cycle_at(neighbours, a));
            }
            const int cell = 1 + random.below(cells), cycle = cycle_at(neighbours, cell);
            const std::set<int> strand = strand_of(neighbours, cell);
            REQUIRE(strands.size(cell) == std::ssize(strand));
            REQUIRE(strands.together(cell, a) == strand.contains(a));
            REQUIRE(strands.on_cycle(cell) == (cycle > 0));
            for (const int other : neighbours[cell]) {
                const int gap = std::abs(strands.rank(cell) - strands.rank(other));
                REQUIRE((gap == 1 || gap == cycle - 1));
            }
            cycles += cycle > 0;
        }
        CHECK(cycles > 0);
    }
}
