#include "common/stop.hpp"

#include <doctest/doctest.h>

using namespace mazeproof;

TEST_CASE("a stop is due at its deadline") {
    CHECK_FALSE(Stop().due());
    CHECK_THROWS_AS(Stop(0).throw_if_due(), OutOfTime);
}

TEST_CASE("only the thread that made a stop polls for an interruption, which lasts") {
    int polls = 0;
    Stop stop(kForever, [&] { return ++polls == 1; });
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    std::thread([&] { CHECK_FALSE(stop.due()); }).join();
    CHECK(stop.due());
    CHECK(stop.due());
    CHECK(polls == 1);
}
