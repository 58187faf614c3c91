// The Python face of the frontier programs. `_native/frontier.pyi` documents each call.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <limits>

#include "frontier/best_order.hpp"
#include "frontier/counts.hpp"
#include "frontier/lengths.hpp"
#include "frontier/search.hpp"
#include "frontier/state.hpp"

namespace nb = nanobind;
using namespace mazeproof::frontier;
using mazeproof::OutOfTime;
using mazeproof::Stop;

namespace {

// Runs `job` without the GIL. Ctrl-C raises KeyboardInterrupt.
template <class Job>
auto run(double seconds, std::size_t memory, const Thresholds& thresholds, Job job) {
    Stop stop(seconds);
    const Limits limits{stop, memory, thresholds};
    std::optional<decltype(job(limits))> result;
    try {
        nb::gil_scoped_release released;
        result.emplace(job(limits));
    } catch (const OutOfTime&) {
    }
    stop.raise_if_interrupted();
    if (result) return std::move(*result);
    throw OutOfTime();
}

struct Sweep {
    Junctions junctions;
    Plan plan;
    Forecast forecast;
    Thresholds thresholds;

    Sweep(const std::string& cells, int width, int most, std::size_t most_junctions,
          const Thresholds& thresholds)
        : junctions(Board(cells, width), most, most_junctions), thresholds(thresholds) {
        const Order order = best_order(junctions);
        plan.assign(junctions.graph, order.vertices);
        forecast = order.forecast;
        if (plan.width > WideState::kSlots) forecast.states = std::numeric_limits<double>::infinity();
    }
};

nb::list count(const Sweep& sweep, double seconds, std::size_t memory, int threads) {
    const Counts counts = run(seconds, memory, sweep.thresholds, [&](const Limits& limits) {
        return count_paths(sweep.plan, sweep.forecast, limits, seconds, threads);
    });
    nb::list pairs;
    for (int length = counts.shortest; const std::string& number : counts.numbers) {
        pairs.append(nb::make_tuple(length, nb::bytes(number.data(), number.size())));
        length += 2;
    }
    return pairs;
}

struct Table {
    const Sweep& sweep;
    LengthTable lengths;
    std::size_t memory;
};

Table tabulate(const Sweep& sweep, int least, double seconds, std::size_t memory) {
    return run(seconds, memory, sweep.thresholds, [&](const Limits& limits) {
        Diagram diagram = build_diagram(sweep.plan, sweep.junctions.cells - 1 - least, limits);
        return Table{sweep, LengthTable(std::move(diagram), limits), memory};
    });
}

std::optional<std::string> next_in_table(Table& table, double seconds) {
    return run(seconds, table.memory, table.sweep.thresholds, [&](const Limits& limits) {
        const auto edges = table.lengths.next_path(limits);
        return edges ? std::optional(table.sweep.junctions.moves_along(*edges)) : std::nullopt;
    });
}

void start_search(PathSearch* search, const std::string& cells, int width, int length,
                  const std::string& guide) {
    new (search) PathSearch(Board(cells, width), length, guide);
}

std::optional<std::string> next_in_search(PathSearch& search, double seconds, std::uint64_t cells) {
    return run(seconds, 0, {}, [&](const Limits& limits) { return search.next_path(limits.stop, cells); });
}

}  // namespace

NB_MODULE(frontier, module) {
    mazeproof::translate_limits();
    using WithoutGil = nb::call_guard<nb::gil_scoped_release>;
    nb::class_<Thresholds>(module, "Thresholds").def(nb::init<int, bool, int, std::size_t>());
    nb::class_<Sweep>(module, "Sweep")
        .def(nb::init<const std::string&, int, int, std::size_t, const Thresholds&>(), WithoutGil())
        .def_prop_ro("junctions", [](const Sweep& sweep) { return sweep.junctions.graph.vertices; })
        .def_prop_ro("narrow", [](const Sweep& sweep) { return is_narrow(sweep.plan, sweep.thresholds); })
        .def_prop_ro("vector_bits",
                     [](const Sweep& sweep) { return widest_vector(sweep.thresholds.vector_bits); })
        .def_prop_ro("width", [](const Sweep& sweep) { return sweep.plan.width; })
        .def_prop_ro("states", [](const Sweep& sweep) { return sweep.forecast.states; })
        .def_prop_ro("words", [](const Sweep& sweep) { return sweep.forecast.words; })
        .def("count", &count)
        .def("tabulate", &tabulate, nb::keep_alive<0, 1>());
    nb::class_<Table>(module, "Table")
        .def("lengths", [](const Table& table) { return table.lengths.lengths(); })
        .def("aim_at", [](Table& table, int length) { table.lengths.aim_at(length); })
        .def("next_path", &next_in_table);
    nb::class_<PathSearch>(module, "Search")
        .def("__init__", &start_search, WithoutGil())
        .def_prop_ro("exhausted", &PathSearch::exhausted)
        .def("next_path", &next_in_search);
}
