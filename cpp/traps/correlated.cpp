#include "traps/correlated.hpp"

#include <algorithm>

#include "traps/table.hpp"

namespace mazeproof::traps {

Worlds::Worlds(int letters, std::span<const Mask> worlds, std::span<const uint64_t> weights)
    : count_(worlds.size()), words_((count_ + 63) / 64) {
    const size_t sets = size_t{1} << letters;
    if (sets <= 4 * count_ || letters <= 12) {
        all_harmless_.resize(sets);
        for (size_t i = 0; i < count_; ++i)
            all_harmless_[~worlds[i] & (sets - 1)] = static_cast<double>(weights[i]);
        for (size_t bit = 1; bit < sets; bit *= 2)
            for (size_t block = 0; block < sets; block += 2 * bit)
                for (size_t set = block; set < block + bit; ++set)
                    all_harmless_[set] += all_harmless_[set + bit];
        return;
    }
    weights_.resize(64 * words_);
    columns_.resize(letters * words_);
    for (size_t i = 0; i < count_; ++i) {
        weights_[i] = static_cast<double>(weights[i]);
        for (Mask rest = worlds[i]; rest; rest &= rest - 1)
            columns_[std::countr_zero(rest) * words_ + i / 64] |= uint64_t{1} << i % 64;
    }
}

double Worlds::add_up(Knowledge known) const {
    constexpr size_t kBlock = 64;
    double total = 0;
    for (size_t first = 0; first < words_; first += kBlock) {
        const size_t length = std::min(kBlock, words_ - first);
        std::array<uint64_t, kBlock> agreeing;
        agreeing.fill(UINT64_MAX);
        for (Mask rest = known.harmless | known.harmful; rest; rest &= rest - 1) {
            const uint64_t* column = &columns_[std::countr_zero(rest) * words_ + first];
            const uint64_t flip = lowest_letter(rest) & known.harmless ? UINT64_MAX : 0;
            for (size_t i = 0; i < length; ++i) agreeing[i] &= column[i] ^ flip;
        }
        for (size_t i = 0; i < length; ++i)
            for (uint64_t rest = agreeing[i]; rest; rest &= rest - 1)
                total += weights_[64 * (first + i) + std::countr_zero(rest)];
    }
    return total;
}

Correlated::Correlated(std::shared_ptr<const Worlds> worlds, bool rounded, size_t cache_bytes)
    : worlds_(std::move(worlds)),
      rounded_(rounded),
      most_cached_(cache_bytes / sizeof(Cached)),
      cache_(256) {}

double Correlated::cached_mass(Knowledge known) {
    const uint64_t hash = Key{known.packed(), 0}.hash();
    if (const Cached& cached = cache_[hash & (cache_.size() - 1)]; cached.knowledge == known.packed())
        return cached.mass;
    double total;
    if (worlds_->dense()) {
        const Mask letter = lowest_letter(known.harmful);
        total = mass({known.harmless, known.harmful ^ letter}) - mass(known.with_harmless(letter));
    } else {
        total = worlds_->mass(known);
    }
    if (++misses_ > cache_.size() && 4 * cache_.size() <= most_cached_) {
        // An entry belongs in one of its two copies, and is never looked for in the other.
        const size_t size = cache_.size();
        cache_.resize(2 * size);
        std::copy_n(cache_.begin(), size, cache_.begin() + size);
    }
    cache_[hash & (cache_.size() - 1)] = {known.packed(), total};
    return total;
}

Knowledge Correlated::deduce(Knowledge known, Mask letters) {
    const double total = mass(known);
    Knowledge deduced = known;
    for (Mask rest = letters & ~known.harmless & ~known.harmful; rest; rest &= rest - 1) {
        const Mask letter = lowest_letter(rest);
        const double harmless = mass(known.with_harmless(letter));
        if (harmless == total) deduced.harmless |= letter;
        if (harmless == 0) deduced.harmful |= letter;
    }
    return deduced;
}

Run Correlated::best_of(std::span<const WayList> lists, Knowledge known) {
    const double total = mass(known);
    Run best{kNoWay, total};
    const bool quick = worlds_->is_quick(known);
    for (const WayList& ways : lists) {
        for (const Mask way : ways) {
            if (way & known.harmful) continue;
            // Slow masses are taken letter by letter: the first few are cached, and often lose too much.
            Knowledge hoped = known;
            double loss = 0;
            for (Mask rest; (rest = way & ~hoped.harmless) && loss < best.loss;) {
                hoped.harmless |= quick ? rest : lowest_letter(rest);
                loss = total - mass(hoped);
            }
            if (loss < best.loss) best = {way, loss};
        }
    }
    return best;
}

}  // namespace mazeproof::traps
