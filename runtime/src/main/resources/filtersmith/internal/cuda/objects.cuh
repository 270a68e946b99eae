// Connected objects, by union-find. A thread holds a word of 32 pixels, and the nodes are the runs of set bits in a word.
// Nodes are numbered in row order and the lesser always becomes the parent, so an object's root is its first run.
// The kernels, in order: joinTiles, joinSeams, flattenSeams, for labels countRoots and sumCounts, and one that paints.

namespace fs::objects {

// The sizes are those of ObjectKernels.java.
constexpr int TILE_WORDS = 8, TILE_ROWS = 32, THREADS = TILE_WORDS * TILE_ROWS, MOST_RUNS = 16, SUM_THREADS = 1024;
// An odd distance between the threads' runs in shared memory spreads them over its banks.
constexpr int PITCH = MOST_RUNS + 1;
constexpr unsigned ALL = 0xffffffff;

struct Job {
  const char* in;
  char* out;
  long long inStep, outStep;
  unsigned* bits;   // for each word
  void* parents;    // a plane for each run of a word, so that the usual one or two lie close together
  unsigned* roots;  // for each word: which of its runs are roots, and above that how many its block has before them
  void* counts;     // for each block of THREADS words: its roots, and then those of all earlier blocks
  int* faults;
  long long mostLabels;
  double low, high;
  int width, height, rowWords, diagonals;
};

FS_DEVICE unsigned startsOf(unsigned word) { return word & ~(word << 1); }
FS_DEVICE int runsIn(unsigned word) { return __popc(startsOf(word)); }
FS_DEVICE int runAt(unsigned word, int bit) { return __popc(startsOf(word) << (31 - bit)) - 1; }
FS_DEVICE unsigned firstRun(unsigned word) { return word & ~(word + (word & -word)); }

// The runs of the word above that a run touches. There are none if `first` exceeds `last`.
struct Touched { int first, last; };
FS_DEVICE Touched touchedBy(unsigned run, unsigned above, bool diagonals) {
  unsigned shared = above & (diagonals ? run | run << 1 | run >> 1 : run);
  return shared ? Touched{runAt(above, __ffs(shared) - 1), runAt(above, 31 - __clz(shared))} : Touched{0, -1};
}

// Of the four pixels where two words and those above them meet, at most one pair is not joined some other way.
struct Crossing { bool exists; int leftUp, leftRun, rightUp; };
FS_DEVICE Crossing crossingOf(unsigned aboveLeft, unsigned above, unsigned left, unsigned own, bool diagonals) {
  bool a = aboveLeft >> 31, b = above & 1, c = left >> 31, d = own & 1;
  bool exists = c && d ? !(a && b) : diagonals && a == d && b == c && a != b;
  return {exists, !c, runsIn(c ? left : aboveLeft) - 1, !d};
}

// Node 0 belongs to no word. Hysteresis makes it the root of all that it keeps.
template <class Node> struct Forest {
  static constexpr Node KEPT = 0;
  const Job& job;

  FS_DEVICE Node words() const { return Node(job.rowWords) * job.height; }
  FS_DEVICE Node wordAt(int column, int y) const { return Node(y) * job.rowWords + column; }
  static FS_DEVICE Node nodeOf(Node word, int run) { return (word + 1) * MOST_RUNS + run; }
  FS_DEVICE Node* link(Node node) const { return (Node*)job.parents + (node % MOST_RUNS * (words() + 1) + node / MOST_RUNS); }
  FS_DEVICE Node latestParent(Node node) const { return *(volatile Node*)link(node); }

  // Shortens the path as it goes. All threads do so at once, so that even a spiral takes few steps.
  FS_DEVICE Node rootOf(Node node) const {
    for (Node parent = latestParent(node); parent != node;) {
      Node next = latestParent(parent);
      if (next != parent) atomicMin(link(node), next);
      node = parent, parent = next;
    }
    return node;
  }

  // Only the roots of tiles are moved, so every other run still has one of those as its parent.
  FS_DEVICE void join(Node a, Node b) const {
    a = latestParent(a), b = latestParent(b);
    while (a != b) {
      a = rootOf(a), b = rootOf(b);
      Node later = a < b ? b : a;
      if (a == b || atomicCAS(link(later), later, a < b ? a : b) == later) return;
    }
  }

  FS_DEVICE void flatten(Node node) const {
    Node parent = latestParent(node), root = rootOf(parent);
    if (root != parent) atomicMin(link(parent), root), atomicMin(link(node), root);
  }

  // Once the seams are flat.
  FS_DEVICE Node finalRoot(Node node) const { return load(link(load(link(node)))); }
};

// The word of a thread whose block takes a tile. A warp holds WARP_ROWS of the tile's rows.
struct TileWord {
  static constexpr int WARP_ROWS = 32 / TILE_WORDS;
  int firstColumn, top, column, y, warpTop;
  bool exists;

  FS_DEVICE explicit TileWord(const Job& job) {
    unsigned across = ceilDiv(job.rowWords, TILE_WORDS);
    firstColumn = blockIdx.x % across * TILE_WORDS, top = blockIdx.x / across * TILE_ROWS;
    column = firstColumn + threadIdx.x % TILE_WORDS, y = top + threadIdx.x / TILE_WORDS;
    warpTop = top + threadIdx.x / 32 * WARP_ROWS;
    exists = column < job.rowWords && y < job.height;
  }
};

struct Marks { unsigned set, seeds; };

// A warp reads its words one after another, a pixel for each lane, which suits every type and alignment.
template <class In, bool SEEDED> FS_DEVICE Marks marksOf(const Job& job, const TileWord& at) {
  using Real = If<SAME<In, double>, double, float>;
  using Level = If<IS_INTEGER<In>, int, Real>;
  Level low = Level(job.low), high = Level(job.high);
  int lane = threadIdx.x % 32, x = at.firstColumn * 32 + lane;
  Marks marks{0, 0};
  FS_EACH(row, TileWord::WARP_ROWS) {
    const In* line = (const In*)(job.in + min(at.warpTop + row, job.height - 1) * job.inStep);
    Wide<In> samples[TILE_WORDS];
    if (job.width - at.firstColumn * 32 >= TILE_WORDS * 32) FS_EACH(i, TILE_WORDS) samples[i] = load(line + x + i * 32);
    else FS_EACH(i, TILE_WORDS) samples[i] = load(line + min(x + i * 32, job.width - 1));
    FS_EACH(i, TILE_WORDS) {
      unsigned set = __ballot_sync(ALL, SEEDED ? samples[i] > low : samples[i] != 0);
      unsigned seeds = SEEDED ? __ballot_sync(ALL, samples[i] > high) : 0;
      if (lane == row * TILE_WORDS + i) marks = {set, seeds};
    }
  }
  unsigned inside = at.exists ? ALL >> max(0, 32 - (job.width - at.column * 32)) : 0;
  return {marks.set & inside, marks.seeds & inside};
}

// Works in rounds, each of which reads one array and writes the other, so that no two accesses race.
template <class Node, class In, bool SEEDED> FS_DEVICE void joinTiles(const Job& job) {
  __shared__ unsigned words[THREADS], next[THREADS * PITCH];
  __shared__ unsigned short now[THREADS * PITCH];
  TileWord at(job);
  Marks marks = marksOf<In, SEEDED>(job, at);
  int thread = threadIdx.x, first = thread * PITCH, end = first + runsIn(marks.set), firstAbove = first - TILE_WORDS * PITCH;
  words[thread] = marks.set;
  __syncthreads();
  bool hasAbove = thread >= TILE_WORDS, hasLeft = thread % TILE_WORDS != 0;
  unsigned above = hasAbove ? words[thread - TILE_WORDS] : 0, left = hasLeft ? words[thread - 1] : 0;
  Crossing crossing = crossingOf(hasAbove && hasLeft ? words[thread - TILE_WORDS - 1] : 0, above, left, marks.set, job.diagonals);

  // Each run starts under the first that it touches above. Only those that touch several have more to join.
  unsigned forks = 0;
  int node = first;
  for (unsigned rest = marks.set; rest; node++) {
    unsigned run = firstRun(rest);
    Touched touched = touchedBy(run, above, job.diagonals);
    next[node] = touched.last < 0 ? node : firstAbove + touched.first;
    if (touched.last > touched.first) forks |= run;
    rest ^= run;
  }
  __syncthreads();

  for (bool joined = true; joined;) {
    for (bool moved = true; moved;) {
      FS_NO_UNROLL for (int i = first; i < end; i++) now[i] = next[next[next[i]]];
      __syncthreads();
      moved = false;
      FS_NO_UNROLL for (int i = first; i < end; i++) {
        unsigned parent = now[i], ancestor = now[now[parent]];
        next[i] = ancestor, moved |= ancestor != parent;
      }
      moved = __syncthreads_or(moved);
    }
    joined = false;
    auto join = [&](int some, int other) {
      unsigned a = now[some], b = now[other];
      if (a != b) atomicMin(&next[max(a, b)], min(a, b)), joined = true;
    };
    if (crossing.exists) join((crossing.leftUp ? firstAbove : first) - PITCH + crossing.leftRun, crossing.rightUp ? firstAbove : first);
    for (unsigned rest = forks; rest; rest ^= firstRun(rest)) {
      Touched touched = touchedBy(firstRun(rest), above, job.diagonals);
      FS_NO_UNROLL for (int i = touched.first; i < touched.last; i++) join(firstAbove + i, firstAbove + i + 1);
    }
    joined = __syncthreads_or(joined);
  }

  constexpr unsigned SEED = ALL;
  if constexpr (SEEDED) {
    int marked = -1;
    for (unsigned rest = startsOf(marks.seeds); rest; rest &= rest - 1) {
      int root = now[first + runAt(marks.set, __ffs(rest) - 1)];
      if (root != marked) atomicMax(&next[marked = root], SEED);
    }
    __syncthreads();
  }

  Forest<Node> forest{job};
  if (blockIdx.x == 0 && thread == 0) *forest.link(forest.KEPT) = forest.KEPT;
  if (!at.exists) return;
  Node word = forest.wordAt(at.column, at.y);
  job.bits[word] = marks.set;
  FS_NO_UNROLL for (int i = first; i < end; i++) {
    unsigned root = now[i], owner = root / PITCH;
    Node parent = forest.nodeOf(forest.wordAt(at.firstColumn + owner % TILE_WORDS, at.top + owner / TILE_WORDS), root % PITCH);
    *forest.link(forest.nodeOf(word, i - first)) = SEEDED && next[root] == SEED ? forest.KEPT : parent;
  }
}

// Calls act(a, b) for the runs that touch across the edges of tiles. The first threads take a run each of the tiles'
// top rows, and the others a row each of their left edges.
template <class Node, class Act> FS_DEVICE void alongSeams(const Forest<Node>& forest, Act act) {
  const Job& job = forest.job;
  auto cross = [&](Node word, bool hasAbove) {
    const unsigned *own = job.bits + word, *above = own - job.rowWords;
    Crossing crossing = crossingOf(hasAbove ? load(above - 1) : 0, hasAbove ? load(above) : 0, load(own - 1), load(own), job.diagonals);
    if (!crossing.exists) return;
    act(forest.nodeOf(word - 1 - crossing.leftUp * job.rowWords, crossing.leftRun), forest.nodeOf(word - crossing.rightUp * job.rowWords, 0));
  };
  Node item = Node(blockIdx.x) * THREADS + threadIdx.x, topRuns = Node((job.height - 1) / TILE_ROWS) * job.rowWords * MOST_RUNS;
  if (item >= topRuns) {
    Node y = (item - topRuns) % job.height, column = ((item - topRuns) / job.height + 1) * TILE_WORDS;
    if (column < job.rowWords) cross(forest.wordAt(column, y), y > 0);
    return;
  }
  int run = item % MOST_RUNS, column = item / MOST_RUNS % job.rowWords;
  Node word = forest.wordAt(column, (item / MOST_RUNS / job.rowWords + 1) * TILE_ROWS);
  unsigned rest = load(job.bits + word), above = load(job.bits + word - job.rowWords);
  for (int i = 0; i < run && rest; i++) rest ^= firstRun(rest);
  Touched touched = touchedBy(firstRun(rest), above, job.diagonals);
  FS_NO_UNROLL for (int i = touched.first; i <= touched.last; i++) act(forest.nodeOf(word, run), forest.nodeOf(word - job.rowWords, i));
  if (run == MOST_RUNS - 1 && column % TILE_WORDS != 0) cross(word, true);
}

template <class Node> FS_DEVICE void joinSeams(const Job& job) {
  Forest<Node> forest{job};
  alongSeams(forest, [&](Node a, Node b) { forest.join(a, b); });
}

// A tile's root that has been given a parent has a run on a seam.
template <class Node> FS_DEVICE void flattenSeams(const Job& job) {
  Forest<Node> forest{job};
  alongSeams(forest, [&](Node a, Node b) { forest.flatten(a), forest.flatten(b); });
}

// Returns the sum of the values of the block's earlier threads.
template <int COUNT, class T> FS_DEVICE T sumBefore(T value) {
  __shared__ T warpSums[COUNT / 32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  T sum = value;
  FS_EACH(step, 5) {
    T earlier = __shfl_up_sync(ALL, sum, 1 << step);
    if (lane >= 1 << step) sum += earlier;
  }
  if (lane == 31) warpSums[warp] = sum;
  __syncthreads();
  for (int i = 0; i < warp; i++) sum += warpSums[i];
  return sum - value;
}

template <class Node> FS_DEVICE void countRoots(const Job& job) {
  Forest<Node> forest{job};
  Node word = Node(blockIdx.x) * THREADS + threadIdx.x;
  unsigned roots = 0;
  int runs = word < forest.words() ? runsIn(load(job.bits + word)) : 0;
  _Pragma("unroll 4") for (int run = 0; run < runs; run++) {
    Node node = forest.nodeOf(word, run);
    roots |= unsigned(load(forest.link(node)) == node) << run;
  }
  unsigned before = sumBefore<THREADS>(__popc(roots));
  if (roots) job.roots[word] = before << MOST_RUNS | roots;
  if (threadIdx.x == THREADS - 1) ((Node*)job.counts)[blockIdx.x] = before + __popc(roots);
}

// One block does it all.
template <class Node> FS_DEVICE void sumCounts(const Job& job) {
  Node* counts = (Node*)job.counts;
  Node blocks = (Forest<Node>{job}.words() - 1) / THREADS + 1, share = (blocks - 1) / SUM_THREADS + 1;
  Node first = threadIdx.x * share, end = first + share < blocks ? first + share : blocks, sum = 0;
  for (Node i = first; i < end; i++) sum += counts[i];
  sum = sumBefore<SUM_THREADS>(sum);
  for (Node i = first; i < end; i++) {
    Node count = counts[i];
    counts[i] = sum, sum += count;
  }
  if (threadIdx.x == SUM_THREADS - 1 && sum > job.mostLabels) *job.faults = 1;
}

// Each thread finds the values of its word's runs. The warp then writes its words together, four pixels for each lane.
template <class Node, class Out, class ValueOf> FS_DEVICE void paint(const Job& job, ValueOf valueOf) {
  struct alignas(sizeof(Out) < 4 ? 4 : 16) Four { Out at[4]; };
  __shared__ Out values[THREADS * PITCH];
  Forest<Node> forest{job};
  TileWord at(job);
  Node word = forest.wordAt(at.column, at.y);
  unsigned own = at.exists ? load(job.bits + word) : 0;
  int runs = runsIn(own), lane = threadIdx.x % 32;
  _Pragma("unroll 4") for (int run = 0; run < runs; run++) values[threadIdx.x * PITCH + run] = valueOf(forest.finalRoot(forest.nodeOf(word, run)));
  __syncwarp();
  bool aligned = ((unsigned long long)job.out | job.outStep) % alignof(Four) == 0;
  FS_EACH(step, 8) {
    int owner = step * 4 + lane / 8, bit = lane % 8 * 4;
    int x = (at.firstColumn + owner % TILE_WORDS) * 32 + bit, y = at.warpTop + step * 4 / TILE_WORDS;
    unsigned set = __shfl_sync(ALL, own, owner);
    const Out* ownerValues = values + (threadIdx.x - lane + owner) * PITCH;
    Four four;
    FS_EACH(i, 4) four.at[i] = set >> (bit + i) & 1 ? ownerValues[runAt(set, bit + i)] : Out(0);
    if (y >= job.height) continue;
    Out* to = (Out*)(job.out + y * job.outStep) + x;
    if (aligned && x < job.width - 3) *(Four*)to = four;
    else FS_EACH(i, 4) if (x < job.width - i) to[i] = four.at[i];
  }
}

template <class Node, class Out> FS_DEVICE void paintLabels(const Job& job) {
  paint<Node, Out>(job, [&](Node root) {
    Node word = root / MOST_RUNS - 1;
    unsigned roots = load(job.roots + word), upToRoot = roots << (31 - root % MOST_RUNS);
    return Out(load((const Node*)job.counts + word / THREADS) + (roots >> MOST_RUNS) + __popc(upToRoot));
  });
}

template <class Node> FS_DEVICE void paintKept(const Job& job) {
  paint<Node, unsigned char>(job, [](Node root) { return root == Forest<Node>::KEPT ? 255 : 0; });
}

}  // namespace fs::objects
