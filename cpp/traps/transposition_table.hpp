// The transposition table: what is known of each state's loss. It starts empty, grows to its limit, and then
// forgets the entries that were cheapest to find. Threads share it. Each call takes O(1) and one cache line.
// Tested against a std::map in tests/transposition_table.cpp.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace mazeproof::traps {

// Names a state in full, so that two states never share an entry. `high` is never 0.
struct Key {
    uint64_t high;
    uint32_t low;

    bool operator==(const Key&) const = default;

    uint64_t hash() const {
        uint64_t mixed = (high ^ high >> 29) * 0x9E3779B97F4A7C15 + low * 0xD1B54A32D192ED03;
        mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
        return mixed ^ mixed >> 32;
    }
};

// The loss is at least `loss`, and equal to it if `exact`.
struct Bound {
    double loss = 0;
    bool exact = false;
};

class TranspositionTable {
  public:
    explicit TranspositionTable(size_t bytes)
        : most_buckets_(std::max<size_t>(1, bytes / sizeof(Bucket) / kShards)) {}

    Bound find(Key key) {
        const uint64_t hash = key.hash();
        Shard& shard = shards_[hash % kShards];
        const std::lock_guard lock(shard);
        if (shard.buckets.empty()) return {};
        const Bucket& bucket = shard.bucket(hash);
        for (int slot = 0; slot < kSlots; ++slot)
            if (bucket.key(slot) == key) return {bucket.loss[slot], bucket.exact(slot)};
        return {};
    }

    // `work` is how many states were searched to find the bound.
    void store(Key key, Bound bound, uint64_t work) {
        const uint64_t hash = key.hash();
        Shard& shard = shards_[hash % kShards];
        const std::lock_guard lock(shard);
        // At one entry a bucket, few buckets overflow.
        if (shard.stored >= shard.buckets.size() && shard.buckets.size() < most_buckets_) grow(shard);
        const auto tag = static_cast<uint8_t>(2 * std::bit_width(work | 1) + bound.exact);
        shard.stored += shard.bucket(hash).put(key, bound.loss, tag);
    }

  private:
    static constexpr int kSlots = 3, kShards = 64;

    struct alignas(64) Bucket {
        uint64_t high[kSlots];
        double loss[kSlots];
        uint32_t low[kSlots];
        uint8_t tag[kSlots];  // 2 * log2(work) + exact; 0 marks an empty slot

        Key key(int slot) const { return {high[slot], low[slot]}; }
        bool exact(int slot) const { return tag[slot] & 1; }

        // Returns whether the key is new.
        bool put(Key new_key, double new_loss, uint8_t new_tag) {
            int slot = 0;
            while (slot < kSlots && key(slot) != new_key) ++slot;
            const bool fresh = slot == kSlots;
            if (fresh) {
                slot = static_cast<int>(std::min_element(tag, tag + kSlots) - tag);
            } else {
                if (exact(slot) || (!(new_tag & 1) && new_loss <= loss[slot])) return false;
                new_tag = std::max<uint8_t>(new_tag, tag[slot] | (new_tag & 1));
            }
            high[slot] = new_key.high;
            low[slot] = new_key.low;
            loss[slot] = new_loss;
            tag[slot] = new_tag;
            return fresh;
        }
    };

    struct alignas(64) Shard {
        std::vector<Bucket> buckets;
        size_t stored = 0;
        std::atomic<bool> locked{false};

        Bucket& bucket(uint64_t hash) { return buckets[(hash >> 32) * buckets.size() >> 32]; }

        void lock() {
            while (locked.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
        }
        void unlock() { locked.store(false, std::memory_order_release); }
    };

    void grow(Shard& shard) const {
        std::vector<Bucket> old(std::clamp<size_t>(2 * shard.buckets.size(), 1, most_buckets_));
        old.swap(shard.buckets);
        for (const Bucket& bucket : old)
            for (int slot = 0; slot < kSlots && bucket.tag[slot]; ++slot)
                shard.bucket(bucket.key(slot).hash())
                    .put(bucket.key(slot), bucket.loss[slot], bucket.tag[slot]);
    }

    const size_t most_buckets_;
    std::array<Shard, kShards> shards_;
};

}  // namespace mazeproof::traps
