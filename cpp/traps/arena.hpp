// Memory for many small, plain objects that all go at once. Each copy takes O(its size).
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace mazeproof::traps {

class Arena {
  public:
    // Returns a lasting copy of `items`, and adds to `held` any memory that had to be taken for it.
    template <class Item>
    std::span<Item> copy(std::span<const Item> items, size_t& held) {
        static_assert(std::is_trivially_destructible_v<Item> && alignof(Item) <= kAlignment);
        const size_t size = (items.size_bytes() + kAlignment - 1) / kAlignment * kAlignment;
        if (size > room_) {
            room_ = std::max({size, kLeastBlock, bytes_ / 4});
            free_ = blocks_.emplace_back(new std::byte[room_]).get();
            bytes_ += room_;
            held += room_;
        }
        Item* const first = reinterpret_cast<Item*>(free_);
        std::uninitialized_copy(items.begin(), items.end(), first);
        free_ += size;
        room_ -= size;
        return {first, items.size()};
    }

    size_t bytes() const { return bytes_; }

  private:
    static constexpr size_t kAlignment = 8, kLeastBlock = 1000;

    std::vector<std::unique_ptr<std::byte[]>> blocks_;
    std::byte* free_ = nullptr;
    size_t room_ = 0, bytes_ = 0;
};

}  // namespace mazeproof::traps
