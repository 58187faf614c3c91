// One search for a long path, in small steps, so that it can stop and go on at any time.
//
// It begins with many links but no path: a maximum matching, or a flow rounded. Worms tie up the loose cells,
// and splices join most of the cycles. Kicks join the rest while the penalty for a cycle rises, so the cheap
// joins are made first. From then on there is one path, which kicks and windows lengthen. The one that has
// paid better lately gets more turns, and both try harder the longer the path has not grown.
//
// A *sweep* lists its *sites* in linear time, and each step then works on one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "paths/kicker.hpp"
#include "paths/matching.hpp"
#include "paths/rounding.hpp"
#include "paths/window.hpp"

namespace mazeproof::paths {

class Climb {
  public:
    // Starts from a maximum matching.
    Climb(const Board& board, std::uint64_t seed)
        : board_(board), random_(seed), matching_(std::in_place, board, random_),
          cover_(board, Links(board)) {}

    // Starts from a flow of values from 0 to 1, which also breaks ties from then on.
    Climb(const Board& board, std::uint64_t seed, std::vector<float> flow)
        : board_(board), random_(seed), flow_(std::move(flow)),
          cover_(board, round_flow(board, flow_, random_)) {}

    Climb(const Board& board, std::uint64_t seed, const Links& path)
        : board_(board), random_(seed), cover_(board, path) {}

    Climb(const Climb&) = delete;

    void step() {
        ++own_work_;
        if (matching_) return match();
        if (sites_.empty()) return begin_sweep();
        const int dart = sites_.back(), cell = cell_of(dart);
        sites_.pop_back();
        switch (stage_) {
            case Stage::kTying: return tie(cell);
            case Stage::kSplicing: return join(dart);
            case Stage::kJoining: return kick(dart, cover_.penalty());
            case Stage::kKicks: return kick(dart, std::min(idle_sweeps_, kHighestStake));
            case Stage::kWindows: return solve_window(cell);
        }
    }

    // The length of the path, or 0 while there is none. It can fall while cycles are being joined.
    int length() { return stage_ == Stage::kTying ? 0 : cover_.path_length(); }
    const Links& links() const { return links_; }

    // A count of the steps of all inner loops, scaled to take roughly equal time.
    std::int64_t work() const { return own_work_ + worm_.work() + kicker_.work() + window_.work(); }

    // The work done since the cycles were joined, in sweeps of typical cost.
    double effort() const {
        return stage_ < Stage::kKicks ? 0 : static_cast<double>(work() - work_to_join_) / sweep_work();
    }

    // The share of all the work that was done since the path last grew.
    double staleness() const { return idle_sweeps_ ? 1 - static_cast<double>(work_at_gain_) / work() : 0; }

  private:
    enum class Stage { kTying, kSplicing, kJoining, kKicks, kWindows };

    static constexpr int kHighestPenalty = 200;
    static constexpr int kSitesPerCycle = 10;
    static constexpr int kHighestStake = 40;
    static constexpr int kFewestStates = 3000;
    static constexpr int kMostStates = 48000;
    static constexpr int kStatesPerIdleSweep = 500;
    static constexpr int kSweepWorkPerCell = 10;

    // What one of the two tools has gained and cost. Older sweeps count for less.
    struct Record {
        double gain = 0, work = 0;
    };

    std::int64_t sweep_work() const { return kSweepWorkPerCell * std::ssize(board_.floor); }

    void match() {
        own_work_ += board_.size();
        if (matching_->augment()) return;
        cover_.assign(matching_->links());
        matching_.reset();
    }

    // Near pairs are tied first: each sweep reaches four times as far.
    void tie(int cell) {
        worm_.close(cell, {.reach = 4 << 2 * std::min(tying_sweeps_, 12), .retreat = Worm::kDearestRetreat});
        cover_.forget();
    }

    void join(int dart) {
        if (links_.has(dart) && cover_.cycles() > 0) splice(board_, cover_, dart);
        cover_.keep();
    }

    void kick(int dart, int stake) {
        if (links_.hole(cell_of(dart))) kicker_.kick_hole(cell_of(dart), stake);
        else if (!links_.has(dart)) kicker_.kick(dart, stake);
    }

    void solve_window(int cell) {
        const int idle = std::min(idle_sweeps_, (kMostStates - kFewestStates) / kStatesPerIdleSweep);
        window_.solve(cell, kFewestStates + kStatesPerIdleSweep * idle, flow_);
        if (work() - work_before_ > sweep_work()) sites_.clear();
    }

    void begin_sweep() {
        own_work_ += board_.size() / 4;
        if (stage_ == Stage::kTying) return list_loose_cells();
        if (stage_ <= Stage::kJoining) raise_penalty();
        else choose_tool();
        length_before_ = length();
        work_before_ = work();
        list_free_edges();
    }

    void list_loose_cells() {
        // Worms are not sure to find each other, so there is a start of last resort.
        if (++tying_sweeps_ > board_.thresholds.tying_sweeps)
            cover_.assign(Links(board_, shortest_path(board_)));
        for (const int cell : board_.floor)
            if (links_.loose(cell)) sites_.push_back(dart_of(cell, 0));
        random_.shuffle(sites_);
        if (!sites_.empty()) return;
        stage_ = Stage::kSplicing;
        cover_.rebuild(1);
        for (const int cell : board_.floor)
            for (int side = 0; side < 2; ++side)
                if (links_.has(cell, side)) sites_.push_back(dart_of(cell, side));
    }

    void raise_penalty() {
        const bool last = cover_.cycles() == 0 || cover_.penalty() > kHighestPenalty;
        cover_.rebuild(last ? board_.size() : 2 * cover_.penalty());
        for (const int cell : board_.floor) cover_.dissolve_if_worthless(cell);
        cover_.keep();
        own_work_ += 2 * std::ssize(board_.floor);
        work_to_join_ = work_at_gain_ = work();
        stage_ = last ? Stage::kKicks : Stage::kJoining;
    }

    void choose_tool() {
        for (Record* record : {&kicks_, &windows_}) record->gain *= 0.9, record->work *= 0.9;
        Record& last = stage_ == Stage::kKicks ? kicks_ : windows_;
        last.gain += length() - length_before_;
        last.work += static_cast<double>(work() - work_before_);
        if (length() > length_before_) idle_sweeps_ = 0, work_at_gain_ = work();
        else idle_sweeps_ = std::min(idle_sweeps_ + 1, 1 << 20);
        const bool windows_pay = (windows_.gain + 1) * kicks_.work > (kicks_.gain + 1) * windows_.work;
        stage_ = windows_pay ? Stage::kWindows : Stage::kKicks;
    }

    // The chance in percent that a sweep works on the hole `cell`: high if the flow runs through it.
    int promise(int cell) const {
        if (flow_.empty()) return 33;
        float through = 0;
        for (int side = 0; side < 4; ++side)
            if (board_.open(cell, side)) through += flow_[flow_index(board_, dart_of(cell, side))];
        return 5 + static_cast<int>(50 * through);
    }

    // Lists some of the holes and a few other places, to stir the path. While there are cycles, it lists
    // the edges between strands, and the rest only in proportion.
    void list_free_edges() {
        for (const int cell : board_.floor)
            if (links_.hole(cell)) {
                if (random_.percent(promise(cell))) sites_.push_back(dart_of(cell, 0));
            } else if (links_.free_sides(cell) && random_.one_in(150)) {
                sites_.push_back(dart_of(cell, random_.pick_bit(links_.free_sides(cell))));
            }
        random_.shuffle(sites_);
        if (cover_.cycles() == 0) return;
        sites_.resize(std::min<std::size_t>(sites_.size(), kSitesPerCycle * cover_.cycles()));
        for (const int cell : board_.floor)
            for (int side = 0; side < 2 && !links_.hole(cell); ++side)
                if (const int other = board_.next(cell, side); links_.free_sides(cell) >> side & 1 &&
                    !links_.hole(other) && !cover_.strands().together(cell, other))
                    sites_.push_back(dart_of(cell, side));
        random_.shuffle(sites_);
    }

    const Board& board_;
    Random random_;
    std::optional<Matching> matching_;
    const std::vector<float> flow_;
    Cover cover_;
    const Links& links_ = cover_.links();
    Worm worm_{board_, cover_, random_};
    Kicker kicker_{board_, cover_, worm_, random_};
    Window window_{board_, cover_, random_};

    Stage stage_ = Stage::kTying;
    std::vector<int> sites_;  // darts; where a cell is wanted, any of its four
    int tying_sweeps_ = 0, idle_sweeps_ = 0;
    std::int64_t own_work_ = 0, work_to_join_ = 0, work_at_gain_ = 0;
    int length_before_ = 0;  // this sweep
    std::int64_t work_before_ = 0;
    Record kicks_, windows_;
};

}  // namespace mazeproof::paths
