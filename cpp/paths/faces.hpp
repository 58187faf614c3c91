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

#include <array>
#include <vector>

#include "paths/board.hpp"

namespace mazeproof::paths {

// Calls `visit` on each dart of the face to the right of `first`.
void around_face(const Board& board, int first, auto visit) {
    int dart = first;
    do {
        visit(dart);
        const int cell = board.head(dart);
        int side = turned(side_of(dart), 1);
        while (!board.open(cell, side)) side = turned(side, 3);
        dart = dart_of(cell, side);
    } while (dart != first);
}

class Faces {
  public:
    enum Kind { kShorter, kEqual, kLonger, kIllegal };

    Faces(const Board& board, const Links& path)
        : board_(board), links_(path), face_of_(4 * board.size(), -1) {
        for (const int cell : board.floor)
            for (int side = 0; side < 4; ++side)
                if (board.open(cell, side) && face_of_[dart_of(cell, side)] < 0) add_face(dart_of(cell, side));
        for (int face = 0; face < count(); ++face) classify(face);
    }

    int count() const { return static_cast<int>(faces_.size()); }
    int length() const { return links_.count(); }
    int first_dart(int face) const { return faces_[face].first; }
    int perimeter(int face) const { return faces_[face].perimeter; }

    // The faces whose flip is legal and makes the path shorter, leaves its length, or makes it longer.
    const std::vector<int>& legal(Kind kind) const { return legal_[kind]; }

    int gain(int face) const { return faces_[face].perimeter - 2 * faces_[face].links; }

    // Requires: the flip is legal.
    void flip(int face) {
        const int first = faces_[face].first;
        around_face(board_, first, [&](int dart) { tally(cell_of(dart), -1); });
        around_face(board_, first, [&](int dart) {
            links_.toggle(dart);
            const int change = links_.has(dart) ? 1 : -1;
            faces_[face].links += change;
            faces_[face_of_[board_.reverse(dart)]].links += change;
        });
        around_face(board_, first, [&](int dart) { tally(cell_of(dart), 1); });
        around_face(board_, first, [&](int dart) { at_cell(cell_of(dart), [&](int near) { classify(near); }); });
    }

  private:
    struct Face {
        int first;  // a dart
        int perimeter = 0;
        int cells = 0, links = 0;  // of the path
        int place = 0;             // in the list of its kind
        Kind kind = kIllegal;
        bool simple = true;  // it passes no cell twice, as holds for every face of a biconnected block
    };

    void at_cell(int cell, auto visit) const {
        for (int side = 0; side < 4; ++side)
            if (const int face = face_of_[dart_of(cell, side)]; face >= 0) visit(face);
    }

    void add_face(int first) {
        Face face{.first = first};
        around_face(board_, first, [&](int dart) {
            at_cell(cell_of(dart), [&](int near) { face.simple &= near != count(); });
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
        const Kind kind = !allowed ? kIllegal : gain(number) < 0 ? kShorter : gain(number) ? kLonger : kEqual;
        if (kind == face.kind) return;
        if (face.kind != kIllegal) {
            std::vector<int>& list = legal_[face.kind];
            faces_[list.back()].place = face.place;
            list[face.place] = list.back();
            list.pop_back();
        }
        face.kind = kind;
        if (kind == kIllegal) return;
        face.place = static_cast<int>(legal_[kind].size());
        legal_[kind].push_back(number);
    }

    const Board& board_;
    Links links_;
    std::vector<int> face_of_;  // for each dart
    std::vector<Face> faces_;
    std::array<std::vector<int>, 3> legal_;
};

}  // namespace mazeproof::paths
