#include "traps/structure.hpp"

#include <map>

namespace mazeproof::traps {

Structure::Structure(const Graph& graph, Mask exchangeable)
    : graph_(graph), exchangeable_(exchangeable), ahead_(graph.size()), beside_(graph.size()) {
    find_blocks();
    for (Node node = 0; node < graph.size(); ++node) {
        if (graph.letter(node)) approach_[std::countr_zero(graph.letter(node))] |= ahead_[node];
        letters_ |= graph.letter(node);
    }
    merge_twins();
    widest_series_ = series(0);
    for (const Mask group : widest_series_) ever_in_series_ |= group;
}

// Tarjan's search for biconnected components, from the exit.
void Structure::find_blocks() {
    std::vector<int> rank(graph_.size(), -1), lowest(graph_.size()), tried(graph_.size());
    std::vector<Node> order{kExit}, parent(graph_.size(), kNoNode);
    rank[kExit] = 0;
    for (Node node = kExit; node != kNoNode;) {
        if (const Nodes others = graph_.neighbours(node); tried[node] == std::ssize(others)) {
            if (node != kExit) lowest[parent[node]] = std::min(lowest[parent[node]], lowest[node]);
            node = parent[node];
        } else if (const Node other = others[tried[node]++]; rank[other] >= 0) {
            lowest[node] = std::min(lowest[node], rank[other]);
        } else {
            rank[other] = lowest[other] = static_cast<int>(order.size());
            order.push_back(other);
            parent[other] = node;
            node = other;
        }
    }
    // A block is named by its first node after the one that joins it to the exit's side.
    std::vector<Node> block(graph_.size());
    std::vector<Mask> in_block(graph_.size());
    const Nodes others = Nodes(order).subspan(1);
    for (const Node node : others) {
        block[node] = lowest[node] >= rank[parent[node]] ? node : block[parent[node]];
        in_block[block[node]] |= graph_.letter(node);
    }
    for (const Node node : others) ahead_[node] = in_block[block[node]] | ahead_[parent[block[node]]];
}

// Traps of one letter are twins if they join the same floor and touch no other letter, as across a wide
// corridor. Of traps that touch each other, all must have that floor beside them.
void Structure::merge_twins() {
    std::vector<std::vector<Node>> foreign(graph_.size());
    for (Node node = 0; node < graph_.size(); ++node) {
        for (const Node other : graph_.neighbours(node))
            if (graph_.letter(other) != graph_.letter(node)) foreign[node].push_back(other);
        std::sort(foreign[node].begin(), foreign[node].end());
    }
    std::map<std::pair<Mask, std::vector<Node>>, Node> firsts;
    std::vector<Node> first(graph_.size());
    for (Node node = 0; node < graph_.size(); ++node) {
        const Mask letter = graph_.letter(node);
        const auto is_alike = [&](Node other) {
            return !graph_.letter(other) ||
                   (graph_.letter(other) == letter && foreign[other] == foreign[node]);
        };
        const Nodes others = graph_.neighbours(node);
        const bool abreast =
            letter && foreign[node].size() > 1 && std::all_of(others.begin(), others.end(), is_alike);
        first[node] = abreast ? firsts.try_emplace({letter, foreign[node]}, node).first->second : node;
    }
    for (Node node = 0; node < graph_.size(); ++node)
        for (const Node other : graph_.neighbours(node))
            if (first[other] != first[node]) beside_[first[node]].push_back(first[other]);
    for (std::vector<Node>& others : beside_) {
        std::sort(others.begin(), others.end());
        others.erase(std::unique(others.begin(), others.end()), others.end());
    }
}

std::vector<Mask> Structure::series(Mask stops) const {
    const auto is_stop = [&](Node node) { return node == kExit || graph_.letter(node) & stops; };
    std::vector<int> degree;
    for (const std::vector<Node>& others : beside_) degree.push_back(static_cast<int>(others.size()));
    // No such walk enters a dead end that holds no stop.
    for (Node leaf = 0; leaf < graph_.size(); ++leaf) {
        for (Node node = leaf; degree[node] == 1 && !is_stop(node);) {
            degree[node] = 0;
            node = *std::find_if(beside_[node].begin(), beside_[node].end(),
                                 [&](Node other) { return degree[other]; });
            --degree[node];
        }
    }
    // What is left is corridors between stops and junctions, and a walk takes all of a corridor or none.
    Mask left_out = stops | ~exchangeable_ | ~letters_;
    std::array<std::vector<Node>, kMaxLetters> corridors;  // of each letter, once for each of its traps
    std::vector<Node> waiting;
    for (Node corridor = 0; corridor < graph_.size(); ++corridor) {
        if (degree[corridor] > 2) left_out |= graph_.letter(corridor);
        for (waiting.push_back(corridor); !waiting.empty();) {
            const Node node = waiting.back();
            waiting.pop_back();
            if (degree[node] != 2 || is_stop(node)) continue;
            degree[node] = 0;
            if (graph_.letter(node)) corridors[std::countr_zero(graph_.letter(node))].push_back(corridor);
            waiting.insert(waiting.end(), beside_[node].begin(), beside_[node].end());
        }
    }
    std::map<std::vector<Node>, Mask> alike;
    for (Mask rest = ~left_out; rest; rest &= rest - 1)
        alike[corridors[std::countr_zero(rest)]] |= lowest_letter(rest);
    std::vector<Mask> groups;
    for (const auto& [where, group] : alike)
        if (std::popcount(group) > 1) groups.push_back(group);
    return groups;
}

}  // namespace mazeproof::traps
