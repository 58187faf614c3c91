// Local search by kicks. A *kick* forces one free edge into use and repairs the damage:
//
//  1. each end of the edge that was full gives up a link, which leaves two cells loose;
//  2. a worm brings those together, and may fill holes on its way;
//  3. links bulge into the pairs of holes beside them;
//  4. new cycles are spliced into their neighbours.
//
//     bulge   .  .       a==b        splice   a==b       a  b
//                   ->   |  |                       ->   |  |
//             c==d       c  d                 c==d       c  d
//
// The result is kept unless the score fell. A kick takes a few microseconds, whatever the size of the map.
#pragma once

#include <cstdint>
#include <vector>

#include "paths/worm.hpp"

namespace mazeproof::paths {

class Kicker {
  public:
    Kicker(const Board& board, Cover& cover, Random& random)
        : board_(board), cover_(cover), links_(cover.links()), random_(random), worm_(board, cover, random) {}

    // Kicks at the free edge `dart`, and keeps the result if it loses `tolerance` or less.
    void kick(int dart, int tolerance) {
        const int least = cover_.score() - tolerance;
        // Two cycles are as many as one kick is likely to join up.
        const int fewest = links_.count() - tolerance - std::min(cover_.cycles(), 2) * cover_.penalty();
        bool good = false;
        for (int depth = 0; !good && dart >= 0 && depth < TUNE(DEPTH, 3) && force(dart); ++depth) {
            bulge();
            if (links_.count() < fewest) break;
            splice_cycles();
            good = cover_.score() >= least;
            if (!good) dart = exit_of_cycle();
        }
        work_ += 4 + TUNE(CW, 2) * static_cast<std::int64_t>(cover_.changes().size());
        if (!good) return cover_.undo();
        for (std::size_t i = 0, count = cover_.changes().size(); i < count && cover_.cycles() > 0; ++i)
            dissolve_if_worthless(cell_of(cover_.changes()[i]));
        cover_.keep();
    }

    // Splices the strand of the link `dart` to a strand beside it, if one of the two is a cycle.
    bool splice(int dart) {
        const int cell = cell_of(dart), side = side_of(dart);
        for (const int across : {turned(side, 1), turned(side, 3)})
            if (const int other = board_.next(cell, across);
                links_.has(other, side) && !cover_.strands().together(cell, other)) {
                flip_square(dart, across);
                return true;
            }
        return false;
    }

    void dissolve_if_worthless(int cell) {
        Strands& strands = cover_.strands();
        if (strands.on_cycle(cell) && strands.size(cell) <= cover_.penalty()) cover_.dissolve(cell);
    }

    Worm& worm() { return worm_; }
    std::int64_t work() const { return work_ + worm_.work(); }

  private:
    bool force(int dart) {
        int ends[2] = {cell_of(dart), board_.head(dart)};
        for (int& end : ends)
            if (links_.full(end)) {
                const int link = dart_of(end, random_.pick_bit(links_.sides(end)));
                cover_.toggle(link);
                end = board_.head(link);
            }
        cover_.toggle(dart);

        // Each doubling of the reach is half as likely, so all scales get a like share of the time.
        Worm::Rules rules{TUNE(REACH, 64), 1 + random_.below(TUNE(RET, 30)), board_.forward(dart)};
        while (rules.reach < board_.size() && random_.below(100) < TUNE(DOUBLE, 45)) rules.reach *= 2;
        int& cell = ends[random_.below(2)];
        while (links_.loose(cell) && random_.below(100) < TUNE(FEED, 50) && worm_.feed(cell, rules)) {}
        rules.reach *= TUNE(CLOSE, 3);
        return worm_.close(cell, rules);
    }

    void flip_square(int dart, int across) {
        const int cell = cell_of(dart);
        cover_.toggle(dart);
        cover_.toggle(dart_of(cell, across));
        cover_.toggle(dart_of(board_.head(dart), across));
        cover_.toggle(dart_of(board_.next(cell, across), side_of(dart)));
    }

    // The list of changes grows on the way, so bulges go on until they fill a whole empty room.
    void bulge() {
        for (std::size_t i = 0; i < cover_.changes().size(); ++i) {
            const int dart = cover_.changes()[i], cell = cell_of(dart), side = side_of(dart);
            for (const int across : {turned(side, 1), turned(side, 3)})
                if (const int other = board_.next(cell, across);
                    links_.has(dart) && board_.open(other, side) && links_.hole(other) &&
                    links_.hole(board_.next(other, side)))
                    flip_square(dart, across);
        }
    }

    // A new cycle has a new link, and the search for a splice starts there.
    void splice_cycles() {
        int allowance = TUNE(SCAN, 200);
        for (std::size_t i = 0; i < cover_.changes().size() && cover_.cycles() > 0 && allowance > 0; ++i) {
            const int first = cover_.changes()[i];
            if (!links_.has(first) || !cover_.strands().on_cycle(cell_of(first))) continue;
            int dart = first;
            for (int step = 0; step < TUNE(SCAN1, 40) && !splice(dart); ++step, --allowance, ++work_)
                if ((dart = links_.follow(dart)) == first) break;
        }
    }

    // Returns a free edge that leaves a cycle near the changes, or -1.
    int exit_of_cycle() {
        for (int attempt = 0; attempt < 8; ++attempt) {
            int dart = random_.pick(cover_.changes());
            if (!links_.has(dart) || !cover_.strands().on_cycle(cell_of(dart))) continue;
            for (int step = 0; step < 40; ++step, ++work_, dart = links_.follow(dart))
                if (const int cell = board_.head(dart); links_.free_sides(cell)) {
                    const int exit = dart_of(cell, random_.pick_bit(links_.free_sides(cell)));
                    if (!cover_.strands().together(cell, board_.head(exit)) && random_.one_in(2)) return exit;
                }
        }
        return -1;
    }

    const Board& board_;
    Cover& cover_;
    const Links& links_;
    Random& random_;
    Worm worm_;
    std::int64_t work_ = 0;
};

}  // namespace mazeproof::paths
