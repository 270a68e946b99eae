// Accumulators with bins. What a thread adds to one bin in a row is a run, which stays in registers. Runs go into a
// table in the block's shared memory, and that goes into the pending cells, which are settled into the tally at the end.

namespace fs {

// Shared memory adds only 32 bits at once, so longer numbers carry by themselves.
template <class T> FS_DEVICE void joinShared(T* total, T value) {
  if constexpr (SAME<T, Cell>) atomicMax(total, value);
  else if constexpr (SAME<T, double> || SAME<T, int>) atomicAdd(total, value);
  else {
    Huge wide = value;
    unsigned carry = 0;
    FS_EACH(i, sizeof(T) / 4) {
      unsigned addend = unsigned((i < 2 ? wide.low : wide.high) >> i % 2 * 32) + carry;
      carry = addend < carry;
      if (i == 0 || addend != 0) carry += atomicAdd((unsigned*)total + i, addend) + addend < addend;
    }
  }
}

// Returns a pending cell, and clears it.
FS_DEVICE Cell take(Cell* pending) {
  Cell cell = __ldcg(pending);
  if (cell != 0) *pending = 0;
  return cell;
}

// What the bins of one accumulator have in common. A bin's second cell lies a `plane` after its first.
struct BinCells {
  Cell* pending;
  int plane;
  unsigned width;
  Position position;
};

// Each of these makes a Run of a value, joins one to its bin's pending cells, and settles those.
template <int BITS, bool COUNTS> struct WholeSums : BinCells {
  using Run = Whole<BITS + BLOCK_BITS>;

  template <class V> FS_DEVICE Run lift(V value, int, Spot) const { return Run(value); }
  FS_DEVICE void joinPending(int key, Run run) const {
    Huge wide = run;
    Cell old = atomicAdd(pending + key, wide.low);
    // No grid has so many blocks that their ints overflow a long.
    if constexpr (!COUNTS && !SAME<Run, int>) {
      Cell wraps = (Huge((long long)old) + wide).wraps();
      if (wraps != 0) atomicAdd(pending + plane + key, wraps);
    }
  }
  FS_DEVICE void settle(int key, Cell* cells) const {
    Cell sum = take(pending + key);
    if constexpr (!COUNTS) cells[plane + key] = SAME<Run, int> ? 0 : take(pending + plane + key);
    cells[key] = sum;
  }
};

struct FloatingSums : BinCells {
  using Run = double;

  FS_DEVICE double lift(double value, int, Spot) const { return value; }
  FS_DEVICE void joinPending(int key, double run) const { atomicAdd((double*)pending + key, run); }
  FS_DEVICE void settle(int key, Cell* cells) const { cells[key] = take(pending + key); }
};

// A key of 32 bits shares its cell with the pixel's number, if the grid has fewer than 2^32.
template <class V, bool GREATER> struct PackedExtremes : BinCells {
  using Run = Cell;
  using Ordered = Order<V, GREATER>;

  FS_DEVICE Cell lift(V value, int, Spot spot) const {
    return Ordered::skips(value) ? 0 : Cell(Ordered::keyOf(value)) << 32 | ~(spot.y * width + spot.x);
  }
  FS_DEVICE void joinPending(int key, Cell run) const { atomicMax(pending + key, run); }
  FS_DEVICE void settle(int key, Cell* cells) const {
    Cell cell = take(pending + key);
    unsigned pixel = ~unsigned(cell);
    cells[key] = Ordered::cellOf(cell >> 32);
    cells[plane + key] = cell == 0 ? ~Cell(0) : ~invertedPlace(position.x + pixel % width, position.y + pixel / width);
  }
};

// No atomic operation holds a longer key and a place, so the kernel runs twice. The first round finds the keys.
template <class V, bool GREATER> struct ExtremeKeys : BinCells {
  using Run = Cell;
  using Ordered = Order<V, GREATER>;

  FS_DEVICE Cell lift(V value, int, Spot) const { return Ordered::skips(value) ? 0 : Ordered::keyOf(value); }
  FS_DEVICE void joinPending(int key, Cell run) const { atomicMax(pending + key, run); }
  FS_DEVICE void settle(int key, Cell* cells) const {
    Cell best = take(pending + key), place = take(pending + plane + key);
    cells[key] = Ordered::cellOf(best), cells[plane + key] = ~place;
  }
};

template <class V, bool GREATER> struct ExtremePlaces : BinCells {
  using Run = Cell;
  using Ordered = Order<V, GREATER>;

  FS_DEVICE Cell lift(V value, int key, Spot spot) const {
    bool isBest = !Ordered::skips(value) && Ordered::keyOf(value) == load(pending + key);
    return isBest ? invertedPlace(position.x + spot.x, position.y + spot.y) : 0;
  }
  FS_DEVICE void joinPending(int key, Cell run) const { atomicMax(pending + plane + key, run); }
};

template <class T> FS_DEVICE bool isEmpty(T run) { return run == 0; }
FS_DEVICE bool isEmpty(Huge run) { return (run.low | run.high) == 0; }

// The table starts at OFFSET in shared memory. If it has a slot for every bin of every channel, lanes use different
// COPIES, which lie in different banks. Otherwise it is TAGGED: a slot belongs to the first bin that claims it, and
// others go straight to their pending cells.
template <class Op, int CHANNELS, int THREADS, int SLOTS, int COPIES, bool TAGGED, int OFFSET> struct Binned : Accumulator {
  using Run = typename Op::Run;
  // Adding an int to a slot costs less than finding that it continues a run.
  static constexpr bool RUNS = TAGGED || !SAME<Run, int>;
  static constexpr int BYTES = ceilDiv(SLOTS * (COPIES * sizeof(Run) + TAGGED * sizeof(int)), 16) * 16;
  Op op;
  Cell* cells;
  int bins, runBins[CHANNELS];
  Run runs[CHANNELS] = {};

  FS_DEVICE Binned(const Tally& tally, TallyPart part, const Picture& grid, Position position)
      : op{{tally.pending + part.start, CHANNELS * part.bins, unsigned(grid.width), position}}, cells(tally.cells + part.start), bins(part.bins) {
    FS_EACH(c, CHANNELS) runBins[c] = -1;
  }

  static FS_DEVICE Run* slots() { return (Run*)(tallyMemory + OFFSET); }
  // Each is one more than the key of the slot's bin.
  static FS_DEVICE int* tags() { return (int*)(slots() + SLOTS * COPIES); }

  FS_DEVICE void clear() {
    for (int i = threadInBlock(); i < BYTES / 16; i += THREADS) ((uint4*)slots())[i] = {0, 0, 0, 0};
  }

  FS_DEVICE void spill(int channel, int bin, Run run) const {
    if constexpr (TAGGED) {
      int key = channel * bins + bin, slot = unsigned(bin * CHANNELS + channel) % SLOTS;
      int owner = atomicCAS(tags() + slot, 0, key + 1);
      if (owner == 0 || owner == key + 1) joinShared(slots() + slot, run);
      else op.joinPending(key, run);
    } else {
      joinShared(slots() + (channel * (SLOTS / CHANNELS) + bin) * COPIES + threadIdx.x % COPIES, run);
    }
  }

  template <class V> FS_DEVICE void add(Spot spot, int bin, V value) {
    int c = spot.channel;
    Run run = op.lift(value, c * bins + bin, spot);
    if constexpr (!RUNS) return spill(c, bin, run);
    if (bin != runBins[c]) {
      if (!isEmpty(runs[c])) spill(c, runBins[c], runs[c]);
      runBins[c] = bin, runs[c] = Run{};
    }
    runs[c] = join(runs[c], run);
  }
  struct Adder {
    Binned& binned;
    Spot spot;
    template <class V> FS_DEVICE void add(int bin, V value) { binned.add(spot, bin, plain(value)); }
    FS_DEVICE void add(int bin) { binned.add(spot, bin, 1); }
  };
  FS_DEVICE Adder at(Spot spot) { return {*this, spot}; }

  // Within a large object all lanes end in one bin, and would wait for each other.
  FS_DEVICE void endThread() {
    if constexpr (RUNS) FS_EACH(c, CHANNELS) {
      int first = __ffs(__ballot_sync(ALL_LANES, !isEmpty(runs[c]))) - 1;
      if (first < 0) continue;
      bool joins = runBins[c] == __shfl_sync(ALL_LANES, runBins[c], first);
      Run joined = joinLanes(joins ? runs[c] : Run{});
      if (!isEmpty(runs[c]) && (!joins || threadIdx.x % 32 == first)) spill(c, runBins[c], joins ? joined : runs[c]);
    }
  }

  FS_DEVICE void endBlock(unsigned, unsigned) {
    FS_NO_UNROLL for (unsigned slot = threadInBlock(); slot < SLOTS; slot += THREADS) {
      Run total = {};
      FS_EACH(copy, COPIES) total = join(total, slots()[slot * COPIES + (copy + slot) % COPIES]);
      int key = TAGGED ? tags()[slot] - 1 : slot / (SLOTS / CHANNELS) * bins + slot % (SLOTS / CHANNELS);
      // A thread that faulted early has not cleared its slots.
      if (!isEmpty(total) && unsigned(key) < op.plane) op.joinPending(key, total);
    }
  }

  FS_DEVICE void settle(unsigned first, unsigned stride) const {
    FS_NO_UNROLL for (unsigned key = first; key < op.plane; key += stride) op.settle(key, cells);
  }
};

// For bins so few that the last block settles them.
template <class Plain, int THREADS> struct Settled : Plain {
  using Plain::Plain;
  FS_DEVICE void gather(unsigned) { this->settle(threadInBlock(), THREADS); }
};

// The kernel that settles any others.
template <class... All> FS_DEVICE void settleBins(const All&... all) {
  (all.settle(blockIdx.x * blockDim.x + threadIdx.x, gridDim.x * blockDim.x), ...);
}

}  // namespace fs
