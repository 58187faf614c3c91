#include "frontier/junctions.hpp"

#include <new>

namespace mazeproof::frontier {
namespace {

bool is_end(const Board& board, int cell) { return cell == board.start || cell == board.door; }

void fill_dead_ends(Board& board) {
    for (int tip = 0; tip < board.size(); ++tip)
        for (int cell = tip; board.open[cell] && !is_end(board, cell) && board.exits(cell) < 2;) {
            board.open[cell] = false;
            for (int step : board.steps)
                if (board.open[cell + step]) {
                    cell += step;
                    break;
                }
        }
}

}  // namespace

Junctions::Junctions(Board board, int most, std::size_t most_vertices) {
    const std::vector<int> from_start = board.distances_from(board.start);
    const std::vector<int> from_door = board.distances_from(board.door);
    for (int cell = 0; cell < board.size(); ++cell)
        if (from_start[cell] + from_door[cell] > most && !is_end(board, cell)) board.open[cell] = false;
    fill_dead_ends(board);

    std::vector<int> vertex_at(board.size(), -1);
    for (int cell = 0; cell < board.size(); ++cell)
        if (board.open[cell] && (is_end(board, cell) || board.exits(cell) > 2)) {
            if (positions.size() == most_vertices) throw std::bad_alloc();
            vertex_at[cell] = graph.vertices++;
            positions.push_back(
                {cell / board.stride, cell % board.stride, from_start[cell], from_door[cell]});
        }
    graph.start = vertex_at[board.start];
    graph.door = vertex_at[board.door];
    cells = graph.vertices;

    const auto follow_corridor = [&](int junction, int direction) {
        std::string moves(1, kMoves[direction]);
        int cell = junction + board.steps[direction];
        for (; vertex_at[cell] < 0; cell += board.steps[direction]) {
            const int back = direction ^ 2;
            for (direction = 0; direction == back || !board.open[cell + board.steps[direction]];) ++direction;
            moves += kMoves[direction];
        }
        // Each corridor is met from both ends. One that returns to its junction is on no path.
        if (cell <= junction) return;
        const int length = static_cast<int>(moves.size());
        graph.edges.push_back({vertex_at[junction], vertex_at[cell], length});
        corridors.push_back(std::move(moves));
        cells += length - 1;
    };
    for (int cell = 0; cell < board.size(); ++cell)
        for (int direction = 0; direction < 4 && vertex_at[cell] >= 0; ++direction)
            if (board.open[cell + board.steps[direction]]) follow_corridor(cell, direction);
}

std::string Junctions::moves_along(std::span<const int> edges) const {
    // With the XOR of a vertex's two edges, the edge that leads in gives the one that leads out.
    std::vector<int> both(graph.vertices);
    for (int edge : edges) both[graph.edges[edge].from] ^= edge, both[graph.edges[edge].to] ^= edge;
    std::string moves;
    for (int vertex = graph.start, index = 0; vertex != graph.door;) {
        index ^= both[vertex];
        const Edge& edge = graph.edges[index];
        const std::string& corridor = corridors[index];
        if (edge.from == vertex) {
            moves += corridor;
        } else {
            for (auto move = corridor.rbegin(); move != corridor.rend(); ++move)
                moves += kMoves[kMoves.find(*move) ^ 2];
        }
        vertex ^= edge.from ^ edge.to;
    }
    return moves;
}

}  // namespace mazeproof::frontier
