// Runs one job on several threads.
#pragma once

#include <future>
#include <vector>

namespace mazeproof {

// Calls `job(thread)` for thread 0 here, and for each other one below `threads` on a thread of its own.
// If the system allows no more threads, those calls are made here afterwards. Exceptions are passed on.
void on_threads(std::size_t threads, auto job) {
    std::vector<std::future<void>> helpers;
    for (std::size_t thread = 1; thread < threads; ++thread)
        helpers.push_back(std::async(std::launch::async | std::launch::deferred, job, thread));
    job(0);
    for (auto& helper : helpers) helper.get();
}

}  // namespace mazeproof
