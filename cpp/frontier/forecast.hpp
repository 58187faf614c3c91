// Rough estimates of what a sweep will cost, made only to choose a method or to refuse in good time.
#pragma once

#include <vector>

namespace mazeproof::frontier {

struct Forecast {
    struct AfterStep {
        double states;
        double row_words;  // the 64-bit words that counting writes for one state
    };

    std::vector<AfterStep> steps;
    double states = 0, words = 0;  // of the whole sweep

    void add(AfterStep step) {
        steps.push_back(step);
        states += step.states;
        words += step.states * step.row_words;
    }
};

}  // namespace mazeproof::frontier
