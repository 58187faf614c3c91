// The remainders that a path's length can leave: a corridor maze often allows only every fourth length.
//
// Let g divide the length of every corridor that touches neither end. Modulo 2g, going to and fro in one of
// them costs nothing, so even walks have few remainders: at most two for each corridor at the start.
// Time: linear in the block's box.
#pragma once

#include <algorithm>
#include <numeric>
#include <optional>

#include "proofs/graph.hpp"

namespace mazeproof::proofs {

// Six open cells in two rows of three hold a corridor of one move. Finding them spares a huge open block the
// building of its graph.
inline bool has_open_area(const std::string& cells, size_t width) {
    for (size_t at = cells.find("..."); at != cells.npos && at + width < cells.size();
         at = cells.find("...", at + 1))
        if (at % width + 3 <= width && cells.compare(at + width, 3, "...") == 0) return true;
    return false;
}

// Returns a modulus and the remainders, or nothing if the modulus is 2, which says no more than parity.
inline std::optional<std::pair<int, std::vector<int>>> residues(const std::string& cells, int width) {
    if (has_open_area(cells, width)) return std::nullopt;
    const Graph graph(cells, width);
    const auto is_end = [&](int junction) { return junction == graph.start || junction == graph.door; };
    int divisor = 0, total = 0;
    for (const Corridor& corridor : graph.corridors) {
        total += corridor.length();
        if (!is_end(corridor.from) && !is_end(corridor.to)) divisor = std::gcd(divisor, corridor.length());
    }
    if (divisor == 1) return std::nullopt;
    const int modulus = 2 * (divisor ? divisor : total);

    std::vector<std::vector<int>> reached(graph.junctions());
    std::vector<std::pair<int, int>> pending{{graph.start, 0}};
    while (!pending.empty()) {
        const auto [junction, remainder] = pending.back();
        pending.pop_back();
        for (int corridor : graph.around[junction]) {
            const int next = graph.corridors[corridor].other(junction);
            if (corridor == graph.closing() || next == graph.start) continue;
            const int sum = (remainder + graph.corridors[corridor].length()) % modulus;
            if (std::count(reached[next].begin(), reached[next].end(), sum)) continue;
            reached[next].push_back(sum);
            if (next != graph.door) pending.emplace_back(next, sum);
        }
    }
    std::sort(reached[graph.door].begin(), reached[graph.door].end());
    return std::pair{modulus, reached[graph.door]};
}

}  // namespace mazeproof::proofs
