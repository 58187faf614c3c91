// One search for a long path, in small steps, so that it can stop and go on at any time.
//
// It begins with many links but no path: a maximum matching, or a flow rounded. Worms tie up the loose cells,
// and splices join most of the cycles. Kicks join the rest while the penalty for a cycle rises, so the cheap
// joins are made first. From then on there is one path, and kicks and windows take turns to lengthen it.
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
        : board_(board), random_(seed), matching_(std::in_place, board, random_), cover_(board, Links(board)) {}

    // Starts from a flow of values from 0 to 1, which also breaks ties from then on.
    Climb(const Board& board, std::uint64_t seed, std::vector<float> flow)
        : board_(board), random_(seed), flow_(std::move(flow)),
          cover_(board, round_flow(board, flow_, random_)) {}

    Climb(const Board& board, std::uint64_t seed, const Links& path)
        : board_(board), random_(seed), cover_(board, path) {}

    Climb(const Climb&) = delete;

    void step() {
        ++steps_;
        if (matching_) return match();
        if (sites_.empty()) return begin_sweep();
        const int site = sites_.back();
        sites_.pop_back();
        if (stage_ == Stage::kTying) tie(site);
        else if (stage_ == Stage::kSplicing) splice(site);
        else if (links_.has(site)) return;
        else if (stage_ == Stage::kWindows) window_.solve(cell_of(site), flow_);
        else kicker_.kick(site, tolerance());
    }

    // The length of the path, or 0 while there is none.
    int length() { return stage_ == Stage::kTying ? 0 : cover_.path_length(); }
    const Links& links() const { return links_; }
    bool polishing() const { return stage_ >= Stage::kKicks; }

    // A count of steps of the inner loops, each of roughly equal time.
    std::int64_t work() const { return steps_ + kicker_.work() + window_.work(); }

  private:
    enum class Stage { kTying, kSplicing, kJoining, kKicks, kWindows };

    int tolerance() {
        int t = 0;
        if (stage_ == Stage::kKicks) while (random_.below(1000) < TUNE(HEAT, 0)) t += 2;
        return t;
    }

    void match() {
        steps_ += board_.size();
        if (matching_->augment()) return;
        cover_.assign(matching_->links());
        matching_.reset();
    }

    void begin_sweep() {
        ++sweeps_;
        steps_ += board_.size() / 8;
#ifdef TRACE
        TRACE;
#endif
        if (stage_ == Stage::kTying) {
            for (const int cell : board_.floor)
                if (links_.loose(cell)) sites_.push_back(cell);
            if (sweeps_ > 16) {  // Worms can fail to find each other, though it is very rare.
                cover_.assign(Links(board_, shortest_path(board_)));
                sites_.clear();
            }
            if (sites_.empty()) {
                cover_.rebuild(TUNE(P0, 2));
                sites_ = board_.floor;
                stage_ = Stage::kSplicing;
                sweeps_ = 0;
            }
        } else {
            if (stage_ == Stage::kSplicing) stage_ = Stage::kJoining;
            if (stage_ == Stage::kJoining) {
                if (sweeps_ % TUNE(PER, 3) == 0 || cover_.cycles() == 0) raise_penalty();
            } else {
                stage_ = kicker_.work() * TUNE(WSHARE, 100) > window_.work() * 100 ? Stage::kWindows : Stage::kKicks;
            }
            list_free_edges();
        }
        random_.shuffle(sites_);
        if (stage_ == Stage::kWindows) sites_.resize((sites_.size() + 15) / 16);
    }

    void raise_penalty() {
        const bool last = cover_.cycles() == 0 || cover_.penalty() > TUNE(PMAX, 200);
        cover_.rebuild(last ? board_.size() : 2 * cover_.penalty());
        for (const int cell : board_.floor) kicker_.dissolve_if_worthless(cell);
        cover_.keep();
        if (last) stage_ = Stage::kKicks;
    }

    void list_free_edges() {
        for (const int cell : board_.floor)
            for (unsigned sides = links_.free_sides(cell); sides; sides &= sides - 1) {
                const int dart = dart_of(cell, std::countr_zero(sides)), other = board_.head(dart);
                const bool bridge = stage_ == Stage::kJoining && side_of(dart) < 2 && !links_.hole(other);
                if (links_.hole(cell) ? !links_.hole(other)
                                      : (bridge && !cover_.strands().together(cell, other)) || random_.below(1000) < TUNE(ANY, 10))
                    sites_.push_back(dart);
            }
    }

    // Near pairs are tied first: each sweep reaches four times as far.
    void tie(int cell) {
        kicker_.worm().close(cell, {.reach = 4 << 2 * std::min(sweeps_, 12), .retreat = TUNE(TIERET, 20)});
        cover_.forget();
    }

    void splice(int cell) {
        for (int side = 0; side < 2; ++side)
            if (links_.has(cell, side) && cover_.cycles() > 0) kicker_.splice(dart_of(cell, side));
        cover_.keep();
    }

    const Board& board_;
    Random random_;
    std::optional<Matching> matching_;
    const std::vector<float> flow_;
    Cover cover_;
    const Links& links_ = cover_.links();
    Kicker kicker_{board_, cover_, random_};
    Window window_{board_, cover_, random_};
    Stage stage_ = Stage::kTying;
    std::vector<int> sites_;  // the cells or darts that this sweep has yet to work on
    int sweeps_ = 0;
    std::int64_t steps_ = 0;
};

}  // namespace mazeproof::paths
