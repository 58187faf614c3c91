#include "timed/frontier/counts.hpp"

#include <doctest/doctest.h>

#include <map>

#include "tests/maps.hpp"

using namespace mazeproof;
using namespace mazeproof::timed;
using namespace mazeproof::timed::frontier;

namespace {

Counts count(const Map& map, int vector_bits, int threads = 1, double seconds = kForever) {
    const Junctions junctions = junctions_of(Grid(map.marks, map.width), kFar - 1, SIZE_MAX);
    const Order order = best_order(junctions);
    Sweep sweep;
    sweep.assign(junctions.graph, order.vertices);
    Stop stop(seconds);
    const Thresholds thresholds{14, true, vector_bits, /*words_per_thread=*/4096, /*words_per_group=*/0};
    return count_paths(sweep, INT32_MAX, order.forecast, {stop, SIZE_MAX, thresholds}, seconds, threads);
}

}  // namespace

TEST_CASE("the counts are those of a list of every path, in registers of each width") {
    for (int seed = 0; seed < 100; ++seed) {
        const Map map = random_map(seed);
        CAPTURE(map.marks);
        std::map<int, std::uint64_t> expected;
        for (const std::string& path : map.paths()) ++expected[static_cast<int>(path.size())];
        for (const int bits : {0, 256, 512}) {
            const Counts counts = count(map, bits);
            std::map<int, std::uint64_t> found;
            for (int length = counts.shortest; const std::string& bytes : counts.numbers) {
                std::uint64_t number = 0;
                for (int i = 7; i >= 0; --i) number = number << 8 | static_cast<unsigned char>(bytes.at(i));
                if (number) found[length] = number;
                length += 2;
            }
            CHECK(found == expected);
        }
    }
}

TEST_CASE("vector registers and threads carry between limbs as the scalar loop does") {
    const Map strip{"S" + std::string(6 * 40 - 2, '.') + "D", 6};
    const Counts scalar = count(strip, 0);
    REQUIRE(scalar.numbers[scalar.numbers.size() / 2].find_last_not_of('\0') > 8);
    for (const int bits : {256, 512}) CHECK(count(strip, bits, 2).numbers == scalar.numbers);
}

TEST_CASE("a count without time says so") { CHECK_THROWS_AS(count({"S..D", 2}, 0, 1, 0), OutOfTime); }
