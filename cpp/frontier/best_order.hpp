// Chooses the order in which to sweep a whole map: it tries sweeps in several directions and sifts them.
// The effort is a fraction of what the sweep itself would cost, and at most some tenths of a second.
#pragma once

#include <vector>

#include "frontier/forecast.hpp"
#include "frontier/junctions.hpp"

namespace mazeproof::frontier {

struct Order {
    std::vector<int> vertices;
    Forecast forecast;
};

// The same map always gives the same order.
Order best_order(const Junctions& junctions);

}  // namespace mazeproof::frontier
