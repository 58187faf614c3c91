// Chooses the order in which to sweep a whole map: it tries sweeps in several directions and sifts them.
// The effort is a fraction of what the sweep itself would cost, and at most some tenths of a second.
#pragma once

#include <vector>

#include "frontier/junctions.hpp"

namespace mazeproof::frontier {

// Rough estimates, made only to choose a method or to refuse in good time.
struct Forecast {
    double states = 0;              // of the whole sweep
    double words = 0;               // that counting will write
    std::vector<double> row_words;  // that it will write for one state, after each step
};

struct Order {
    std::vector<int> vertices;
    Forecast forecast;
};

// The same map always gives the same order.
Order best_order(const Junctions& junctions);

}  // namespace mazeproof::frontier
