// The Python face of the kernels that bound a timed maze. `_native/proofs.pyi` documents each call.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "proofs/blocks.hpp"
#include "proofs/cuts.hpp"
#include "proofs/graph.hpp"
#include "proofs/regions.hpp"
#include "proofs/residues.hpp"
#include "proofs/survey.hpp"

namespace nb = nanobind;
using namespace mazeproof::proofs;

namespace {

template <typename Item>
using Array = nb::ndarray<const Item, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <typename Item>
std::span<const Item> view(const Array<Item>& array, size_t size) {
    if (array.size() != size) throw std::invalid_argument("an array has the wrong size");
    return {array.data(), size};
}

template <typename Item>
nb::object to_numpy(std::vector<Item> items) {
    items.reserve(1);  // NumPy wants an address even for no items.
    return nb::ndarray<nb::numpy, Item, nb::ndim<1>>(items.data(), {items.size()}).cast();
}

void require_map(const std::string& cells, int width) {
    if (width < 1 || cells.size() % width || cells.find('S') == cells.npos || cells.find('D') == cells.npos)
        throw std::invalid_argument("not a timed map");
}

nb::object chain(const std::string& cells, int width, size_t most_blocks, size_t most_area) {
    require_map(cells, width);
    const auto found = chain_of(cells, width, most_blocks, most_area);
    if (!found) return nb::none();
    nb::list blocks;
    for (const Block& block : found->blocks)
        blocks.append(nb::make_tuple(block.top, block.left, block.width, block.cells));
    return nb::make_tuple(found->links, blocks);
}

void make_graph(Graph* graph, const std::string& cells, int width) {
    require_map(cells, width);
    new (graph) Graph(cells, width);
}

nb::object ends(const Graph& graph) {
    std::vector<int> all;
    for (const Corridor& corridor : graph.corridors) all.insert(all.end(), {corridor.from, corridor.to});
    return to_numpy(std::move(all));
}

nb::object components(const Graph& graph, Array<uint8_t> marks) {
    const auto marked = view(marks, graph.size());
    Regions regions(graph.junctions());
    for (int corridor = 0; corridor < graph.size(); ++corridor)
        if (marked[corridor]) regions.join(graph.corridors[corridor]);
    std::vector<int> names;
    for (int junction = 0; junction < graph.junctions(); ++junction) names.push_back(regions.of(junction));
    return to_numpy(std::move(names));
}

nb::object walls(const Graph& graph) {
    std::vector<int> sides(graph.size(), 2);
    for (const auto& square : graph.squares)
        for (int corridor : square) sides[corridor] = std::max(0, sides[corridor] - 1);
    return to_numpy(std::move(sides));
}

nb::tuple rows(const CutPool& pool, const std::vector<int>& numbers) {
    std::vector<int> starts, corridors;
    std::vector<double> coefficients, limits, divisors;
    for (int number : numbers) {
        const Cut& cut = pool.cuts.at(number);
        divisors.push_back(cut.divisor());
        limits.push_back(cut.limit / divisors.back());
        starts.push_back(static_cast<int>(corridors.size()));
        for (const Term& term : cut.terms) {
            corridors.push_back(term.corridor);
            coefficients.push_back(term.coefficient / divisors.back());
        }
    }
    return nb::make_tuple(to_numpy(starts), to_numpy(corridors), to_numpy(coefficients), to_numpy(limits),
                          to_numpy(divisors));
}

std::optional<int64_t> bound(const CutPool& pool, Array<int> numbers, Array<int64_t> multipliers,
                             int64_t scale, const std::vector<std::pair<int, int>>& fixings) {
    const size_t junctions = pool.graph.junctions();
    std::vector<int8_t> fixed(pool.graph.size() + junctions, -1);
    fixed[pool.graph.closing()] = 1;
    for (const auto& [variable, value] : fixings) fixed.at(variable) = value != 0;
    return pool.bound(view(numbers, numbers.size()), view(multipliers, junctions + numbers.size()), scale,
                      fixed);
}

}  // namespace

NB_MODULE(proofs, module) {
    // A search that Ctrl-C left in a traceback may be alive at exit, which is no cause to alarm the user.
    nb::set_leak_warnings(false);

    module.def("chain", &chain);
    module.def("without_useless_cells", [](const std::string& cells, int width) {
        require_map(cells, width);
        return without_useless_cells(cells, width);
    });
    module.def("survey", [](const std::string& cells, int width) {
        require_map(cells, width);
        const Survey found = survey(cells, width);
        return std::tuple{found.shortest, found.same, found.other};
    });
    module.def("has_adjacent_junctions", [](const std::string& cells, int width) {
        require_map(cells, width);
        return has_adjacent_junctions(cells, width);
    });
    module.def("residues", [](const std::string& cells, int width) {
        require_map(cells, width);
        return residues(cells, width);
    });

    nb::class_<Graph>(module, "Graph")
        .def("__init__", &make_graph)
        .def_prop_ro("junctions", &Graph::junctions)
        .def_prop_ro("corridors", &Graph::size)
        .def("ends", &ends)
        .def("corridor_of", [](const Graph& graph) { return to_numpy(graph.corridor_of); })
        .def("components", &components)
        .def("walls", &walls)
        .def("path", [](const Graph& graph, Array<double> x) { return graph.path(view(x, graph.size())); });

    nb::class_<CutPool>(module, "CutPool")
        .def(nb::init<const Graph&>(), nb::keep_alive<1, 2>())
        .def_ro("bytes", &CutPool::bytes)
        .def("rows", &rows)
        .def("bound", &bound)
        .def("cut",
             [](const CutPool& pool, int number) {
                 const Cut& cut = pool.cuts.at(number);
                 return std::tuple{cut.odd, cut.inside, cut.boundary, cut.chosen};
             })
        .def("separate", [](CutPool& pool, Array<double> use, uint32_t seed) {
            const auto values = view(use, pool.graph.size());
            nb::gil_scoped_release release;
            return separate(pool, values, seed);
        });
}
