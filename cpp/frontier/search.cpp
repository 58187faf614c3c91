#include "frontier/search.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace mazeproof::frontier {

PathSearch::PathSearch(Board board, int length, const std::string& guide)
    : board_(std::move(board)),
      length_(length),
      from_start_(board_.distances_from(board_.start)),
      from_door_(board_.distances_from(board_.door)),
      distances_(board_.size(), kFar),
      nodes_(board_.size()) {
    const int shortest = from_door_[board_.start];
    if (length < shortest || (length - shortest) % 2) return;
    trail_.push_back({board_.start});
    board_.open[board_.start] = false;
    for (char move : guide) {
        const std::size_t direction = kMoves.find(move);
        const int cell = trail_.back().cell;
        if (direction == kMoves.npos || cell == board_.door || !board_.open[cell + board_.steps[direction]])
            throw std::invalid_argument("the guide is not a path");
        advance(static_cast<int>(direction));
    }
}

std::optional<std::string> PathSearch::next_path(Stop& stop, std::uint64_t cells) {
    constexpr std::uint64_t kCellsBetweenChecks = 1 << 14;
    const std::uint64_t began = work_;
    for (std::uint64_t checked = work_; !trail_.empty(); ++work_) {
        if (work_ - began >= cells) break;
        if (work_ - checked > kCellsBetweenChecks) {
            if (stop.due()) break;
            checked = work_;
        }
        Frame& frame = trail_.back();
        if (frame.cell == board_.door) {
            if (std::exchange(frame.untried, 0) && moves_left() == 0) {
                std::string moves;
                for (int index = 0; index < length_; ++index) moves += kMoves[trail_[index].taken];
                return moves;
            }
        } else if (!std::exchange(frame.pruned, true)) {
            prune(frame);
        }
        if (frame.untried) {
            advance(best_direction(frame));
        } else {
            board_.open[frame.cell] = true;
            trail_.pop_back();
        }
    }
    return std::nullopt;
}

void PathSearch::advance(int direction) {
    Frame& frame = trail_.back();
    frame.taken = direction;
    frame.untried &= ~(1 << direction);
    const int cell = frame.cell + board_.steps[direction];
    board_.open[cell] = false;
    trail_.push_back({cell});
}

void PathSearch::prune(Frame& frame) {
    const auto keep_within_reach = [&](const std::vector<int>& distances) {
        for (int direction = 0; direction < 4; ++direction) {
            const int cell = frame.cell + board_.steps[direction];
            const bool too_early = cell == board_.door && moves_left() > 1;
            if (!board_.open[cell] || distances[cell] >= moves_left() || too_early)
                frame.untried &= ~(1 << direction);
        }
    };
    keep_within_reach(from_door_);
    // In a corridor, the next branch will find out as much.
    const bool guided = frame.taken >= 0;
    if (std::popcount(static_cast<unsigned>(frame.untried)) + guided < 2) return;
    flood(frame.cell);
    keep_within_reach(distances_);
    if (frame.untried && most_moves(frame.cell) < moves_left()) frame.untried = 0;
}

// Hugging the walls, far from the door, leaves the most room for later (Warnsdorff's rule).
int PathSearch::best_direction(const Frame& frame) const {
    int best = -1;
    std::pair<int, int> least;
    for (int direction = 0; direction < 4; ++direction) {
        if (!(frame.untried >> direction & 1)) continue;
        const int cell = frame.cell + board_.steps[direction];
        const std::pair rank{board_.exits(cell), -from_door_[cell]};
        if (best < 0 || rank < least) best = direction, least = rank;
    }
    return best;
}

// Floods from the door, over the cells that the rest of the path, from `head`, might have time to visit.
void PathSearch::flood(int head) {
    for (int cell : flooded_) distances_[cell] = kFar;
    flooded_.assign(1, board_.door);
    distances_[board_.door] = 0;
    const int moves = moves_left();
    for (std::size_t next = 0; next < flooded_.size(); ++next) {
        const int distance = distances_[flooded_[next]] + 1;
        for (int step : board_.steps) {
            const int cell = flooded_[next] + step;
            if (!board_.open[cell] || distances_[cell] != kFar) continue;
            // By the triangle inequality, it is at least this far from the head.
            if (distance + std::abs(from_start_[cell] - from_start_[head]) > moves) continue;
            distances_[cell] = distance;
            flooded_.push_back(cell);
        }
    }
    work_ += flooded_.size();
}

// Bounds the length of a path from `head` to the door through flooded cells. In each block that it crosses,
// the colours must alternate.
int PathSearch::most_moves(int head) {
    for (int cell : flooded_) nodes_[cell].number = 0;
    int visited = 0, most = 0;
    const auto visit = [&](int cell) {
        ++visited;
        nodes_[cell] = {
            visited, visited, 0, cell == board_.door ? cell : 0, {1 - colour(cell), colour(cell)}};
        stack_.push_back(cell);
    };
    for (visit(head);;) {
        const int cell = stack_.back();
        Node& node = nodes_[cell];
        if (node.direction < 4) {
            const int next = cell + board_.steps[node.direction++];
            if (next != head && distances_[next] == kFar) continue;
            if (nodes_[next].number == 0) visit(next);
            node.low = std::min(node.low, nodes_[next].number);
            continue;
        }
        stack_.pop_back();
        if (stack_.empty()) return most;
        const int entry = stack_.back();
        Node& parent = nodes_[entry];
        if (node.low < parent.number) {
            parent.low = std::min(parent.low, node.low);
            parent.cells[0] += node.cells[0];
            parent.cells[1] += node.cells[1];
            if (node.exit) parent.exit = node.exit;
        } else if (node.exit) {
            const int same = node.cells[colour(entry)], other = node.cells[1 - colour(entry)];
            most += colour(entry) == colour(node.exit) ? 2 * std::min(same, other)
                                                       : 2 * std::min(same + 1, other) - 1;
            parent.exit = entry;
        }
    }
}

}  // namespace mazeproof::frontier
