// Which cells are linked together, and in what order, while links come and go.
//
// A *strand* is a connected set of links: an open one, or a cycle. Each is a splay tree of its cells in
// order, with lazy reversal, so every call takes amortised O(log n), and less near the last call.
// Tested against plain lists of neighbours in tests/strands.cpp.
#pragma once

#include <cassert>
#include <utility>
#include <vector>

namespace mazeproof::timed::local_search {

class Strands {
  public:
    // Cells are numbered from 1 to `cells` - 1, and each begins alone.
    explicit Strands(int cells) : nodes_(cells) { nodes_[kNil].size = 0; }

    int size(int cell) { return splay(cell).size; }
    bool on_cycle(int cell) { return splay(cell).cycle; }

    // The place of `cell` in its strand, from one of the ends. Only `link` and `unlink` change which.
    int rank(int cell) { return nodes_[splay(cell).child[0]].size; }

    bool together(int a, int b) {
        splay(a);
        splay(b);
        return a == b || nodes_[a].parent != kNil;
    }

    // Returns the size of the cycle that the link closes, or 0. Both cells are ends of open strands.
    int link(int a, int b) {
        if (together(a, b)) {
            assert(!nodes_[b].cycle);
            nodes_[b].cycle = true;
            return nodes_[b].size;
        }
        if (nodes_[a].child[1] != kNil) nodes_[a].reversed = true, push(a);
        if (nodes_[b].child[0] != kNil) nodes_[b].reversed = true;
        append(a, b);
        return 0;
    }

    // Returns the size of the cycle that this opens, or 0. Requires: the two are linked.
    int unlink(int a, int b) {
        const int place = rank(b);
        const int gap = place - rank(a);
        Node& root = nodes_[a];
        const int opened = std::exchange(root.cycle, false) ? root.size : 0;
        if (gap != 1 && gap != -1) return opened;  // it is the link from a cycle's last cell to its first
        const int rest = std::exchange(root.child[gap > 0], kNil);
        nodes_[rest].parent = kNil;
        root.size -= nodes_[rest].size;
        if (opened) gap > 0 ? append(last(rest), a) : append(last(a), rest);
        return opened;
    }

  private:
    static constexpr int kNil = 0;

    struct Node {
        int child[2] = {kNil, kNil};
        int parent = kNil;
        int size = 1;
        bool reversed = false;  // the whole subtree is yet to be turned round
        bool cycle = false;     // kept at the root only
    };

    // Requires: `tail` is the last cell of its strand.
    void append(int tail, int root) {
        assert(nodes_[tail].child[1] == kNil && nodes_[tail].parent == kNil && nodes_[root].parent == kNil);
        nodes_[tail].child[1] = root;
        nodes_[tail].size += nodes_[root].size;
        nodes_[root].parent = tail;
    }

    // Returns the last cell under `root`, made the root.
    int last(int root) {
        while (push(root), nodes_[root].child[1] != kNil) root = nodes_[root].child[1];
        splay(root);
        return root;
    }

    void push(int cell) {
        Node& node = nodes_[cell];
        if (!node.reversed) return;
        node.reversed = false;
        std::swap(node.child[0], node.child[1]);
        for (const int child : node.child) nodes_[child].reversed ^= true;
    }

    bool is_right(int cell) const { return nodes_[nodes_[cell].parent].child[1] == cell; }

    void rotate_up(int cell) {
        Node& node = nodes_[cell];
        const int above = node.parent;
        Node& parent = nodes_[above];
        const bool right = is_right(cell);
        if (parent.parent != kNil) nodes_[parent.parent].child[is_right(above)] = cell;
        else node.cycle = std::exchange(parent.cycle, false);
        const int inner = std::exchange(node.child[!right], above);
        parent.child[right] = inner;
        nodes_[inner].parent = above;
        node.parent = std::exchange(parent.parent, cell);
        const int total = parent.size;
        parent.size += nodes_[inner].size - node.size;
        node.size = total;
    }

    // A reversal that waits further up commutes with rotations, so only the nodes in hand are pushed.
    Node& splay(int cell) {
        for (int parent; (parent = nodes_[cell].parent) != kNil; rotate_up(cell)) {
            const int grandparent = nodes_[parent].parent;
            if (grandparent != kNil) push(grandparent);
            push(parent);
            push(cell);
            if (grandparent != kNil) rotate_up(is_right(cell) == is_right(parent) ? parent : cell);
        }
        push(cell);
        return nodes_[cell];
    }

    std::vector<Node> nodes_;
};

}  // namespace mazeproof::timed::local_search
