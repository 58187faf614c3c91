// A specialist's counter: the paths between opposite corners of an open square, by length, and nothing else.
// `square_counts SIDE PRIMES` prints a line for each of that many 31-bit primes: the prime, then
// length:count pairs modulo it. SIDE is from 2 to 14, and PRIMES at most 5.
//
// A state is a word of brackets on the side + 1 edges of the frontier, two bits each: 0 for an unused edge,
// 1 and 2 for the left and right end of a piece of path. The start's piece has a right end only. States are
// ranked, so there is no hash table, and are updated in place. Term k of a state's polynomial counts the
// ways that leave out k cells of the corners' colour.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <vector>

using Word = std::uint32_t;

constexpr Word kPrimes[] = {2147483647, 2147483629, 2147483587, 2147483579, 2147483563};

class Counter {
  public:
    explicit Counter(int side)
        : side_(side), edges_(side + 1), terms_((side * side / 2 + 9) / 8 * 8), low_bits_(edges_ / 2 * 2) {
        list_states(0, 1, 0);
        high_ranks_.assign(1 << (2 * edges_ - low_bits_), -1);
        low_ranks_.resize(1 << low_bits_);
        for (int rank = 0; Word state : states_) {
            int& first = high_ranks_[state >> low_bits_];
            if (first < 0) first = rank;
            low_ranks_[state & ((1u << low_bits_) - 1)] = rank++ - first;
        }
        slots_.resize(states_.size());
    }

    void print_counts(Word prime) {
        polynomials_.assign(states_.size() * terms_, 0);
        std::iota(slots_.begin(), slots_.end(), 0);
        polynomial(2u << 2 * side_)[0] = 1;
        int coloured = 0;
        for (int row = 0; row < side_; ++row) {
            if (row > 0) start_row();
            for (int column = 0; column < side_; ++column) {
                const bool counted = (row + column) % 2 == 0;
                coloured += counted;
                pass_cell(2 * (side_ - 1 - column), counted, std::min(terms_, (coloured + 8) / 8 * 8), prime);
            }
        }
        std::printf("%u", prime);
        for (int term = 0; term <= coloured; ++term)
            if (Word count = polynomial(2)[term]) std::printf(" %d:%u", 2 * (coloured - term) - 2, count);
        std::puts("");
    }

  private:
    void list_states(int done, int depth, Word state) {
        if (depth > edges_ - done) return;
        if (done == edges_) return states_.push_back(state);
        list_states(done + 1, depth, state << 2);
        list_states(done + 1, depth + 1, state << 2 | 1);
        if (depth > 0) list_states(done + 1, depth - 1, state << 2 | 2);
    }

    int rank(Word state) const {
        return high_ranks_[state >> low_bits_] + low_ranks_[state & ((1u << low_bits_) - 1)];
    }

    Word* polynomial(Word state) { return &polynomials_[std::size_t(slots_[rank(state)]) * terms_]; }

    // Turns round the bracket that matches `bracket`, looking from the bit `from` in steps of `step`.
    static Word flip_match(Word state, Word bracket, int from, int step) {
        for (int shift = from, depth = 1;; shift += step) {
            const Word found = state >> shift & 3;
            depth += (found == bracket) - (found == 3 - bracket);
            if (depth == 0) return state ^ 3u << shift;
        }
    }

    void pass_cell(int shift, bool counted, int terms, Word prime) {
        const auto add = [prime](Word a, Word b) { return std::min(a + b, a + b - prime); };
        for (Word state : states_) {
            const Word pair = state >> shift & 15;
            if (pair == 0) {  // open a new piece, or leave the cell out
                Word* own = polynomial(state);
                std::memcpy(polynomial(state | 6u << shift), own, 4 * terms);
                if (counted) std::memmove(own + 1, own, 4 * (terms - 1)), own[0] = 0;
            } else if (pair < 3) {  // one piece goes on, to the right or down
                Word* __restrict own = polynomial(state);
                Word* __restrict turned = polynomial(state ^ (pair * 5) << shift);
                for (int i = 0; i < terms; ++i) own[i] = turned[i] = add(own[i], turned[i]);
            }
        }
        for (Word state : states_) {  // two pieces meet
            const Word pair = state >> shift & 15;
            if (pair != 5 && pair != 9 && pair != 10) continue;
            Word joined = state & ~(15u << shift);
            if (pair == 5) joined = flip_match(joined, 1, shift - 2, -2);
            if (pair == 10) joined = flip_match(joined, 2, shift + 4, 2);
            Word* __restrict own = polynomial(state);
            Word* __restrict sum = polynomial(joined);
            for (int i = 0; i < terms; ++i) sum[i] = add(sum[i], own[i]), own[i] = 0;
        }
    }

    // Every state shifts by one edge; those that would leave the map give up their slots.
    void start_row() {
        std::vector<int> moved(slots_.size()), spare;
        for (std::size_t i = 0; i < states_.size(); ++i) {
            if (states_[i] & 3) {
                spare.push_back(slots_[i]);
                std::fill_n(polynomial(states_[i]), terms_, 0);
            } else {
                moved[rank(states_[i] >> 2)] = slots_[i];
            }
        }
        for (std::size_t i = 0, taken = 0; i < states_.size(); ++i)
            if (states_[i] >> 2 * side_) moved[i] = spare[taken++];
        slots_.swap(moved);
    }

    int side_, edges_, terms_, low_bits_;
    std::vector<Word> states_, polynomials_;
    std::vector<int> high_ranks_, low_ranks_, slots_;
};

int main(int count, char** arguments) {
    if (count != 3) return std::fputs("usage: square_counts SIDE PRIMES\n", stderr), 2;
    Counter counter(std::atoi(arguments[1]));
    for (int index = 0; index < std::atoi(arguments[2]); ++index) counter.print_counts(kPrimes[index]);
}
