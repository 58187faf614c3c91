// The Python face of the kernels that find paths. `_native/paths.pyi` documents each call.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "common/stop.hpp"
#include "paths/climb.hpp"
#include "paths/walk.hpp"

namespace nb = nanobind;
using namespace mazeproof::paths;

namespace {

// Steps `search` without the GIL until `done`, and returns whether that came before the deadline.
bool run(auto& search, double seconds, auto done) {
    constexpr std::int64_t kWorkBetweenClocks = 4000;
    mazeproof::Stop stop(seconds);
    {
        nb::gil_scoped_release released;
        for (std::int64_t check = search.work() + kWorkBetweenClocks; !done(); search.step()) {
            if (search.work() < check) continue;
            if (stop.due()) break;
            check = search.work() + kWorkBetweenClocks;
        }
    }
    stop.raise_if_interrupted();
    return !stop.stopped();
}

Links path_links(const Board& board, const std::string& moves) {
    if (moves.empty()) throw std::invalid_argument("a path has at least one move");
    return Links(board, moves);
}

Climb* climb_from_flow(const Board& board, std::uint64_t seed, std::vector<float> flow) {
    if (flow.size() != 2 * static_cast<std::size_t>(board.height) * board.width)
        throw std::invalid_argument("a flow has two values for each cell");
    for (float& value : flow) value = value > 0 ? std::min(value, 1.0f) : 0;  // NaN becomes 0
    return new Climb(board, seed, std::move(flow));
}

std::optional<std::string> matching_cover(const Board& board, double seconds) {
    struct Rounds {
        mazeproof::Random random{0};
        Matching matching;
        std::int64_t size, done = 0;
        bool maximum = false;

        explicit Rounds(const Board& board) : matching(board, random), size(board.size()) {}
        void step() { maximum = !matching.augment(), done += size; }
        std::int64_t work() const { return done; }
    } rounds(board);
    if (!run(rounds, seconds, [&] { return rounds.maximum; })) return std::nullopt;
    std::string marks(static_cast<std::size_t>(board.height) * board.width, '0');
    for (const int cell : board.floor) marks[board.index(cell)] += rounds.matching.in_cover(cell);
    return marks;
}

}  // namespace

NB_MODULE(paths, module) {
    const auto keeps_board = nb::keep_alive<0, 1>();
    const auto without_gil = nb::call_guard<nb::gil_scoped_release>();

    nb::class_<Board>(module, "Board")
        .def(nb::init<std::string, int, int, int>())
        .def("shortest_path", &shortest_path, without_gil)
        .def("matching_cover", &matching_cover)
        .def("climb", [](const Board& board, std::uint64_t seed) { return new Climb(board, seed); },
             keeps_board, without_gil)
        .def("climb_from_flow", &climb_from_flow, keeps_board, without_gil)
        .def("climb_from_path",
             [](const Board& board, std::uint64_t seed, const std::string& path) {
                 return new Climb(board, seed, path_links(board, path));
             },
             keeps_board, without_gil)
        .def("walk",
             [](const Board& board, std::uint64_t seed, const std::string& path, std::vector<int> targets,
                int patience) {
                 return new Walk(board, seed, path_links(board, path), std::move(targets), patience);
             },
             keeps_board, without_gil)
        .def("replay",
             [](const Board& board, const std::string& path, const std::vector<int>& log, int length) {
                 return replay(board, path_links(board, path), log, length);
             });

    nb::class_<Climb>(module, "Climb")
        .def_prop_ro("length", &Climb::length)
        .def_prop_ro("effort", &Climb::effort)
        .def_prop_ro("staleness", &Climb::staleness)
        .def("path", [](Climb& climb) { return climb.length() ? climb.links().moves() : ""; })
        .def("run", [](Climb& climb, int goal, double effort, double seconds) {
            run(climb, seconds, [&] { return climb.length() >= goal || climb.effort() >= effort; });
        });

    nb::class_<Walk>(module, "Walk")
        .def_prop_ro("log", &Walk::log)
        .def("run", [](Walk& walk, double seconds) {
            return run(walk, seconds, [&] { return walk.finished(); });
        });
}
