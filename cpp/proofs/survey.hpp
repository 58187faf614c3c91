// A shortest path, and the colours of the cells connected to the start, by breadth-first search. Linear time.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace mazeproof::proofs {

struct Survey {
    std::string shortest;     // empty if the door cannot be reached
    int same = 0, other = 0;  // cells with the start's chessboard colour, and with the other
};

// Requires: `cells` is whole rows of `width` marks, with one S and one D.
inline Survey survey(std::string cells, int width) {
    const int size = static_cast<int>(cells.size());
    const int start = static_cast<int>(cells.find('S')), door = static_cast<int>(cells.find('D'));
    const std::array shifts{-width, width, -1, 1};
    const auto colour = [&](int cell) { return (cell / width + cell % width) % 2; };

    Survey found;
    std::vector<signed char> entered_by(size, -1);
    std::vector<int> queue{start};
    cells[start] = 'X';
    for (size_t head = 0; head < queue.size(); ++head) {
        const int cell = queue[head];
        ++(colour(cell) == colour(start) ? found.same : found.other);
        const std::array on_map{cell >= width, cell + width < size, cell % width > 0, (cell + 1) % width > 0};
        for (signed char move = 0; move < 4; ++move) {
            const int next = cell + shifts[move];
            if (!on_map[move] || cells[next] == 'X') continue;
            cells[next] = 'X';
            entered_by[next] = move;
            queue.push_back(next);
        }
    }
    std::string backwards;
    for (int cell = door; entered_by[cell] >= 0; cell -= shifts[entered_by[cell]])
        backwards += "UDLR"[entered_by[cell]];
    found.shortest.assign(backwards.rbegin(), backwards.rend());
    return found;
}

}  // namespace mazeproof::proofs
