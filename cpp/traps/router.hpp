// Finds the walk over cells that does the least harm, and of those the shortest. O(the cells searched).
#pragma once

#include <optional>

#include "traps/graph.hpp"

namespace mazeproof::traps {

struct Route {
    std::string moves;
    std::vector<int> cells;  // where each move ends
};

class Router {
  public:
    explicit Router(const Graph& graph) : graph_(graph), visits_(graph.cell_count()) {}

    // Returns the best walk from the cell `from` to one of the traps `goals`, or to an exit if there are
    // none. It crosses no `blocked` letter, and steps onto `costly` ones fewer than `health` times.
    // Requires: `goals` is sorted.
    std::optional<Route> route(int from, Nodes goals, Mask costly, Mask blocked, int health);

  private:
    struct Visit {
        uint32_t stamp = 0;
        int before = 0, steps = 0;
        char move = 0;
    };

    Route trace(int from, int to) const;

    const Graph& graph_;
    std::vector<Visit> visits_;
    uint32_t stamp_ = 0;
    std::vector<int> hurt_, next_hurt_, walked_;
};

}  // namespace mazeproof::traps
