// A peer for the benchmarks: a first, direct solver for trap mazes with independent chances, in doubles.
// Input: "rows cols k health", the map, then k chances in twentieths. Output: value, states, CPU seconds.
// `traps_search plain` memoises every macro move, as correct judge solutions do. `traps_search pruned` adds
// thresholds, harmful-branch-first order and a table of minimal letter sets for the last health point.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <deque>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>

using namespace std;
using Mask = uint32_t;

int K, H, N;
bool pruned;
vector<int> letter, seen;
vector<vector<int>> adj;
vector<char> is_exit;
vector<double> to_go;
vector<vector<Mask>> minimal;
double chance[26], safe_low[8192], safe_high[8192];
int stamp;

struct Bound {
    double hi;
    bool exact;
};
using Key = pair<uint64_t, uint32_t>;
struct Hash {
    size_t operator()(const Key& k) const {
        return (k.first * 0x9E3779B97F4A7C15ull >> 17) ^ (k.second * 0x85EBCA6Bu);
    }
};
unordered_map<Key, Bound, Hash> memo;

bool has(Mask m, int v) { return letter[v] >= 0 && (m >> letter[v] & 1); }
bool is_free(int v, Mask safe) { return letter[v] < 0 || has(safe, v); }

const vector<uint8_t>& harm_distance(Mask bad) {
    static unordered_map<Mask, vector<uint8_t>> cache;
    auto& d = cache[bad];
    if (!d.empty()) return d;
    d.assign(N, 99);
    deque<int> q;
    for (int v = 0; v < N; v++)
        if (is_exit[v]) d[v] = 0, q.push_back(v);
    while (!q.empty()) {
        int v = q.front(), w = has(bad, v);
        q.pop_front();
        if (d[v] + w > H) continue;
        for (int u : adj[v])
            if (d[v] + w < d[u]) d[u] = d[v] + w, w ? q.push_back(u) : q.push_front(u);
    }
    return d;
}

void prepare() {
    minimal.assign(N, {});
    vector<vector<pair<int, Mask>>> by_size(K + 1);
    for (int v = 0; v < N; v++)
        if (is_exit[v]) by_size[0].push_back({v, 0});
    for (int c = 0; c <= K; c++)
        for (size_t i = 0; i < by_size[c].size(); i++) {
            auto [v, m] = by_size[c][i];
            if (any_of(minimal[v].begin(), minimal[v].end(), [m = m](Mask x) { return !(x & ~m); })) continue;
            minimal[v].push_back(m);
            for (int u : adj[v]) {
                Mask n = m | (letter[u] >= 0 ? 1u << letter[u] : 0);
                by_size[__builtin_popcount(n)].push_back({u, n});
            }
        }
    for (int m = 0; m < 8192; m++) {
        safe_low[m] = safe_high[m] = 1;
        for (int b = 0; b < 13; b++)
            if (m >> b & 1) safe_low[m] *= 1 - chance[b], safe_high[m] *= 1 - chance[b + 13];
    }
    to_go.assign(N, 1e9);
    for (int v = 0; v < N; v++)
        if (is_exit[v]) to_go[v] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int v = 0; v < N; v++)
            for (int u : adj[v]) {
                double w = letter[u] < 0 || letter[u] == letter[v] ? 0.001 : -log(1 - chance[letter[u]]);
                if (to_go[u] + w < to_go[v] - 1e-12) to_go[v] = to_go[u] + w, changed = true;
            }
    }
}

double last_point(int v, Mask safe, Mask bad) {
    double best = 0;
    auto scan = [&](int u) {
        for (Mask m : minimal[u])
            if (!(m & bad)) m &= ~safe, best = max(best, safe_low[m & 8191] * safe_high[m >> 13]);
    };
    if (is_free(v, safe))
        scan(v);
    else
        for (int u : adj[v]) scan(u);
    return best;
}

// The exact value where it exceeds `need`, else an upper bound that does not.
double value(int v, Mask safe, Mask bad, int hp, double need) {
    if (hp <= 0) return 0;
    if (!pruned)
        need = -1;
    else if (need >= 1)
        return 1;
    else if (harm_distance(bad)[v] >= hp)
        return 0;
    else if (hp == 1)
        return last_point(v, safe, bad);
    vector<int> moves;
    int place = v;
    bool on_harm = !is_free(v, safe);
    if (on_harm)
        moves = adj[v];
    else {
        static vector<int> q;
        q.assign(1, v), seen[v] = ++stamp;
        for (size_t i = 0; i < q.size(); i++) {
            int a = q[i];
            if (is_exit[a]) return 1;
            place = min(place, a);
            for (int u : adj[a])
                if (seen[u] != stamp) seen[u] = stamp, (is_free(u, safe) ? q : moves).push_back(u);
        }
    }
    Key key{uint64_t(safe) << 32 | bad, place * 64 + hp};
    double cap = 1, best = need, upper = 0;
    if (auto it = memo.find(key); it != memo.end()) {
        cap = it->second.hi;
        if (it->second.exact || cap <= need) return cap;
    }
    auto order = [&](int u) {
        return to_go[u] + (letter[u] < 0 ? 0 : has(bad, u) ? 2 : -log(1 - chance[letter[u]]));
    };
    if (pruned) sort(moves.begin(), moves.end(), [&](int a, int b) { return order(a) < order(b); });
    for (int u : moves) {
        double r;
        if (is_free(u, safe) || has(bad, u))
            r = value(u, safe, bad, hp - has(bad, u), best);
        else {
            double p = chance[letter[u]], need_harm = pruned ? (best - (1 - p)) / p : -1;
            Mask bit = 1u << letter[u];
            double harm = value(u, safe, bad | bit, hp - 1, need_harm);
            if (harm <= need_harm)
                r = min(best, 1 - p + p * harm);
            else {
                double need_safe = pruned ? (best - p * harm) / (1 - p) : -1;
                double fine = value(u, safe | bit, bad, hp, need_safe);
                r = (1 - p) * fine + p * harm;
                if (fine <= need_safe) r = min(r, best);
                if (!on_harm) cap = min(cap, fine);
            }
        }
        upper = max(upper, r), best = max(best, r);
        if (pruned && cap <= best) break;
    }
    bool exact = best > need || need < 0;
    double result = exact ? max(best, 0.0) : cap <= need ? cap : upper;
    memo[key] = {result, exact};
    return result;
}

int main(int, char** argv) {
    pruned = string(argv[1]) == "pruned";
    int rows, cols, start = 0;
    cin >> rows >> cols >> K >> H;
    string g;
    for (int r = 0; r < rows; r++) {
        string s;
        cin >> s;
        g += s;
    }
    for (int i = 0; i < K; i++) cin >> chance[i], chance[i] /= 20;
    auto around = [&](int a) {
        vector<int> out;
        for (int b : {a % cols ? a - 1 : -1, (a + 1) % cols ? a + 1 : -1, a - cols, a + cols})
            if (b >= 0 && b < rows * cols && g[b] != '#') out.push_back(b);
        return out;
    };
    vector<int> id(g.size(), -1);
    for (int i = 0; i < rows * cols; i++) {
        if (g[i] == '#' || id[i] >= 0) continue;
        id[i] = N++, letter.push_back(isupper(g[i]) ? g[i] - 'A' : -1), is_exit.push_back(0);
        for (vector<int> q(!isupper(g[i]), i); !q.empty();) {
            int a = q.back();
            q.pop_back();
            if (g[a] == '@') is_exit.back() = 1;
            if (g[a] == '$') start = N - 1;
            for (int b : around(a))
                if (!isupper(g[b]) && id[b] < 0) id[b] = N - 1, q.push_back(b);
        }
    }
    adj.resize(N), seen.assign(N, 0);
    for (int a = 0; a < rows * cols; a++)
        if (id[a] >= 0)
            for (int b : around(a))
                if (id[b] != id[a]) adj[id[a]].push_back(id[b]);
    for (auto& a : adj) sort(a.begin(), a.end()), a.erase(unique(a.begin(), a.end()), a.end());
    if (pruned) prepare();
    double result = value(start, 0, 0, H, -1);
    printf("%.12f %zu %.6f\n", result, memo.size(), double(clock()) / CLOCKS_PER_SEC);
}
