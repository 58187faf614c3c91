// A timed map inside a border of walls, so that no move needs a bounds check.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mazeproof::frontier {

inline constexpr std::string_view kMoves = "URDL";  // direction d ^ 2 undoes direction d
inline constexpr int kFar = 1 << 29;                // the distance to a cell that cannot be reached

struct Board {
    int stride;                // the width and one wall, which borders two rows
    std::array<int, 4> steps;  // what each of kMoves adds to a cell's index
    std::vector<char> open;
    int start = -1, door = -1;

    // `cells` is the map, row after row.
    Board(const std::string& cells, int width) : stride(width + 1), steps{-stride, 1, stride, -1} {
        if (width < 1 || cells.size() % width) throw std::invalid_argument("the map is not a rectangle");
        open.resize((cells.size() / width + 2) * stride);
        for (int index = 0; index < static_cast<int>(cells.size()); ++index) {
            const int cell = stride + index + index / width;
            open[cell] = cells[index] != 'X';
            if (cells[index] == 'S') start = cell;
            if (cells[index] == 'D') door = cell;
        }
        if (start < 0 || door < 0) throw std::invalid_argument("the map needs a start and a door");
    }

    int size() const { return static_cast<int>(open.size()); }

    int exits(int cell) const {
        return open[cell + steps[0]] + open[cell + steps[1]] + open[cell + steps[2]] + open[cell + steps[3]];
    }

    std::vector<int> distances_from(int source) const {
        std::vector<int> distances(open.size(), kFar), queue{source};
        distances[source] = 0;
        for (std::size_t next = 0; next < queue.size(); ++next)
            for (int step : steps)
                if (const int cell = queue[next] + step; open[cell] && distances[cell] == kFar) {
                    distances[cell] = distances[queue[next]] + 1;
                    queue.push_back(cell);
                }
        return distances;
    }
};

}  // namespace mazeproof::frontier
