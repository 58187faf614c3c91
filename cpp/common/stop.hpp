// Tells a search when to give up: at its deadline, or at Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <new>
#include <thread>

namespace mazeproof {

struct OutOfTime : std::exception {};

// Makes OutOfTime and std::bad_alloc reach Python as OverBudgetError.
inline void translate_limits() {
    nanobind::register_exception_translator([](const std::exception_ptr& thrown, void*) {
        const auto raise = [](const char* limit) {
            PyErr_SetString(nanobind::module_::import_("mazeproof._core.errors").attr("OverBudgetError").ptr(), limit);
        };
        try {
            std::rethrow_exception(thrown);
        } catch (const OutOfTime&) {
            raise("time");
        } catch (const std::bad_alloc&) {
            raise("memory");
        }
    });
}

// Create it on the thread that Python called, release the GIL, search, take the GIL back, then call
// `raise_if_interrupted`. Any thread may call `due`.
class Stop {
  public:
    explicit Stop(double seconds)
        : next_signal_check_(Clock::now() + kSignalInterval),
          deadline_(Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                       std::chrono::duration<double>(std::clamp(seconds, 0.0, kForever)))) {}

    // Reads the clock, so call it about once in a few thousand steps. Once true, it stays true.
    bool due() {
        if (stopped()) return true;
        const auto now = Clock::now();
        if (now >= deadline_) request();
        if (std::this_thread::get_id() == caller_ && now >= next_signal_check_) {
            next_signal_check_ = now + kSignalInterval;
            nanobind::gil_scoped_acquire gil;
            interrupted_ = PyErr_CheckSignals() != 0;
            if (interrupted_) request();
        }
        return stopped();
    }

    bool stopped() const { return stopped_.load(std::memory_order_relaxed); }

    void request() { stopped_.store(true, std::memory_order_relaxed); }

    // Passes on the exception that a signal handler raised. Requires the GIL.
    void raise_if_interrupted() const {
        if (interrupted_) throw nanobind::python_error();
    }

  private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds kSignalInterval{20};
    static constexpr double kForever = 1e9;  // seconds; keeps the deadline inside the clock's range

    const std::thread::id caller_ = std::this_thread::get_id();
    Clock::time_point next_signal_check_;
    const Clock::time_point deadline_;
    std::atomic<bool> stopped_{false};
    bool interrupted_ = false;
};

}  // namespace mazeproof
