// Tells a search when to give up: at its deadline, or when its caller asks, as at Ctrl-C.
// Tested in tests/stop.cpp.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>
#include <thread>
#include <utility>

namespace mazeproof {

// Unwinds a search that has used up its time or its work. For memory there is std::bad_alloc.
struct OutOfTime {};

inline constexpr double kForever = 1e9;  // seconds; keeps a deadline inside the clock's range

class Stop {
  public:
    // `interrupted` is polled now and then, and only on the thread that creates the Stop.
    explicit Stop(double seconds = kForever, std::function<bool()> interrupted = [] { return false; })
        : interrupted_(std::move(interrupted)),
          deadline_(Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                       std::chrono::duration<double>(std::clamp(seconds, 0.0, kForever)))) {}

    // Reads the clock, so call it about once in a few thousand steps, on any thread. Once true, it stays so.
    bool due() {
        if (stopped_.load(std::memory_order_relaxed)) return true;
        const auto now = Clock::now();
        const bool polling = std::this_thread::get_id() == caller_ && now >= next_poll_;
        if (polling) next_poll_ = now + kPollInterval;
        if ((polling && interrupted_()) || now >= deadline_) stopped_ = true;
        return stopped_;
    }

    void throw_if_due() {
        if (due()) throw OutOfTime();
    }

  private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds kPollInterval{20};

    const std::function<bool()> interrupted_;
    const std::thread::id caller_ = std::this_thread::get_id();
    const Clock::time_point deadline_;
    Clock::time_point next_poll_ = Clock::now() + kPollInterval;
    std::atomic<bool> stopped_{false};
};

}  // namespace mazeproof
