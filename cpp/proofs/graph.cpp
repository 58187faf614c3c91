#include "proofs/graph.hpp"

#include <algorithm>

namespace mazeproof::proofs {
namespace {

int across(int step, int cell, int width) {
    return step / 2 == cell ? cell + (step % 2 ? width : 1) : step / 2;
}

}  // namespace

Graph::Graph(const std::string& cells, int width) : width(width), corridor_of(2 * cells.size(), -1) {
    const int area = static_cast<int>(cells.size());
    std::vector<uint8_t> open(2 * area);
    for (int cell = 0; cell < area; ++cell) {
        if (cells[cell] == 'X') continue;
        open[2 * cell] = (cell + 1) % width && cells[cell + 1] != 'X';
        open[2 * cell + 1] = cell + width < area && cells[cell + width] != 'X';
    }
    const auto steps_at = [&](int cell) {
        std::array steps{2 * (cell - width) + 1, 2 * cell + 1, 2 * (cell - 1), 2 * cell};
        for (int& step : steps)
            if (step < 0 || !open[step]) step = -1;
        return steps;
    };

    std::vector<int> junction_of(area, -1);
    for (int cell = 0; cell < area; ++cell) {
        const auto steps = steps_at(cell);
        const auto degree = 4 - std::count(steps.begin(), steps.end(), -1);
        if (cells[cell] != 'S' && cells[cell] != 'D' && (degree == 0 || degree == 2)) continue;
        junction_of[cell] = junctions();
        cell_of.push_back(cell);
    }
    start = junction_of[cells.find('S')];
    door = junction_of[cells.find('D')];

    for (int junction = 0; junction < junctions(); ++junction) {
        for (int first : steps_at(cell_of[junction])) {
            if (first < 0 || corridor_of[first] >= 0) continue;
            std::vector<int> steps{first};
            int cell = across(first, cell_of[junction], width);
            while (junction_of[cell] < 0) {
                const auto choices = steps_at(cell);
                const auto leads_on = [&](int step) { return step >= 0 && step != steps.back(); };
                steps.push_back(*std::find_if(choices.begin(), choices.end(), leads_on));
                cell = across(steps.back(), cell, width);
            }
            if (junction_of[cell] == junction) continue;  // No path can use a loop.
            for (int step : steps) corridor_of[step] = size();
            corridors.push_back({junction, junction_of[cell], std::move(steps)});
        }
    }
    corridors.push_back({start, door, {}});

    around.resize(junctions());
    for (int corridor = 0; corridor < size(); ++corridor) {
        around[corridors[corridor].from].push_back(corridor);
        around[corridors[corridor].to].push_back(corridor);
    }
    for (int cell = 0; cell < area; ++cell) {
        if (!open[2 * cell] || !open[2 * cell + 1]) continue;
        const std::array sides{corridor_of[2 * cell], corridor_of[2 * cell + 1], corridor_of[2 * cell + 3],
                               corridor_of[2 * (cell + width)]};
        if (std::count(sides.begin(), sides.end(), -1) == 0) squares.push_back(sides);
    }
}

std::string Graph::path(std::span<const double> use) const {
    std::string moves;
    std::vector<uint8_t> visited(junctions());
    for (int junction = start, last = closing(); junction != door;) {
        const auto& choices = around[junction];
        const auto next =
            std::find_if(choices.begin(), choices.end(), [&](int c) { return c != last && use[c] > 0.5; });
        if (next == choices.end() || *next == closing() || visited[junction]++) return "";
        const Corridor& corridor = corridors[last = *next];
        int cell = cell_of[junction];
        for (int i = 0; i < corridor.length(); ++i) {
            const int step = corridor.steps[corridor.from == junction ? i : corridor.length() - 1 - i];
            moves += (step / 2 == cell ? "RD" : "LU")[step % 2];
            cell = across(step, cell, width);
        }
        junction = corridor.other(junction);
    }
    return moves;
}

}  // namespace mazeproof::proofs
