// The Python face of the kernels that bound a timed maze. `_native/proofs.pyi` documents each call.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "proofs/blocks.hpp"

namespace nb = nanobind;
using namespace mazeproof::proofs;

namespace {

void require_map(const std::string& cells, int width) {
    if (width < 1 || cells.size() % width || cells.find('S') == cells.npos || cells.find('D') == cells.npos)
        throw std::invalid_argument("not a timed map");
}

nb::object chain(const std::string& cells, int width) {
    require_map(cells, width);
    const auto found = chain_of(cells, width);
    if (!found) return nb::none();
    nb::list blocks;
    for (const Block& block : found->blocks) blocks.append(nb::make_tuple(block.top, block.left, block.rows));
    return nb::make_tuple(found->links, blocks);
}

}  // namespace

NB_MODULE(proofs, module) { module.def("chain", &chain); }
