// The Python face of the bitboard search: one call surveys and searches a small timed maze.
#include <nanobind/stl/string_view.h>

#include <stdexcept>

#include "python/run.hpp"
#include "timed/bitboard/search.hpp"

namespace mazeproof::timed::bitboard {
namespace {

std::tuple<int, int, int, bool, std::string> solve(std::string_view cells, int width, std::int64_t time,
                                                   std::int64_t max_steps, std::int64_t steps_before_table,
                                                   int table_bits) {
    if (cells.size() < 2 || cells.size() > 64 || width < 1 || cells.size() % width != 0)
        throw std::invalid_argument("a bitboard is a rectangle of 2 to 64 cells");
    if (table_bits < 1 || table_bits > 20) throw std::invalid_argument("a table has 1 to 20 bits");
    const Bitboard board(cells, width);
    const auto [reached, shortest] = flood(board, board.start, board.floor, board.door);
    const int same = std::popcount(reached & board.coloured_like(board.start));
    const int other = std::popcount(reached) - same;
    if (shortest < 0 || time < shortest || time >= same + other || (time - shortest) % 2 != 0)
        return {shortest, same, other, true, {}};

    Search search(board, max_steps, steps_before_table, table_bits);
    std::string path = run([&] { return search.find_path(static_cast<int>(time)); });
    return {shortest, same, other, search.finished(), std::move(path)};
}

}  // namespace
}  // namespace mazeproof::timed::bitboard

NB_MODULE(bitboard, module) { module.def("solve", &mazeproof::timed::bitboard::solve); }
