#include "traps/clairvoyant_bound.hpp"

#include <queue>
#include <utility>

namespace mazeproof::traps {
namespace {

constexpr uint64_t kMostWork = 50'000'000;  // in blocks combined: about a quarter of a second

}  // namespace

ClairvoyantBound::ClairvoyantBound(const Graph& graph, const Scenarios& worlds, int health, size_t bytes,
                                   Stop& stop)
    : worlds_(&worlds), nodes_(graph.size()) {
    if (blocks() == 0) return;
    const size_t layers = std::min<size_t>(health + 1, bytes / bytes_for_each_health());
    if (layers < 2) return;
    survived_.emplace_back(nodes_ * blocks());
    while (survived_.size() < layers && add_health(graph, stop)) {
    }
}

// A least fixed point: the sets only grow, and a node is looked at again when a neighbour's has grown.
bool ClairvoyantBound::add_health(const Graph& graph, Stop& stop) {
    const Layer& hurt = survived_.back();
    Layer layer(hurt.size());
    std::fill_n(layer.begin() + kExit * blocks(), blocks(), ~WorldBits());
    std::queue<Node> waiting;
    for (Node node = kExit + 1; node < graph.size(); ++node) waiting.push(node);
    std::vector<uint8_t> is_waiting(nodes_, true);  // The exit stays so, and is never worked out.
    for (uint64_t looks = 1; !waiting.empty(); ++looks, waiting.pop()) {
        if (work_ > kMostWork || (looks % 256 == 0 && stop.due())) return false;
        const Node node = waiting.front();
        is_waiting[node] = false;
        const Mask letter = graph.letter(node);
        bool grown = false;
        for (size_t block = 0; block < blocks(); ++block) {
            WorldBits unhurt_on, hurt_on;
            for (const Node other : graph.neighbours(node)) {
                unhurt_on = unhurt_on | layer[other * blocks() + block];
                hurt_on = hurt_on | hurt[other * blocks() + block];
            }
            const WorldBits harmful = letter ? worlds_->harmful(block, letter) : WorldBits();
            const WorldBits now = (unhurt_on & ~harmful) | (hurt_on & harmful);
            grown |= std::exchange(layer[node * blocks() + block], now) != now;
        }
        work_ += (4 + blocks()) * graph.neighbours(node).size();
        if (!grown) continue;
        for (const Node other : graph.neighbours(node))
            if (!std::exchange(is_waiting[other], true)) waiting.push(other);
    }
    survived_.push_back(std::move(layer));
    return true;
}

double ClairvoyantBound::least_loss(Nodes entries, Knowledge known, int health) const {
    const Layer& layer = survived_[health];
    return worlds_->mass(known, [&](size_t block) {
        WorldBits survived;
        for (const Node entry : entries) survived = survived | layer[entry * blocks() + block];
        return ~survived;
    });
}

}  // namespace mazeproof::traps
