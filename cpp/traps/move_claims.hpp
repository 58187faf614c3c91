// Keeps threads that search the same tree from trying the same move at the same time. They share their
// results through the table, so a claim is only a hint, and a lost one costs only time.
#pragma once

#include <array>
#include <atomic>

#include "traps/transposition_table.hpp"

namespace mazeproof::traps {

class MoveClaims {
  public:
    // Marks a move as being searched, while it lives. With no claims to share, it does nothing.
    class Claim {
      public:
        Claim(MoveClaims* claims, Key state, uint32_t move) {
            if (!claims) return;
            const uint64_t hash = Key{state.hash(), move}.hash();
            std::atomic<uint64_t>& slot = claims->slots_[hash % claims->slots_.size()];
            uint64_t holder = 0;
            if (slot.compare_exchange_strong(holder, hash, std::memory_order_relaxed)) slot_ = &slot;
            contested_ = holder == hash;
        }
        ~Claim() {
            if (slot_) slot_->store(0, std::memory_order_relaxed);
        }
        Claim(const Claim&) = delete;

        bool contested() const { return contested_; }

      private:
        std::atomic<uint64_t>* slot_ = nullptr;
        bool contested_ = false;
    };

    void finish() { finished_.store(true, std::memory_order_relaxed); }
    bool finished() const { return finished_.load(std::memory_order_relaxed); }

  private:
    std::atomic<bool> finished_{false};
    std::array<std::atomic<uint64_t>, 2048> slots_{};
};

}  // namespace mazeproof::traps
