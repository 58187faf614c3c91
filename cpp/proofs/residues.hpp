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

// Two junctions side by side, neither of them an end, have a corridor of one move between them. Then the
// modulus is 2, and finding them spares a huge block the building of its graph.
inline bool has_adjacent_junctions(const std::string& cells, int width) {
    const int size = static_cast<int>(cells.size());
    const auto open = [&](int cell) { return cell >= 0 && cell < size && cells[cell] != 'X'; };
    const auto is_junction = [&](int cell) {
        if (cell >= size || cells[cell] != '.') return false;
        const int beside = (cell % width && open(cell - 1)) + ((cell + 1) % width && open(cell + 1));
        return beside + open(cell - width) + open(cell + width) > 2;
    };
    for (int cell = 0; cell < size; ++cell)
        if (is_junction(cell) && (is_junction(cell + width) || ((cell + 1) % width && is_junction(cell + 1))))
            return true;
    return false;
}

// Returns a modulus and the remainders, or nothing if the modulus is 2, which says no more than parity.
inline std::optional<std::pair<int, std::vector<int>>> residues(const std::string& cells, int width) {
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
