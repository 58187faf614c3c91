// The best chance in a trap maze, from the rules alone. It is C++ only so that millions of mazes can be run.
//
// A player's knowledge is the set of worlds that agree with all that has been seen. The player walks over
// cells that are harmless in all of them, and then tries every step onto any other cell.
#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

using Worlds = std::bitset<512>;
using Mass = std::array<uint64_t, 6>;  // digits of 63 bits, the highest first

Mass plus(Mass a, const Mass& b) {
    uint64_t carry = 0;
    for (int i = 5; i >= 0; --i) {
        a[i] += b[i] + carry;
        carry = a[i] >> 63;
        a[i] -= carry << 63;
    }
    return a;
}

struct Oracle {
    struct Knowledge {
        Worlds possible;
        Mass mass{};
        std::bitset<128> risky;                      // the marks that are harmful in some possible world
        std::array<std::array<Knowledge*, 2>, 128> after{};  // by mark: if it is harmless, and if harmful
        std::vector<int> best;                       // by health and cell: a place in `masses`, or -1
    };

    std::string cells;  // with walls all around
    int width, full_health;
    std::vector<Mass> weights;
    std::array<Worlds, 128> harmful_in;  // by mark
    std::unordered_map<Worlds, Knowledge> knowledge;
    std::vector<Mass> masses;

    Knowledge* knowing(const Worlds& possible) {
        Knowledge& known = knowledge[possible];
        if (known.best.empty()) {
            known.possible = possible;
            known.best.assign(cells.size() * (full_health + 1), -1);
            for (size_t world = 0; world < weights.size(); ++world)
                if (possible[world]) known.mass = plus(known.mass, weights[world]);
            for (char mark = 'A'; mark <= 'Z'; ++mark) known.risky[mark] = (possible & harmful_in[mark]).any();
        }
        return &known;
    }

    // Returns the weight of the worlds won by stepping onto `cell`, and then playing best.
    Mass step(int cell, int health, Knowledge& known) {
        const Worlds& harmful = harmful_in[cells[cell]];
        auto& after = known.after[cells[cell]];
        if (!after[0]) after = {knowing(known.possible & ~harmful), knowing(known.possible & harmful)};
        return plus(best(cell, health, *after[0]), best(cell, health - 1, *after[1]));
    }

    // Returns the weight of the worlds won by best play from `cell`.
    Mass best(int cell, int health, Knowledge& known) {
        if (health == 0 || known.mass == Mass{}) return {};
        int* const memo = &known.best[health * cells.size()];
        if (memo[cell] >= 0) return masses[memo[cell]];
        std::vector<int> walked{cell}, tries;
        std::vector<bool> seen(cells.size());
        seen[cell] = !known.risky[cells[cell]];
        Mass most{};
        for (size_t i = 0; i < walked.size(); ++i) {
            if (cells[walked[i]] == '@') most = known.mass;
            for (const int next : {walked[i] - 1, walked[i] + 1, walked[i] - width, walked[i] + width}) {
                if (cells[next] == '#' || seen[next]) continue;
                seen[next] = true;
                (known.risky[cells[next]] ? tries : walked).push_back(next);
            }
        }
        for (const int next : tries)
            if (most < known.mass) most = std::max(most, step(next, health, known));
        if (known.risky[cells[cell]]) walked.resize(1);  // From the others, this cell is not free to cross.
        for (const int same : walked) memo[same] = static_cast<int>(masses.size());
        masses.push_back(most);
        return most;
    }
};

}  // namespace

// Writes to `won` the weight of the worlds won by a player who first steps onto the cell `first`.
// A world is the set of its harmful letters, with bit 0 for A.
extern "C" void weight_won(const char* cells, int width, int first, int health, int count, const uint32_t* worlds,
                           const Mass* weights, Mass* won) {
    Oracle oracle{cells, width, health, {weights, weights + count}, {}, {}, {}};
    Worlds all;
    for (int world = 0; world < count; ++world) {
        all[world] = true;
        for (int letter = 0; letter < 26; ++letter)
            oracle.harmful_in['A' + letter][world] = worlds[world] >> letter & 1;
    }
    *won = oracle.step(first, health, *oracle.knowing(all));
}
