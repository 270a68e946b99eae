// The run schedule, for reductions over masks too large for registers: a thread reduces a run of pixels in a few rows,
// with the mask's size known only at run time, and then calls the kernel for each sample.

namespace fs {

constexpr int RUN_THREADS = 128;
extern __shared__ __align__(16) char sharedMemory[];

// The kernel's code is repeated for each sample of UNROLLED_ROWS rows: all, one or none.
template <class Out, int PIXEL_COUNT, int ROW_COUNT, int UNROLLED_ROW_COUNT> struct RunShape {
  using Output = Out;
  static constexpr int PIXELS = PIXEL_COUNT, ROWS = ROW_COUNT, UNROLLED_ROWS = UNROLLED_ROW_COUNT;
};

// RunKernel.java fills this in.
struct RunGrid {
  int firstX;   // 0 or a little less, so that stores are aligned
  int workers;  // the threads in a block's row that have results; the others only feed them
};

template <class Shape> struct RunPlace {
  int x, y;
  bool works;
  FS_DEVICE RunPlace(const RunGrid& grid)
      : x(grid.firstX + (blockIdx.x * grid.workers + threadIdx.x) * Shape::PIXELS),
        y((blockRow() * blockDim.y + threadIdx.y) * Shape::ROWS),
        works(threadIdx.x < grid.workers) {}
};

// PIXELS pixels of each of ROWS rows in registers, from anywhere.
template <class F, int PIXELS, int ROWS> struct Span {
  using T = typename F::T;
  static constexpr int BYTES = PIXELS * F::PIXEL_BYTES, SAMPLES = PIXELS * F::CHANNELS;
  unsigned words[ROWS][BYTES / 4];

  FS_DEVICE Span(const Picture& p, int x, int y) {
    if (x >= p.left && x <= p.right - PIXELS && y >= p.top && y <= p.bottom - ROWS) {
      FS_UNROLL for (int j = 0; j < ROWS; j++) {
        if constexpr (F::COMPUTED) F::template samplesAt<SAMPLES>(p, x, y + j, 0, words[j]);
        else loadUnaligned<BYTES, accessFor(BYTES), sizeof(T)>(addressOf<F>(p, x, y + j), words[j]);
      }
      return;
    }
    int columns[PIXELS];
    FS_UNROLL for (int i = 0; i < PIXELS; i++) columns[i] = columnFor(p, x + i);
    FS_UNROLL for (int j = 0; j < ROWS; j++) {
      int row = rowFor(p, y + j);
      Wide<T> samples[SAMPLES];
      FS_UNROLL for (int i = 0; i < SAMPLES; i++) samples[i] = readStandIn<F>(p, columns[i / F::CHANNELS], row, i % F::CHANNELS);
      pack<T, SAMPLES>(samples, words[j]);
    }
  }
};

// The cells of a window, for a kernel that reads at known offsets. Its own pixel comes from a span, in wide accesses.
template <class F, class M, class Span> struct RunCells : FarCells<F, M> {
  const unsigned* own;
  int pixel, ownColumn, ownRow;

  FS_DEVICE RunCells(const Picture& picture, M mask, int x, int y, int channel, const Span& span, int row, int pixel)
      : FarCells<F, M>(picture, mask, x, y, channel), own(span.words[row]), pixel(pixel), ownColumn(-mask.minDx()), ownRow(-mask.minDy()) {}
  FS_DEVICE auto read(int i, int j, int c) const {
    if (i != ownColumn || j != ownRow) return FarCells<F, M>::read(i, j, c);
    return choose<F::CHANNELS>(c, [&](int k) { return sampleOf<typename F::T>(own, pixel * F::CHANNELS + k); });
  }
};

// The format of a first pass's temporary image. It is padded for whole spans, and so has no border.
template <class T, int CHANNELS> struct Padded : Format<T, CHANNELS> {};

template <class T, int C, int PIXELS, int ROWS> struct Span<Padded<T, C>, PIXELS, ROWS> {
  static constexpr int BYTES = PIXELS * C * sizeof(T);
  unsigned words[ROWS][BYTES / 4];

  FS_DEVICE Span(const Picture& p, int x, int y) {
    const char* address = addressOf<Padded<T, C>>(p, x < p.right ? x : x % PIXELS, min(y, p.bottom - 1));
    // Every row has the same shift, and the compiler should know.
    unsigned shift = (unsigned long long)address & (accessFor(BYTES) - 1);
    FS_UNROLL for (int j = 0; j < ROWS; j++) {
      loadShifted<BYTES, accessFor(BYTES), sizeof(T)>(address - shift + j * p.step, shift, words[j]);
    }
  }
};

// With Pair as the accumulator, a slot holds the same sample of two rows.
template <class A, class F, class Shape> struct RunResults {
  using T = typename F::T;
  static constexpr bool PAIRED = SAME<A, Pair>;
  static constexpr int SAMPLES = Shape::PIXELS * F::CHANNELS, SLOT_ROWS = Shape::ROWS / (PAIRED ? 2 : 1);
  A values[SLOT_ROWS][SAMPLES];

  // Only comparisons are paired, so a byte may fill both halves of its lane.
  template <class Span> static FS_DEVICE auto operand(const Span& span, int slotRow, int i) {
    if constexpr (!PAIRED) return sampleOf<T>(span.words[slotRow], i);
    else {
      int word = i * sizeof(T) / 4, selector = sizeof(T) == 1 ? 0x4400 + i % 4 * 0x1111 : 0x5410 + i % 2 * 0x2222;
      return __byte_perm(span.words[2 * slotRow][word], span.words[2 * slotRow + 1][word], selector);
    }
  }

  template <class Result> FS_DEVICE Reduced<Result> at(Faults faults, int row, int pixel, int channel) const {
    bool exists = F::has(channel);
    A value = values[PAIRED ? row / 2 : row][pixel * F::CHANNELS + (exists ? F::place(channel) : 0)];
    if constexpr (PAIRED) return reduced<Result>(faults, exists, sampleOf<T>(&value, row % 2 * 2 / sizeof(T)));
    else return reduced<Result>(faults, exists, value);
  }
};

// Takes the results of a first pass that has done the whole reduction.
template <class F, class Shape> FS_DEVICE auto takeRun(const Picture& source, const RunPlace<Shape>& place) {
  using Results = RunResults<Wide<typename F::T>, F, Shape>;
  Span<F, Shape::PIXELS, Shape::ROWS> span(source, place.x, place.y);
  Results results;
  FS_UNROLL for (int row = 0; row < Shape::ROWS; row++) {
    FS_UNROLL for (int i = 0; i < Results::SAMPLES; i++) results.values[row][i] = Results::operand(span, row, i);
  }
  return results;
}

// A lane that lacks a neighbour stores the samples at that end one by one.
template <class T, int BYTES> FS_DEVICE void storeUnaligned(char* address, const unsigned* words) {
  constexpr int ACCESS = accessFor(BYTES), ENDS = ACCESS / sizeof(T), LAST = (BYTES - ACCESS) / sizeof(T);
  unsigned lanes = __activemask(), lane = threadIdx.x % 32, aligned[BYTES / 4];
  unsigned skip = alignWords<BYTES / 4, ACCESS, sizeof(T)>(lanes, address, words, aligned);
  bool hasLeft = lanes << 1 >> lane & 1, hasRight = lanes >> 1 >> lane & 1;
  if (hasLeft) storeWords<ACCESS / 4, ACCESS>(address + skip - ACCESS, aligned);
  storeWords<(BYTES - ACCESS) / 4, ACCESS>(address + skip, aligned + ACCESS / 4);
  FS_UNROLL for (int i = 0; i < ENDS; i++) {
    if (!hasLeft && i * sizeof(T) < skip) ((T*)address)[i] = sampleOf<T>(words, i);
    if (!hasRight && i * sizeof(T) >= skip) ((T*)address)[LAST + i] = sampleOf<T>(words, LAST + i);
  }
}

// compute(row, pixel, channel) gives one sample of the run, and holds the reductions' results.
template <class Shape, class Compute> FS_DEVICE void storeRun(const Target& to, const RunPlace<Shape>& place, const Compute& compute) {
  using Out = typename Shape::Output;
  using T = typename Out::T;
  constexpr int P = Shape::PIXELS, C = Out::CHANNELS, BYTES = P * Out::PIXEL_BYTES, ACCESS = accessFor(BYTES);
  if (!place.works || place.x >= to.image.width) return;
  if (Shape::UNROLLED_ROWS == 0 || place.x < 0 || place.x > to.image.width - P) {
    // A loop's index moves the results to local memory, so it gets a copy of its own.
    Compute copy = compute;
    FS_NO_UNROLL for (unsigned i = 0; i < Shape::ROWS * P * C; i++) {
      int row = i / (P * C), pixel = i / C % P, channel = i % C, x = place.x + pixel, y = place.y + row;
      if (x >= 0 && x < to.image.width && y < to.image.height) Out::store(to, x, y, channel, [&] { return copy(row, pixel, channel); });
    }
  } else if constexpr (Shape::UNROLLED_ROWS > 0) {
    char* address = addressOf<typename Out::Plain>(to.image, place.x, place.y);
#pragma unroll(Shape::UNROLLED_ROWS)
    for (int row = 0; row < Shape::ROWS; row++, address += to.image.step) {
      if (place.y + row >= to.image.height) break;
      unsigned words[BYTES / 4];
      if constexpr (Out::COPIES_ALPHA) loadUnaligned<BYTES, ACCESS, sizeof(T), false>(addressOf<typename Out::Plain>(to.alpha, place.x, place.y + row), words);
      Wide<T> samples[P * C];
      FS_UNROLL for (int i = 0; i < P * C; i++) {
        if constexpr (Out::AC4 && !Out::COPIES_ALPHA) {
          samples[i] = i % 4 == 3 ? Out::computedAlpha(to, place.x + i / C, place.y + row) : rounded<T>(compute(row, i / C, i % C));
        } else samples[i] = Out::AC4 && i % 4 == 3 ? sampleOf<T>(words, i) : rounded<T>(compute(row, i / C, i % C));
      }
      pack<T, P * C>(samples, words);
      if constexpr (Out::ENCODED) Out::template storeSamples<P * C>(to.image, place.x, place.y + row, 0, samples);
      else if ((unsigned long long)address % ACCESS == 0) storeWords<BYTES / 4, ACCESS>(address, words);
      else storeUnaligned<T, BYTES>(address, words);
    }
  }
}

}  // namespace fs
