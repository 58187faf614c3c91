// A stable sort by a key. libc++ 15 lacks the algorithms of std::ranges, which would do this.
#pragma once

#include <algorithm>

namespace mazeproof {

template <class Items, class Key>
void sort_by(Items& items, Key key) {
    std::stable_sort(items.begin(), items.end(),
                     [&](const auto& a, const auto& b) { return key(a) < key(b); });
}

}  // namespace mazeproof
