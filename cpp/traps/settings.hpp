// The kernel's share of _traps/engine/settings.py, which explains each field and gives its default.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mazeproof::traps {

struct Settings {
    size_t vector_ways;
    bool remember_ways;
    int low_health;
    int guided_nodes;
    bool monotone;
    int forgetful_health;
    double good_news_share;
    bool one_spare;
    bool left_behind;
    double good_way_share;
    int structured_nodes;
    bool drop_unneeded;
    bool exchange_series;
    bool tolls;
    bool quick_masses;
    double selecting_ways;
    int clairvoyant_health;
    uint64_t counting_work;
    bool exact_ties;
    int small_plan;
    uint64_t threaded_work;
    size_t cache_bytes;
    uint32_t worn_stamp;
};

}  // namespace mazeproof::traps
