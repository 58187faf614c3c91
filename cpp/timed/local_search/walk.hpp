// Finds paths of wanted lengths by flipping faces: a random walk that is pulled to each length in turn.
//
// The walk's *log* recovers any of them from the first path. For each length found it holds a dart of every
// face flipped an odd number of times since the last, then minus that length. Flips commute, so no more is
// needed, and a log takes about two numbers for each length.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#include "common/random.hpp"
#include "timed/local_search/faces.hpp"

namespace mazeproof::timed::local_search {

class Walk {
  public:
    // Starts from `path`, and goes for the `targets` in their order. It gives up on one after `patience`
    // flips in a row that bring it no nearer.
    Walk(const SearchGrid& grid, std::uint64_t seed, const Links& path, std::vector<int> targets,
         int patience)
        : faces_(grid, path), random_(seed), targets_(std::move(targets)), patience_(patience),
          wanted_(grid.floor.size()), odd_(faces_.count()) {
        for (const int target : targets_) wanted_.at(target) = true;
        note_length();
    }

    bool finished() const { return next_ == targets_.size(); }
    const std::vector<int>& log() const { return log_; }
    std::int64_t work() const { return work_; }

    void step() {
        ++work_;
        const int target = targets_[next_], distance = std::abs(faces_.length() - target);
        if (distance < nearest_) nearest_ = distance, idle_ = 0;
        if (!wanted_[target] || ++idle_ > patience_ + std::min(nearest_, 1000)) return next_target();
        if (const int face = choose(target); face >= 0) flip(face);
    }

  private:
    static constexpr int kNear = 16;
    static constexpr int kMostMisses = 30;
    static constexpr int kNoise = 40;  // the chance of a flip at random, while the walk gets no nearer
    static constexpr int kBias = 16;   // how strongly such flips prefer small gains
    static constexpr int kAside = 16;  // how far it will step aside for another wanted length

    void next_target() {
        // A walk that is stuck far from one target would be stuck far from the next.
        misses_ = wanted_[targets_[next_]] && nearest_ > kNear ? misses_ + 1 : 0;
        next_ = misses_ > kMostMisses ? targets_.size() : next_ + 1;
        nearest_ = kFar;
    }

    // Returns a legal face, or -1. Choosing the gain first gives a rare one, which may be the only way to
    // another residue, as good a chance as a common one.
    int choose(int target) {
        const int gap = target - faces_.length();
        const bool at_random = idle_ > 1 && random_.percent(kNoise);
        int best = -1, least = kFar;
        for (std::uint64_t rest = faces_.buckets_in_use(); rest; rest &= rest - 1, ++work_) {
            const int face = random_.pick(faces_.bucket(std::countr_zero(rest))), gain = faces_.gain(face);
            if (gain == gap) return face;
            int cost = std::abs(gap - gain);
            if (at_random) cost = random_.below(64 + kBias * std::abs(gain));
            else if (wanted_[faces_.length() + gain] && cost <= std::abs(gap) + kAside) cost -= kFar / 2;
            if (cost < least) best = face, least = cost;
        }
        return best;
    }

    void flip(int face) {
        faces_.flip(face);
        work_ += 2 * faces_.perimeter(face);
        if (odd_[face] == kUnlisted) flipped_.push_back(face);
        odd_[face] = odd_[face] == kOdd ? kEven : kOdd;
        note_length();
    }

    void note_length() {
        if (!wanted_[faces_.length()]) return;
        wanted_[faces_.length()] = false;
        for (const int face : flipped_)
            if (std::exchange(odd_[face], kUnlisted) == kOdd) log_.push_back(faces_.first_dart(face));
        flipped_.clear();
        log_.push_back(-faces_.length());
    }

    enum Parity : std::uint8_t { kUnlisted, kOdd, kEven };

    Faces faces_;
    Random random_;
    const std::vector<int> targets_;
    const int patience_;
    std::vector<bool> wanted_;  // for each length
    std::size_t next_ = 0;      // the target in hand
    int nearest_ = kFar, idle_ = 0, misses_ = 0;
    std::vector<Parity> odd_;   // for each face, how often it was flipped since the last length was logged
    std::vector<int> flipped_;
    std::vector<int> log_;
    std::int64_t work_ = 0;
};

// Returns the path of `length` moves that a walk from `path` found.
inline std::string replay(const SearchGrid& grid, Links path, std::span<const int> log, int length) {
    for (const int entry : log) {
        if (entry == -length) return path.moves();
        if (entry < 0) continue;
        if (cell_of(entry) >= grid.size() || !grid.open(cell_of(entry), side_of(entry))) break;
        around_face(grid, entry, [&](int dart) { path.toggle(dart); });
    }
    throw std::invalid_argument("the log has no path of this length");
}

}  // namespace mazeproof::timed::local_search
