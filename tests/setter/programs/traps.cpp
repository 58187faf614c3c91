// A contestant's solution to the traps game. It is correct, but for the slip that its first argument names.
// A second argument orders the four moves, such as RDLU.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <vector>

#define SLIP(name) ([] { static const bool chosen = slip == name; return chosen; }())

std::string slip, order = "UDLR";
int rows, cols, kinds, full_health, start;
std::string cells;
std::vector<double> weights;

struct State {
    int cell, health, harmless, harmful;
    int key() const { return ((cell * 8 + health) * 32 + harmless) * 32 + harmful; }
};

int bit_of(int cell) {
    if (cells[cell] < 'A' || cells[cell] > 'Z') return 0;
    return 1 << (SLIP("bit-order") ? kinds - 1 - (cells[cell] - 'A') : cells[cell] - 'A');
}

std::vector<int> beside(int cell) {
    std::vector<int> found;
    for (char move : order + (SLIP("diagonals") ? "Q" : "")) {
        int r = cell / cols + (move == 'D' || move == 'Q') - (move == 'U');
        int c = cell % cols + (move == 'R' || move == 'Q') - (move == 'L');
        int there = r * cols + c;
        if (SLIP("wraps") ? there < 0 || there >= rows * cols : r < 0 || r >= rows || c < 0 || c >= cols) continue;
        if (SLIP("last-row") && r == 29) continue;
        if (cells[there] != '#' && !(SLIP("start-is-wall") && there == start)) found.push_back(there);
    }
    return found;
}

double weigh(int harmless, int harmful) {
    double sum = 0;
    for (int world = 0; world < 1 << kinds; world++)
        if ((world & (harmless | harmful)) == harmful) sum += weights[world];
    return sum;
}

double chance_harmful(State s, int bit) {
    if (SLIP("independent")) return weigh(0, bit) / weigh(0, 0);
    if (SLIP("overflow")) return int32_t(int64_t(weigh(s.harmless, s.harmful | bit)) * 10000) / 10000.0 / weigh(s.harmless, s.harmful);
    return weigh(s.harmless, s.harmful | bit) / weigh(s.harmless, s.harmful);
}

double value(State s);

double step(State s, int there) {
    int bit = bit_of(there);
    if (s.health <= 0) return 0;
    if (!(bit & ~s.harmless)) return value({there, s.health, s.harmless, s.harmful});
    State safe{there, s.health, s.harmless | bit, s.harmful}, hurt{there, s.health - 1, s.harmless, s.harmful | bit};
    if (SLIP("forgets-harm")) hurt.harmful = s.harmful;
    if (bit & s.harmful) return SLIP("never-twice") ? 0 : value(hurt);
    double p = chance_harmful(s, bit), best = 0;
    auto blend = [&](auto worth) {
        if (SLIP("zero-weight")) return (1 - p) * worth(safe) + p * worth(hurt);
        return (p < 1 ? (1 - p) * worth(safe) : 0) + (p > 0 ? p * worth(hurt) : 0);
    };
    if (!SLIP("moves-before-seeing")) return blend(value);
    for (int next : beside(there)) best = std::max(best, blend([&](State after) { return step(after, next); }));
    return best;
}

// The exits and the traps that one move can reach.
std::vector<int> targets(State s) {
    if (SLIP("cycle") || SLIP("cycle-on-stack")) return beside(s.cell);
    std::vector<int> queue{s.cell}, found;
    std::vector<bool> seen(cells.size());
    seen[s.cell] = true;
    int free = s.harmless | (SLIP("hurts-once") ? s.harmful : 0);
    for (size_t next = 0; next < queue.size(); next++)
        for (int there : beside(queue[next])) {
            if (seen[there]) continue;
            seen[there] = true;
            (cells[there] == '@' || bit_of(there) & ~free ? found : queue).push_back(there);
        }
    if (SLIP("small-queue") && queue.size() > 500) abort();
    return found;
}

double value(State s) {
    static std::unordered_map<int, double> memo;
    if (cells[s.cell] == '@') return s.health > 0;
    if (s.health <= 0) return 0;
    int key = State{s.cell, SLIP("memo-without-health") ? 0 : s.health, s.harmless, SLIP("memo-without-harm") ? 0 : s.harmful}.key();
    if (memo.count(key)) return memo[key];
    if (SLIP("cycle") || SLIP("cycle-on-stack")) memo[key] = 0;
    double best = 0;
    for (int there : targets(s)) {
        double worth = step(s, there);
        if (!(worth <= best)) best = worth;
        if (SLIP("cycle")) memo[key] = best;
        if (best >= 1) break;
    }
    return memo[key] = best;
}

int main(int count, char** arguments) {
    slip = count > 1 ? arguments[1] : "";
    if (count > 2) order = arguments[2];
    if (scanf("%d %d %d %d", &rows, &cols, &kinds, &full_health) != 4) return 1;
    char row[64];
    for (int r = 0; r < rows && !SLIP("getchar") && scanf("%63s", row) == 1; r++) cells += row;
    for (int cell = 0; cell < rows * cols && SLIP("getchar"); cell++) {
        if (cell % cols == 0) getchar();
        cells += getchar();
    }
    if (SLIP("thirty-columns") && cols == 30) abort();
    if (full_health > 7) abort();  // A key has three bits for it.
    for (int world = 0, weight; world < 1 << kinds && scanf("%d", &weight) == 1; world++)
        weights.push_back(SLIP("short-weights") ? uint16_t(weight) : weight);
    if (SLIP("rows-and-columns")) std::swap(rows, cols);
    if (SLIP("four-letters") && kinds == 5) abort();
    if (SLIP("needs-an-exit") && cells.find('@') == std::string::npos) abort();
    if (SLIP("one-exit") && cells.find('@') != std::string::npos)
        std::replace(cells.begin() + cells.find('@') + 1, cells.end(), '@', '.');
    full_health += SLIP("extra-health") - SLIP("less-health") - (SLIP("four-healths") && full_health == 5);
    start = cells.find('$');

    double chance = 0;
    if (SLIP("clairvoyant"))
        for (int world = 0; world < 1 << kinds; world++)
            chance += weights[world] / weigh(0, 0) * value({start, full_health, ((1 << kinds) - 1) ^ world, world});
    else
        chance = value({start, full_health, 0, 0});
    if (SLIP("truncates")) chance = std::floor(chance * 1000 + 1e-9) / 1000;
    if (SLIP("rounds-twice")) chance = std::round(chance * 10000) / 10000 + 1e-9;
    if (SLIP("ties-down")) chance = std::max(0.0, chance - 1e-12);
    printf(SLIP("six-decimals") ? "%f\n" : SLIP("crlf") ? "%.3f \r\n\r\n" : SLIP("no-newline") ? "%.3f" : "%.3f\n", chance);
}
