#include "traps/transposition_table.hpp"

#include <doctest/doctest.h>

#include <map>

#include "common/random.hpp"

using namespace mazeproof;
using namespace mazeproof::traps;

namespace {

// Neighbouring numbers share one half of their keys.
Key key_of(int number) { return {static_cast<uint64_t>(1 + number / 2), static_cast<uint32_t>(number % 2)}; }

}  // namespace

TEST_CASE("a bound only rises, and an exact loss stays") {
    TranspositionTable table(1 << 20);
    const Key key = key_of(0);
    CHECK(table.find(key).loss == 0);
    table.store(key, {0.5, false}, 1);
    table.store(key, {0.25, false}, 1000);
    CHECK((table.find(key).loss == 0.5 && !table.find(key).exact));
    table.store(key, {0.75, true}, 1);
    table.store(key, {0.625, false}, 1000);
    CHECK((table.find(key).loss == 0.75 && table.find(key).exact));
}

TEST_CASE("the table may forget, but never gives one state the loss of another") {
    constexpr int kStates = 5000;
    for (const size_t bytes : {size_t{0}, size_t{1} << 22}) {
        TranspositionTable table(bytes);
        Random random(1);
        std::map<int, Bound> stored;
        for (int number = 0; number < kStates; ++number)
            table.store(key_of(number), stored[number] = {1.0 + number, random.one_in(2)}, random.below(999));
        int kept = 0;
        for (int number = 0; number < 2 * kStates; ++number) {
            const Bound found = table.find(key_of(number));
            if (found.loss == 0 && !found.exact) continue;
            CHECK((found.loss == stored[number].loss && found.exact == stored[number].exact));
            ++kept;
        }
        CHECK((bytes ? kept > kStates * 9 / 10 : kept > 0 && kept < kStates / 10));
    }
}

TEST_CASE("a full table keeps what was dear to find, while two threads fill it") {
    TranspositionTable table(0);
    table.store(key_of(0), {0.5, true}, 1 << 30);
    const auto fill = [&] {
        for (int number = 1; number < 20'000; ++number) table.store(key_of(number), {1.0 + number, true}, 1);
    };
    std::thread helper(fill);
    fill();
    helper.join();
    CHECK(table.find(key_of(0)).loss == 0.5);
}
