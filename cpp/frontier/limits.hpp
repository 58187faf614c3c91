// The time and memory that a sweep may use. Passing either ends it with an exception.
#pragma once

#include <cstddef>
#include <exception>
#include <new>

#include "common/stop.hpp"

namespace mazeproof::frontier {

struct OutOfTime : std::exception {};

struct Limits {
    Stop& stop;
    std::size_t memory;  // in bytes

    void check_time() const {
        if (stop.due()) throw OutOfTime();
    }

    void check_memory(std::size_t bytes) const {
        if (bytes > memory) throw std::bad_alloc();
    }
};

}  // namespace mazeproof::frontier
