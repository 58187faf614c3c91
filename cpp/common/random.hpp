// Seeded random numbers that are the same on every platform, which the standard distributions are not.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace mazeproof {

class Random {
  public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    // Returns a number from 0 to `bound` - 1.
    int below(std::size_t bound) {
        assert(bound > 0 && bound < std::size_t{1} << 31);
        state_ = state_ * 6364136223846793005 + 1442695040888963407;  // Knuth's generator; use its top half
        return static_cast<int>((state_ >> 32) * bound >> 32);
    }

    bool one_in(int odds) { return below(odds) == 0; }

    bool percent(int chance) { return below(100) < chance; }

    // Returns `least`, doubled again and again with that `chance` in percent until it reaches `enough`.
    int spread(int least, int chance, int enough) {
        while (least < enough && percent(chance)) least *= 2;
        return least;
    }

    int pick(const std::vector<int>& items) { return items[below(items.size())]; }

    // Returns the place of one set bit of a 4-bit `mask`, which must not be 0.
    int pick_bit(unsigned mask) {
        for (;;)
            if (const int bit = below(4); mask >> bit & 1) return bit;
    }

    void shuffle(std::vector<int>& items) {
        for (std::size_t i = 1; i < items.size(); ++i) std::swap(items[i], items[below(i + 1)]);
    }

  private:
    std::uint64_t state_;
};

}  // namespace mazeproof
