// Finds the variables that have the same value in every optimal solution, in linear time.
//
// A variable with a price is *pinned* at its bound, but so are many without one. To change a corridor and
// keep the degrees, other corridors must fall and rise by turns, round a cycle or between two junctions whose
// visit may change. Those are the cycles of a directed graph with two nodes for each junction and one hub, so
// a variable is pinned unless one of its arcs lies in a strongly connected component (Dulmage and
// Mendelsohn). Cuts are left out of this, so some that are pinned are missed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "timed/bounds/cycle_graph.hpp"

namespace mazeproof::timed::bounds {

// Returns a label for each node, the same for those that can reach each other (Kosaraju's method).
inline std::vector<int> strong_components(const Graph& arcs) {
    Adjacency around;
    around.assign(arcs);
    std::vector<int> finished, label(arcs.vertices, -1), pending;
    std::vector<size_t> tried(arcs.vertices);
    for (int root = 0; root < arcs.vertices; ++root) {
        if (!tried[root]) pending.push_back(root);
        while (!pending.empty()) {
            const int node = pending.back();
            if (const size_t next = tried[node]++; next == around[node].size()) {
                finished.push_back(node);
                pending.pop_back();
            } else if (const int to = arcs.edges[around[node][next].edge].to; !tried[to]) {
                pending.push_back(to);
            }
        }
    }
    for (auto root = finished.rbegin(); root != finished.rend(); ++root) {
        if (label[*root] < 0) pending.push_back(label[*root] = *root);
        while (!pending.empty()) {
            const int node = pending.back();
            pending.pop_back();
            for (const auto [from, arc] : around[node])
                if (arcs.edges[arc].to == node && label[from] < 0)
                    label[from] = *root, pending.push_back(from);
        }
    }
    return label;
}

// Returns 1 for each variable that is pinned, given the `values` of an optimal solution.
inline std::vector<uint8_t> pinned(const CycleGraph& graph, std::span<const double> values,
                                   std::span<const uint8_t> priced) {
    constexpr double kZero = 1e-6;
    const int hub = 2 * graph.junctions();
    const auto under = [](int junction) { return 2 * junction; };  // its degree is too low
    const auto over = [](int junction) { return 2 * junction + 1; };
    Graph arcs{.vertices = hub + 1, .edges = {}};
    std::vector<int> variable_of;
    for (int variable = 0; variable < std::ssize(values); ++variable) {
        if (priced[variable]) continue;
        const auto add = [&](int from, int to) {
            arcs.edges.push_back({from, to});
            variable_of.push_back(variable);
        };
        const bool may_rise = values[variable]<1 - kZero, may_fall = values[variable]> kZero;
        if (const int junction = variable - graph.size(); junction >= 0) {
            if (may_rise) add(over(junction), hub), add(hub, under(junction));
            if (may_fall) add(under(junction), hub), add(hub, over(junction));
        } else {
            const int one = graph.edges[variable].from, other = graph.edges[variable].to;
            if (may_rise) add(under(one), over(other)), add(under(other), over(one));
            if (may_fall) add(over(one), under(other)), add(over(other), under(one));
        }
    }
    const std::vector<int> label = strong_components(arcs);
    std::vector<uint8_t> marks(values.size(), true);
    for (size_t arc = 0; arc < variable_of.size(); ++arc)
        if (label[arcs.edges[arc].from] == label[arcs.edges[arc].to]) marks[variable_of[arc]] = false;
    return marks;
}

}  // namespace mazeproof::timed::bounds
