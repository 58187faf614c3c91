// The time and memory that a sweep may use. Passing either ends it with an exception.
#pragma once

#include <cstddef>
#include <exception>
#include <new>

#include "common/stop.hpp"

namespace mazeproof::frontier {

// Where a sweep changes its method. `_timed/settings.py` explains each.
struct Thresholds {
    int narrow_slots;
    bool keep_levels;
    int vector_bits;
    std::size_t words_per_thread;
};

struct Limits {
    Stop& stop;
    std::size_t memory;  // in bytes
    Thresholds thresholds;

    void check_time() const {
        if (stop.due()) throw OutOfTime();
    }

    void check_memory(std::size_t bytes) const {
        if (bytes > memory) throw std::bad_alloc();
    }
};

}  // namespace mazeproof::frontier
