#include "traps/router.hpp"

#include <algorithm>

namespace mazeproof::traps {

std::optional<Route> Router::route(int from, Nodes goals, Mask costly, Mask blocked, int health) {
    if (goals.empty() && graph_.is_exit(from)) return Route{};
    const Mask goal_letter = goals.empty() ? 0 : graph_.letter(goals[0]);
    const auto is_goal = [&](Node node) { return std::binary_search(goals.begin(), goals.end(), node); };
    visits_[from] = {++stamp_};
    hurt_.assign(1, from);
    int found = -1;
    // Each round takes one more point of harm. It starts from the costly cells that the last one met, and
    // merges them with its own queue; both are in order of steps.
    for (int harm = 0; harm < health && !hurt_.empty(); ++harm, hurt_.swap(next_hurt_)) {
        next_hurt_.clear();
        walked_.clear();
        for (size_t h = 0, w = 0; h < hurt_.size() || w < walked_.size();) {
            const bool take_hurt = w == walked_.size() ||
                                   (h < hurt_.size() && visits_[hurt_[h]].steps < visits_[walked_[w]].steps);
            const int cell = take_hurt ? hurt_[h++] : walked_[w++];
            graph_.for_each_step(cell, [&](char move, int other) {
                if (visits_[other].stamp == stamp_ || found >= 0) return;
                visits_[other] = {stamp_, cell, visits_[cell].steps + 1, move};
                const Node node = graph_.node_at(other);
                const Mask letter = graph_.letter(node);
                if (goals.empty() ? graph_.is_exit(other) : letter == goal_letter && is_goal(node))
                    found = other;
                else if (!(letter & blocked))
                    (letter & costly ? next_hurt_ : walked_).push_back(other);
            });
            if (found >= 0) return trace(from, found);
        }
    }
    return {};
}

Route Router::trace(int from, int to) const {
    Route route;
    for (int cell = to; cell != from; cell = visits_[cell].before) {
        route.moves.push_back(visits_[cell].move);
        route.cells.push_back(cell);
    }
    std::reverse(route.moves.begin(), route.moves.end());
    std::reverse(route.cells.begin(), route.cells.end());
    return route;
}

}  // namespace mazeproof::traps
