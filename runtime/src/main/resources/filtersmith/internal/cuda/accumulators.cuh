// Accumulators without bins. A thread adds a patch of pixels in the narrowest registers that hold it, and joins that to
// its total. Each block leaves its totals in memory, and the last one to finish joins them in a fixed order.

namespace fs {

extern __shared__ __align__(16) char tallyMemory[];

// TallyKernels.java fills these in. All but `cells` is 0 before a measurement, which leaves it so.
struct Tally {
  Cell* cells;
  Cell* pending;   // bins under way, each where `cells` will have it
  Cell* partials;  // two cells for each block and each channel of an accumulator without bins
  unsigned* arrivals;
};
struct TallyPart { int start, bins; };

FS_DEVICE unsigned threadInBlock() { return threadIdx.y * blockDim.x + threadIdx.x; }

// A sample. Its `index` counts the pixels of its patch in row order, and x and y count in the grid.
struct Spot { int index, x, y, channel; };

// What one sample adds has a magnitude below 2^BITS.
template <int BITS, bool COUNTS> struct WholeSum {
  using Kept = Whole<BITS + BLOCK_BITS>;
  using Total = Huge;
  Whole<BITS + PATCH_BITS> patch = 0;

  template <class V> FS_DEVICE void add(V value, int) { patch = patch + decltype(patch)(value); }
  template <int COLUMNS> FS_DEVICE Kept kept(int, int) const { return Kept(patch); }
  static FS_DEVICE void store(Huge total, Cell* cell, int plane) {
    cell[0] = total.low;
    if (!COUNTS) cell[plane] = total.wraps();
  }
};

struct FloatingSum {
  using Kept = double;
  using Total = double;
  double patch = -0.0;  // which the compiler need not add

  FS_DEVICE void add(double value, int) { patch += value; }
  template <int COLUMNS> FS_DEVICE double kept(int, int) const { return patch; }
  static FS_DEVICE void store(double total, Cell* cell, int) { cell[0] = __double_as_longlong(total); }
};

template <class V, bool GREATER, bool BACKWARDS> struct AnyExtreme {
  using Ordered = Order<V, GREATER>;
  using Kept = Best<typename Ordered::Key>;
  using Total = Kept;
  typename Ordered::Key rising = Ordered::FLIP;
  int found = -1;

  // In a patch that is walked BACKWARDS, the last of equal values has the first place, and the first needs no case.
  FS_DEVICE void add(V value, int index) {
    auto key = Ordered::rising(value);
    bool wins = (GREATER ? key >= rising : key <= rising) & (BACKWARDS || key != rising || unsigned(index) < unsigned(found));
    if (wins & !Ordered::skips(value)) rising = key, found = index;
  }
  template <int COLUMNS> FS_DEVICE Kept kept(int x, int y) const {
    return {rising ^ Ordered::FLIP, found < 0 ? 0 : invertedPlace(x + unsigned(found) % COLUMNS, y + unsigned(found) / COLUMNS)};
  }
  static FS_DEVICE void store(Total total, Cell* cell, int plane) {
    cell[0] = Ordered::cellOf(total.key), cell[plane] = ~total.invertedPlace;
  }
};

// For whole numbers that leave room for the index in their int or float, so that one comparison does all.
template <class V, bool GREATER> struct NarrowExtreme : AnyExtreme<V, GREATER, true> {
  using Any = AnyExtreme<V, GREATER, true>;
  static constexpr int INDEXES = 1 << PATCH_BITS, FLIP = GREATER ? INDEXES - 1 : 0;
  static constexpr V NONE = GREATER ? NOWHERE : ~NOWHERE;
  V packed = NONE;
  FS_DEVICE void add(V value, int index) {
    if constexpr (SAME<V, int>) packed = extreme<GREATER, false>(packed, value * INDEXES + (index ^ FLIP));
    else packed = GREATER ? fmaxf(packed, fmaf(value, INDEXES, index ^ FLIP)) : fminf(packed, fmaf(value, INDEXES, index));
  }
  template <int COLUMNS> FS_DEVICE typename Any::Kept kept(int x, int y) const {
    Any any;
    if (packed != NONE) any.add(int(packed) >> PATCH_BITS, int(packed) & INDEXES - 1 ^ FLIP);
    return any.template kept<COLUMNS>(x, y);
  }
};

// For floats that come backwards. The instruction skips NaN and puts -0 below +0, so they need no keys.
template <bool GREATER> struct FloatExtreme : AnyExtreme<float, GREATER, true> {
  using Any = AnyExtreme<float, GREATER, true>;
  float best = floatOfBits(GREATER ? 0xff800000 : 0x7f800000);
  int at = -1;

  FS_DEVICE void add(float value, int index) {
    if constexpr (GREATER) asm("max.f32 %0, %0, %1;" : "+f"(best) : "f"(value));
    else asm("min.f32 %0, %0, %1;" : "+f"(best) : "f"(value));
    if (__float_as_int(best) == __float_as_int(value)) at = index;
  }
  template <int COLUMNS> FS_DEVICE typename Any::Kept kept(int x, int y) const {
    Any any;
    if (at >= 0) any.add(best, at);
    return any.template kept<COLUMNS>(x, y);
  }
};

// The accumulators of a kernel all have these steps, and do those that concern them.
struct Accumulator {
  FS_DEVICE void clear() {}
  template <int COLUMNS> FS_DEVICE void endPatch(int, int) {}
  FS_DEVICE void endThread() {}
  FS_DEVICE void endBlock(unsigned, unsigned) {}
  FS_DEVICE void gather(unsigned) {}
  FS_DEVICE void finish() {}
};

// For a round of the kernel that is meant for others.
struct Ignored : Accumulator {
  FS_DEVICE Ignored(const Tally&, TallyPart, const Picture&, Position) {}
  template <class... Operands> FS_DEVICE void add(Operands...) {}
  FS_DEVICE Ignored at(Spot) { return *this; }
};

// For a sample that may only fill up a thread's pixels, and belongs to another thread or to none.
template <class Adder> struct IfOwn {
  Adder adder;
  bool own;
  template <class... Operands> FS_DEVICE void add(Operands... operands) { if (own) adder.add(operands...); }
};
template <class Adder> FS_DEVICE IfOwn<Adder> ifOwn(bool own, Adder adder) { return {adder, own}; }

// FIRST counts the channels of those before it. Each channel has two cells for each warp, from OFFSET in shared memory.
template <class Op, int CHANNELS, int THREADS, int FIRST, int OFFSET> struct Single : Accumulator {
  using Total = typename Op::Total;
  static constexpr int WARPS = THREADS / 32, BYTES = CHANNELS * WARPS * 2 * sizeof(Cell);
  const Tally& tally;
  TallyPart part;
  Position position;
  Op patches[CHANNELS];
  typename Op::Kept kept[CHANNELS] = {};

  FS_DEVICE Single(const Tally& tally, TallyPart part, const Picture&, Position position) : tally(tally), part(part), position(position) {}

  struct Adder {
    Op& patch;
    int index;
    template <class V> FS_DEVICE void add(V value) { patch.add(plain(value), index); }
    FS_DEVICE void add() { patch.add(1, index); }
  };
  FS_DEVICE Adder at(Spot spot) { return {patches[spot.channel], spot.index}; }

  template <int COLUMNS> FS_DEVICE void endPatch(int x, int y) {
    FS_EACH(c, CHANNELS) kept[c] = join(kept[c], patches[c].template kept<COLUMNS>(position.x + x, position.y + y)), patches[c] = Op();
  }

  static FS_DEVICE Total& ofWarp(int channel, int warp) { return ((Total*)(tallyMemory + OFFSET))[channel * WARPS + warp]; }
  static FS_DEVICE void publish(int channel, Total total) {
    total = joinLanes(total);
    if (threadInBlock() % 32 == 0) ofWarp(channel, threadInBlock() / 32) = total;
  }
  // Different warps join different channels.
  template <class Use> static FS_DEVICE void joinWarps(Use use) {
    unsigned lane = threadInBlock() % 32;
    FS_NO_UNROLL for (unsigned c = (threadInBlock() / 32 - FIRST) % WARPS; c < CHANNELS; c += WARPS) {
      Total total = joinLanes(lane < WARPS ? ofWarp(c, lane) : Total{});
      if (lane == 0) use(c, total);
    }
  }
  FS_DEVICE ulonglong2* partial(int channel, unsigned block, unsigned blocks) const {
    return (ulonglong2*)tally.partials + Cell(FIRST + channel) * blocks + block;
  }
  union Partial {
    ulonglong2 cells;
    Total total;
  };

  FS_DEVICE void endThread() { FS_EACH(c, CHANNELS) publish(c, Total(kept[c])); }
  FS_DEVICE void endBlock(unsigned block, unsigned blocks) {
    joinWarps([&](int c, Total total) {
      Partial own = {};
      own.total = total;
      *partial(c, block, blocks) = own.cells;
    });
  }
  // Loads are in flight together: channels start at different warps, and small blocks, which are many, take several.
  static constexpr int STAGGER = 5 * 32, AT_ONCE = THREADS <= 256 ? 8 : 1;
  FS_DEVICE void gather(unsigned blocks) {
    FS_NO_UNROLL for (int c = 0; c < CHANNELS; c++) {
      Total total = {};
      FS_NO_UNROLL for (unsigned first = (threadInBlock() - (FIRST + c) * STAGGER) % THREADS; first < blocks; first += AT_ONCE * THREADS) {
        ulonglong2* own = partial(c, first, blocks);
        Partial loaded[AT_ONCE] = {};
        FS_EACH(i, AT_ONCE) if (first + i * THREADS < blocks) loaded[i].cells = __ldcg(own + i * THREADS);
        FS_EACH(i, AT_ONCE) {
          if (first + i * THREADS < blocks) own[i * THREADS] = {0, 0};
          total = join(total, loaded[i].total);
        }
      }
      publish(c, total);
    }
  }
  FS_DEVICE void finish() {
    joinWarps([&](int c, Total total) { Op::store(total, tally.cells + part.start + c, CHANNELS); });
  }
};

template <class... All> FS_DEVICE void clearTally(All&... all) {
  (all.clear(), ...);
  __syncthreads();
}

// Calls measure(spot, row, pixel) for a patch's samples, from the last pixel to the first. The code is repeated for those
// of UNROLLED_ROWS: all, one or none. With none, accumulators of several channels lie in local memory.
template <int COLUMNS, int ROWS, int CHANNELS, int UNROLLED_ROWS, class Measure> FS_DEVICE void forEachSpot(int x, int y, Measure measure) {
  static_assert(COLUMNS * ROWS <= 1 << PATCH_BITS);
#pragma unroll(UNROLLED_ROWS > 0 ? UNROLLED_ROWS : 1)
  for (int row = ROWS - 1; row >= 0; row--) {
#pragma unroll(UNROLLED_ROWS > 0 ? COLUMNS * CHANNELS : 1)
    for (unsigned i = 0; i < COLUMNS * CHANNELS; i++) {
      int pixel = COLUMNS - 1 - i / CHANNELS;
      measure(Spot{row * COLUMNS + pixel, x + pixel, y + row, int(i % CHANNELS)}, row, pixel);
    }
  }
}

// The patch's first pixel is at x and y.
template <int COLUMNS, class... All> FS_DEVICE void endPatch(int x, int y, All&... all) { (all.template endPatch<COLUMNS>(x, y), ...); }

// The whole block must call this. With FINISHES, the last block to arrive writes the tally.
template <bool FINISHES, class... All> FS_DEVICE void endTally(const Tally& tally, All&... all) {
  unsigned blocks = gridDim.x * gridDim.y * gridDim.z;
  (all.endThread(), ...);
  __syncthreads();
  (all.endBlock(blockRow() * gridDim.x + blockIdx.x, blocks), ...);
  if constexpr (FINISHES) {
    __syncthreads();
    // The count goes back to 0 by itself. Its order makes what each block has written visible to the last.
    unsigned earlier = blocks;
    if (threadInBlock() == 0) {
      asm volatile("atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;" : "=r"(earlier) : "l"(tally.arrivals), "r"(blocks - 1) : "memory");
    }
    if (!__syncthreads_or(earlier == blocks - 1)) return;
    (all.gather(blocks), ...);
    __syncthreads();
    (all.finish(), ...);
  }
}

}  // namespace fs
