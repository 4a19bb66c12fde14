// Native baseline for the frontier engine: one thread, 64-bit counts, even sides.
// Sweeps half the board towards a seam and joins it to its own half turn.
// The method is in docs/frontier.md.
//
//   g++ -O2 -march=native -std=c++20 frontier.cpp -o frontier
//   ./frontier ROWS COLS closed|open
//
// Prints closed tours undirected and open tours directed; statistics on stderr.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <string>
#include <vector>
using std::vector;
using u32 = uint32_t;
using u64 = uint64_t;
using u128 = unsigned __int128;

// A profile holds 2 bits of degree a slot; a pairing 5 bits of mate a slot.
constexpr int SLOTS = 25;
static int degree(u64 profile, int slot) { return profile >> 2 * slot & 3; }
static int mate(u128 pairing, int slot) { return pairing >> 5 * slot & 31; }
static u128 withMate(u128 pairing, int slot, int value) {
  return (pairing & ~((u128)31 << 5 * slot)) | (u128)value << 5 * slot;
}

struct __attribute__((packed)) State { u128 pairing; u32 count; };
// States grouped into one block a profile, profiles ascending.
struct Table { vector<u64> profiles; vector<u32> starts{0}; vector<State> states; };

struct Step {
  int cell;            // the cell to retire, or -1 to offer the one edge `others` names
  vector<int> others;  // its neighbours that are still on the frontier
  vector<int> least;   // the degree each of them must have after this step
  vector<int> settled; // seam cells that this step finishes in both halves
};

static int rows, cols, hub;  // hub: the extra vertex that closes an open tour
static bool open;
static vector<Step> steps;
static vector<int> slotOf, seam;
static u64 transitions, peakStates;
static double joinSeconds;
static double now() { return clock() / (double)CLOCKS_PER_SEC; }
static int turned(int cell) { return cell == hub ? hub : hub - 1 - cell; }
static int colour(int cell) { return (cell / cols + cell % cols) & 1; }
// An even board's open tour has one end of each colour; the profile records which it has.
static u64 endBit(int shade) { return 1ull << (62 + shade); }
[[noreturn]] static void fail(const char* why) { fprintf(stderr, "%s\n", why), exit(2); }

static void orderSteps() {
  int last = rows / 2 - 2, near = (last + 1) * cols, far = near + cols;
  auto retire = [&](int r, int c) {
    Step step{r * cols + c};
    for (auto [dr, dc] : {std::pair{1, 2}, {1, -2}, {2, 1}, {2, -1}})
      if (c + dc >= 0 && c + dc < cols) step.others.push_back((r + dr) * cols + c + dc);
    if (open) step.others.push_back(hub);
    steps.push_back(step);
  };
  // Out on the even columns and back on the odd: one cell in for each cell out.
  for (int r = 0; r <= last; r++) {
    if (r == last && open) for (int c = 0; c < cols; c++) steps.push_back({-1, {near + c, hub}});
    for (int c = 0; c < cols; c += 2) retire(r, c);
    if (r == last) {
      // Half the edges inside the seam, those that finish an outer cell first.
      vector<Step> edges;
      for (int c = 0; c + 2 < cols; c++)
        edges.push_back({-1, 2 * c + 2 < cols ? vector{near + c, far + c + 2} : vector{far + c, near + c + 2}});
      auto depth = [&](const Step& edge) {
        int c = edge.others[colour(edge.others[0]) != colour(near)] % cols;
        return std::min(c, cols - 1 - c);
      };
      std::stable_sort(edges.begin(), edges.end(), [&](auto& a, auto& b) { return depth(a) < depth(b); });
      steps.insert(steps.end(), edges.begin(), edges.end());
    }
    for (int c = cols - 1; c > 0; c -= 2) retire(r, c);
  }
  for (int cell = near; cell < far + cols; cell++) seam.push_back(cell);
  if (open) seam.push_back(hub);
}

static void annotateSteps() {
  vector<int> left(hub + 1), least(hub + 1), done(hub + 1);
  for (auto& step : steps) {
    for (int cell : step.others) left[cell]++;
    if (step.cell >= 0) least[step.cell] = 2 - step.others.size();
  }
  slotOf.assign(hub + 1, -1);
  u32 used = 0;
  auto place = [&](int cell) { if (slotOf[cell] < 0) used |= 1u << (slotOf[cell] = __builtin_ctz(~used)); };
  for (auto& step : steps) {
    if (step.cell >= 0) place(step.cell);
    for (int cell : step.others) place(cell), step.least.push_back(least[cell] - --left[cell]);
    if (used >> SLOTS) fail("frontier too wide");
    if (step.cell >= 0) used &= ~(1u << slotOf[step.cell]);
    for (int cell : seam)
      if (cell != hub && !left[cell] && !left[turned(cell)] && !done[cell]++) step.settled.push_back(cell);
  }
}

struct Move { u64 profile; u32 source; int8_t a, b; };  // ties slots a and b; a < 0: no edge

static vector<Move> movesFrom(const Table& table, const Step& step) {
  vector<Move> moves;
  auto& others = step.others;
  int own = step.cell < 0 ? -1 : slotOf[step.cell];
  for (u32 source = 0; source < table.profiles.size(); source++) {
    auto offer = [&](int a, int b) {
      u64 next = table.profiles[source];
      if (open && a >= 0 && (a == slotOf[hub] || b == slotOf[hub])) {
        u64 bit = endBit(colour(own < 0 ? others[0] : step.cell));
        if (next & bit) return;
        next |= bit;
      }
      for (int slot : {a, b}) if (slot >= 0 && slot != own) next += 1ull << 2 * slot;
      for (size_t i = 0; i < others.size(); i++)
        if (int d = degree(next, slotOf[others[i]]); d > 2 || d < step.least[i]) return;
      moves.push_back({own < 0 ? next : next & ~(3ull << 2 * own), source, (int8_t)a, (int8_t)b});
    };
    int missing = own < 0 ? 0 : 2 - degree(table.profiles[source], own);
    if (missing == 0) offer(-1, -1);
    if (own < 0) offer(slotOf[others[0]], slotOf[others[1]]);
    for (size_t i = 0; i < others.size(); i++) {
      if (missing == 1) offer(own, slotOf[others[i]]);
      if (missing == 2) for (size_t j = 0; j < i; j++) offer(slotOf[others[i]], slotOf[others[j]]);
    }
  }
  std::sort(moves.begin(), moves.end(), [](auto& x, auto& y) { return x.profile < y.profile; });
  return moves;
}

// Builds each block of the next table from the few blocks that lead to it, and
// files it under the degrees of the cells that the step settles.
static std::map<u64, Table> advance(Table from, const Step& step) {
  vector<Move> moves = movesFrom(from, step);
  u64 settledMask = 0;
  for (int cell : step.settled) settledMask |= 3ull << 2 * slotOf[cell];
  std::map<u64, Table> parts;
  static vector<u32> index;
  for (size_t first = 0, last; first < moves.size(); first = last) {
    Table& to = parts[moves[first].profile & settledMask];
    size_t incoming = 0, base = to.states.size();
    for (last = first; last < moves.size() && moves[last].profile == moves[first].profile; last++)
      incoming += from.starts[moves[last].source + 1] - from.starts[moves[last].source];
    int bits = 65 - __builtin_clzll(incoming);
    index.assign(1u << bits, 0);
    transitions += incoming;
    for (size_t m = first; m < last; m++) {
      auto [_, source, a, b] = moves[m];
      u64 profile = from.profiles[source];
      for (u32 s = from.starts[source]; s < from.starts[source + 1]; s++) {
        u128 pairing = from.states[s].pairing;
        if (a >= 0) {
          int x = degree(profile, a) ? mate(pairing, a) : a, y = degree(profile, b) ? mate(pairing, b) : b;
          if (x == b) continue;  // would close a short cycle
          pairing = withMate(withMate(withMate(withMate(pairing, a, 0), b, 0), x, y), y, x);
        }
        u32 at = ((u64)pairing ^ (u64)(pairing >> 64) * 0xff51afd7ed558ccd) * 0x9e3779b97f4a7c15 >> (64 - bits);
        while (index[at] && to.states[base + index[at] - 1].pairing != pairing) at = (at + 1) & ((1u << bits) - 1);
        if (!index[at]) to.states.push_back({pairing, 0}), index[at] = to.states.size() - base;
        if ((to.states[base + index[at] - 1].count += from.states[s].count) < from.states[s].count) fail("overflow");
      }
    }
    if (to.states.size() > base) to.profiles.push_back(moves[first].profile), to.starts.push_back(to.states.size());
    peakStates = std::max<u64>(peakStates, to.states.size());
  }
  return parts;
}

// Pairings of k path ends are ranked in mixed radix, end 0's mate first.
struct Ranked { u32 rank; u64 count; };
static u32 pairings[19];
static vector<int> contraction[15];  // [k][(j - 1) * pairings[k] + rank]

static u32 rankOf(const int* mates, u32 ends) {
  u32 rank = 0;
  while (ends) {
    int a = __builtin_ctz(ends), b = mates[a];
    ends &= ends - 1;
    rank = rank * __builtin_popcount(ends) + __builtin_popcount(ends & ((1u << b) - 1));
    ends &= ~(1u << b);
  }
  return rank;
}

// The rank left when ends 0 and j are tied together; -1 if that closes a cycle.
static int contract(int k, u32 rank, int j) {
  int mates[18];
  for (u32 ends = (1u << k) - 1, n = k; n; n -= 2) {
    int a = __builtin_ctz(ends);
    u32 rest = ends &= ends - 1;
    for (u32 skip = rank / pairings[n - 2]; skip; skip--) rest &= rest - 1;
    int b = __builtin_ctz(rest);
    mates[a] = b, mates[b] = a, ends &= ~(1u << b), rank %= pairings[n - 2];
  }
  if (mates[0] == j) return -1;
  mates[mates[0]] = mates[j], mates[mates[j]] = mates[0];
  return rankOf(mates, (1u << k) - 2 - (1u << j));
}

// Weighted number of (lower, upper) pairs that make one cycle. `upper` is sorted,
// so each run that shares its first path is tied into `lower` once.
static u64 joinBlocks(int k, const vector<Ranked>& lower, const Ranked* upper, const Ranked* end, u32 base) {
  if (k == 2) return lower[0].count * upper->count;
  static vector<u64> sums[19];
  static vector<Ranked> reduced[19];
  auto& sum = sums[k];
  auto& next = reduced[k];
  sum.resize(pairings[k - 2]);
  u64 total = 0;
  while (upper < end) {
    u32 digit = (upper->rank - base) / pairings[k - 2], start = base + digit * pairings[k - 2];
    const Ranked* stop = upper;
    while (stop < end && stop->rank < start + pairings[k - 2]) stop++;
    next.clear();
    for (auto [rank, count] : lower) {
      int to = k <= 14 ? contraction[k][digit * pairings[k] + rank] : contract(k, rank, digit + 1);
      if (to < 0) continue;
      if (!sum[to]) next.push_back({(u32)to, 0});
      sum[to] += count;
    }
    for (auto& entry : next) entry.count = sum[entry.rank], sum[entry.rank] = 0;
    if (!next.empty()) total += joinBlocks(k - 2, next, upper, stop, start);
    upper = stop;
  }
  return total;
}

static void rankBlock(const Table& table, size_t block, const vector<int>& slots, vector<Ranked>& out) {
  int position[SLOTS], mates[18], k = slots.size();
  for (int i = 0; i < k; i++) position[slots[i]] = i;
  out.clear();
  for (u32 s = table.starts[block]; s < table.starts[block + 1]; s++) {
    for (int i = 0; i < k; i++) mates[i] = position[mate(table.states[s].pairing, slots[i])];
    out.push_back({rankOf(mates, (1u << k) - 1), table.states[s].count});
  }
}

// The degrees that the turned half must bring for `cells` to reach 2.
static u64 complement(u64 profile, const vector<int>& cells) {
  u64 wanted = 0;
  for (int cell : cells) wanted |= (u64)(2 - degree(profile, slotOf[cell])) << 2 * slotOf[turned(cell)];
  return wanted;
}

static u64 join(const Table& lower, const Table& upper) {
  double start = now();
  u64 total = 0;
  vector<Ranked> below, above;
  for (size_t block = 0; block < lower.profiles.size(); block++) {
    u64 profile = lower.profiles[block], wanted = complement(profile, seam);
    if (open) wanted |= ~profile & (endBit(0) | endBit(1));
    auto match = std::lower_bound(upper.profiles.begin(), upper.profiles.end(), wanted);
    if (match == upper.profiles.end() || *match != wanted) continue;
    vector<int> lowerEnds, upperEnds;
    for (int cell : seam)
      if (degree(profile, slotOf[cell]) == 1) lowerEnds.push_back(slotOf[cell]), upperEnds.push_back(slotOf[turned(cell)]);
    rankBlock(lower, block, lowerEnds, below);
    rankBlock(upper, match - upper.profiles.begin(), upperEnds, above);
    if (above.size() > below.size()) above.swap(below);
    std::sort(above.begin(), above.end(), [](auto& x, auto& y) { return x.rank < y.rank; });
    total += joinBlocks(lowerEnds.size(), below, above.data(), above.data() + above.size(), 0);
  }
  joinSeconds += now() - start;
  return total;
}

// Tours made of a state of `lower` and the half turn of a state of `upper`.
static u64 countPair(Table lower, Table upper, size_t step) {
  if (step == steps.size()) return join(lower, upper);
  auto lowerParts = advance(std::move(lower), steps[step]), upperParts = advance(std::move(upper), steps[step]);
  u64 total = 0;
  for (auto& [degrees, part] : lowerParts)
    if (auto match = upperParts.find(complement(degrees, steps[step].settled)); match != upperParts.end())
      total += countPair(std::move(part), std::move(match->second), step + 1);
  return total;
}

// The same with one table on both sides: each pair of parts is met once and doubled.
static u64 countSelf(Table table, size_t step) {
  if (step == steps.size()) return join(table, table);
  auto parts = advance(std::move(table), steps[step]);
  u64 total = 0;
  for (auto& [degrees, part] : parts) {
    u64 wanted = complement(degrees, steps[step].settled);
    if (wanted == degrees) total += countSelf(std::move(part), step + 1);
    else if (wanted > degrees && parts.count(wanted)) total += 2 * countPair(std::move(part), std::move(parts[wanted]), step + 1);
  }
  return total;
}

int main(int argc, char** argv) {
  if (argc != 4) fail("usage: frontier ROWS COLS closed|open");
  rows = atoi(argv[1]), cols = atoi(argv[2]), hub = rows * cols, open = argv[3] == std::string("open");
  if (rows % 2 || cols % 2 || rows < 6 || cols < 6 || hub > 64) fail("needs even sides of 6 or more, and 64 cells at most");
  orderSteps();
  annotateSteps();
  pairings[0] = 1;
  for (int k = 2; k <= 18; k += 2) pairings[k] = pairings[k - 2] * (k - 1);
  for (int k = 4; k <= 14 && k <= 2 * cols; k += 2)
    for (int j = 1; j < k; j++)
      for (u32 rank = 0; rank < pairings[k]; rank++) contraction[k].push_back(contract(k, rank, j));
  u64 cycles = countSelf({{0}, {0, 1}, {{0, 1}}}, 0);
  fprintf(stderr, "%lu transitions, largest table %lu states, %.1f s of which join %.1f s\n", transitions, peakStates, now(), joinSeconds);
  printf("%lu\n", open ? 2 * cycles : cycles);
}
