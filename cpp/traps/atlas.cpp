#include "traps/atlas.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace mazeproof::traps {
namespace {

constexpr size_t kFamilyBytes = sizeof(Family) + 128;  // with its share of the map and the allocator

}  // namespace

Atlas::Atlas(const Graph& graph, size_t bytes, uint64_t first_serial)
    : graph_(graph), bytes_(bytes), serial_(first_serial), seen_(graph.size()) {}

Node Atlas::least_node(Node node, Mask harmless) {
    reset_stamps_if_worn();
    const uint32_t stamp = new_stamp();
    return flood({&node, 1}, harmless, stamp, stamp);
}

Place& Atlas::region(Node least, Mask harmless) { return first_place(least, harmless); }

Place& Atlas::on_trap(Node trap, Mask harmless) { return first_place(trap, harmless); }

Place& Atlas::first_place(Node node, Mask harmless) {
    if (held_ > bytes_) make_room();
    Family& family = families_[uint64_t{harmless} << 32 | static_cast<uint32_t>(node)];
    family.recent = true;
    if (!family.first) {
        held_ += kFamilyBytes;
        family.harmless = harmless;
        const bool free = !(graph_.letter(node) & ~harmless);
        family.first = new_place(family, free ? Nodes{&node, 1} : graph_.neighbours(node), nullptr);
        if (free) family.first->serial = 0;
    }
    return *family.first;
}

Place* Atlas::new_place(Family& family, Nodes entries, const Place* covered) {
    const Place place{&family, family.arena.copy(entries, held_), covered, ++serial_};
    return family.arena.copy(std::span(&place, 1), held_).data();
}

// Drops the families not used since the last time, and then others until a quarter of the room is free.
void Atlas::make_room() {
    for (const bool spare_recent : {true, false}) {
        for (auto at = families_.begin(); at != families_.end();) {
            Family& family = at->second;
            const bool spared = spare_recent ? std::exchange(family.recent, false) : held_ <= bytes_ / 4 * 3;
            if (family.pins || spared) {
                ++at;
            } else {
                held_ -= kFamilyBytes + family.arena.bytes();
                at = families_.erase(at);
            }
        }
    }
}

// One survey uses fewer than three stamps a node.
void Atlas::reset_stamps_if_worn() {
    if (stamp_ < UINT32_MAX / 2) return;
    std::ranges::fill(seen_, 0);
    stamp_ = 0;
}

// Stamps all that can be reached from `seeds` over free nodes, and leaves the traps that it meets in `met_`.
// Nodes stamped `skipped` are left alone. Returns the least free node, or the graph's size if there is none.
Node Atlas::flood(Nodes seeds, Mask harmless, uint32_t stamp, uint32_t skipped) {
    queue_.clear();
    met_.clear();
    const auto visit = [&](Node node) {
        if (seen_[node] == stamp || seen_[node] == skipped) return;
        seen_[node] = stamp;
        (graph_.letter(node) & ~harmless ? met_ : queue_).push_back(node);
    };
    for (const Node seed : seeds) visit(seed);
    Node least = graph_.size();
    for (size_t i = 0; i < queue_.size(); ++i) {
        least = std::min(least, queue_[i]);
        if (least == kExit) break;  // nothing else matters then
        for (const Node other : graph_.neighbours(queue_[i])) visit(other);
    }
    nodes_walked_ += queue_.size() + met_.size();
    return least;
}

void Atlas::find_gates(Place& place) {
    place.surveyed = true;
    reset_stamps_if_worn();
    const Mask harmless = place.family->harmless;
    const uint32_t reached = new_stamp();
    if (place.covered)
        for (const Node trap : place.covered->frontier) seen_[trap] = reached;
    const Node least = flood(place.entries, harmless, reached, reached);
    place.exit = least == kExit;
    if (place.exit) return;

    place.frontier = place.family->arena.copy(Nodes(met_), held_);
    for (const Node trap : place.frontier) {
        place.letters |= graph_.letter(trap);
        by_letter_[std::countr_zero(graph_.letter(trap))].push_back(trap);
    }
    gates_.clear();
    for (Mask rest = place.letters; rest; rest &= rest - 1) {
        std::vector<Node>& traps = by_letter_[std::countr_zero(rest)];
        const Mask widened = harmless | lowest_letter(rest);
        if (place.is_region()) {
            // The region joins all the traps, and need not be walked again.
            entries_.clear();
            for (const Node trap : traps)
                for (const Node other : graph_.neighbours(trap))
                    if (seen_[other] != reached) entries_.push_back(other);
            const Node opened = flood(entries_, widened, new_stamp(), reached);
            add_gate(place, traps, std::min({least, opened, std::ranges::min(traps)}));
            continue;
        }
        while (!traps.empty()) {
            const uint32_t stamp = new_stamp();
            const Node opened = flood({&traps.back(), 1}, widened, stamp, stamp);
            const auto joined =
                std::ranges::partition(traps, [&](Node trap) { return seen_[trap] != stamp; });
            traps_.assign(joined.begin(), joined.end());
            traps.erase(joined.begin(), joined.end());
            entries_.clear();
            for (const Node trap : traps_)
                for (const Node other : graph_.neighbours(trap)) entries_.push_back(other);
            add_gate(place, traps_, opened);
        }
    }
    std::ranges::sort(gates_, {}, [](const Gate& gate) { return gate.traps[0]; });
    place.gates = place.family->arena.copy(std::span<const Gate>(gates_), held_);
}

// Takes the gate's traps from `traps`, and the nodes beyond it from `entries_`.
void Atlas::add_gate(Place& place, std::vector<Node>& traps, Node opened) {
    std::ranges::sort(traps);
    std::ranges::sort(entries_);
    entries_.erase(std::unique(entries_.begin(), entries_.end()), entries_.end());
    Family& family = *place.family;
    // A player can step back into a region, and the search treats that as a move of its own.
    Place* const beyond = new_place(family, entries_, place.is_region() ? &place : nullptr);
    beyond->underfoot = graph_.letter(traps[0]);
    gates_.push_back({beyond->underfoot, opened, family.arena.copy(Nodes(traps), held_), beyond});
    traps.clear();
}

Place& Atlas::deeper(Place& place, const Place* before, Mask harmful) {
    for (const Place::Deeper* known = place.deeper; known; known = known->next)
        if (known->harmful == harmful) return *known->place;
    reset_stamps_if_worn();
    const uint32_t stamp = new_stamp();
    for (const Place* earlier : {static_cast<const Place*>(&place), before})
        if (earlier)
            for (const Node trap : earlier->frontier) seen_[trap] = stamp;
    entries_.clear();
    for (const Gate& gate : place.gates)
        if (gate.letter & harmful)
            entries_.insert(entries_.end(), gate.beyond->entries.begin(), gate.beyond->entries.end());
    if (flood(entries_, place.family->harmless, stamp, stamp) == kExit) met_.assign(1, kExit);
    place.deeper = keep(place, Place::Deeper{harmful, new_place(*place.family, met_, nullptr), place.deeper});
    return *place.deeper->place;
}

}  // namespace mazeproof::traps
