// A path that changes by flipping faces. A flip takes time in proportion to the face's perimeter.
//
// A *face* is a cycle of edges with no edge inside it: a unit square, or the way round a wall. To *flip* it
// is to toggle all its edges. If the path meets the face in one stretch, the result is again a path:
//
//     S==a==b==D        S==a  b==D
//                  <->     |  |
//        c  d              c==d
//
// The stretches number the path's cells on the face less its links there, so two counts tell what is legal.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "timed/local_search/links.hpp"

namespace mazeproof::timed::local_search {

// Calls `visit` on each dart of the face to the right of `first`.
void around_face(const SearchGrid& grid, int first, auto visit) {
    int dart = first;
    do {
        visit(dart);
        const int cell = grid.head(dart);
        int side = turned(side_of(dart), 1);
        while (!grid.open(cell, side)) side = turned(side, 3);
        dart = dart_of(cell, side);
    } while (dart != first);
}

class Faces {
  public:
    // Legal flips that gain 2 * n moves are in bucket kLevel + n. The first and last take all beyond.
    static constexpr int kLevel = 31;

    Faces(const SearchGrid& grid, const Links& path)
        : grid_(grid), links_(path), face_of_(4 * grid.size(), -1) {
        for (const int cell : grid.floor)
            for (int side = 0; side < 4; ++side)
                if (const int dart = dart_of(cell, side); grid.open(cell, side) && face_of_[dart] < 0)
                    add_face(dart);
        for (int face = 0; face < count(); ++face) classify(face);
    }

    int count() const { return static_cast<int>(faces_.size()); }
    int length() const { return links_.count(); }
    int first_dart(int face) const { return faces_[face].first; }
    int perimeter(int face) const { return faces_[face].perimeter; }

    // A bit for each bucket that is not empty.
    std::uint64_t buckets_in_use() const { return in_use_; }
    const std::vector<int>& bucket(int number) const { return buckets_[number]; }

    int gain(int face) const { return faces_[face].perimeter - 2 * faces_[face].links; }

    void flip(int face) {
        assert(faces_[face].bucket != kIllegal);
        const int first = faces_[face].first;
        around_face(grid_, first, [&](int dart) { tally(cell_of(dart), -1); });
        around_face(grid_, first, [&](int dart) {
            links_.toggle(dart);
            const int change = links_.has(dart) ? 1 : -1;
            faces_[face].links += change;
            faces_[face_of_[grid_.reverse(dart)]].links += change;
        });
        around_face(grid_, first, [&](int dart) { tally(cell_of(dart), 1); });
        around_face(grid_, first, [&](int dart) {
            at_cell(cell_of(dart), [&](int beside) { classify(beside); });
        });
    }

  private:
    static constexpr int kIllegal = -1;

    struct Face {
        int first;  // a dart
        int perimeter = 0;
        int cells = 0, links = 0;  // of the path
        int place = 0;             // in its bucket
        int bucket = kIllegal;
        bool simple = true;  // it passes no cell twice, as holds for every face of a biconnected block
    };

    void at_cell(int cell, auto visit) const {
        for (int side = 0; side < 4; ++side)
            if (const int face = face_of_[dart_of(cell, side)]; face >= 0) visit(face);
    }

    void add_face(int first) {
        Face face{.first = first};
        around_face(grid_, first, [&](int dart) {
            at_cell(cell_of(dart), [&](int beside) { face.simple &= beside != count(); });
            face_of_[dart] = count();
            ++face.perimeter;
            face.cells += !links_.hole(cell_of(dart));
            face.links += links_.has(dart);
        });
        face.simple &= face.perimeter > 2;
        faces_.push_back(face);
    }

    void tally(int cell, int change) {
        if (!links_.hole(cell)) at_cell(cell, [&](int face) { faces_[face].cells += change; });
    }

    void classify(int number) {
        Face& face = faces_[number];
        const bool allowed = face.simple && face.links > 0 && face.cells == face.links + 1;
        const int bucket = allowed ? std::clamp(gain(number) / 2, -kLevel, kLevel) + kLevel : kIllegal;
        if (bucket == face.bucket) return;
        if (face.bucket != kIllegal) {
            std::vector<int>& list = buckets_[face.bucket];
            faces_[list.back()].place = face.place;
            list[face.place] = list.back();
            list.pop_back();
            if (list.empty()) in_use_ ^= std::uint64_t{1} << face.bucket;
        }
        face.bucket = bucket;
        if (bucket == kIllegal) return;
        face.place = static_cast<int>(buckets_[bucket].size());
        buckets_[bucket].push_back(number);
        in_use_ |= std::uint64_t{1} << bucket;
    }

    const SearchGrid& grid_;
    Links links_;
    std::vector<int> face_of_;  // for each dart
    std::vector<Face> faces_;
    std::array<std::vector<int>, 2 * kLevel + 1> buckets_;
    std::uint64_t in_use_ = 0;
};

}  // namespace mazeproof::timed::local_search
