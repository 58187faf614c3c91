// Lists the worlds that a player wins who knows every letter from the start.
//
// It looks for a walk that survives if all undecided letters are harmless. If there is none, these worlds
// are lost; if the walk survives whatever they are, they are won. Otherwise it decides one letter of the
// walk both ways. Each step takes O(nodes log nodes), and the steps can be exponential in the letters.
#pragma once

#include "common/stop.hpp"
#include "traps/tables.hpp"

namespace mazeproof::traps {

class Clairvoyant {
  public:
    Clairvoyant(const Tables& tables, Situation first);

    bool done() const { return open_.empty(); }

    // Returns up to about `most` more sets of worlds that are won. No two sets share a world.
    std::vector<Knowledge> more_wins(size_t most, Stop& stop);

  private:
    // Returns the traps' letters along a walk that survives, with few undecided steps; nothing if none does.
    std::optional<std::vector<Mask>> hopeful_walk(Knowledge known);

    const Graph& graph_;
    const Node start_;
    const int health_;
    std::vector<Knowledge> open_;
    std::vector<Node> before_;
};

}  // namespace mazeproof::traps
