// The run schedule, for reductions over masks too large for registers: a thread reduces a run of pixels in a few rows,
// with the mask's size known only at run time, and then calls the kernel for each sample.

namespace fs {

constexpr int RUN_THREADS = 128;

template <class Out, int PIXEL_COUNT, int ROW_COUNT, int UNROLLED> struct RunShape {
  using Output = Out;
  static constexpr int PIXELS = PIXEL_COUNT, ROWS = ROW_COUNT, UNROLL = UNROLLED;
};

// `firstX` is 0 or a little less, so that stores are aligned.
template <class Shape> struct RunPlace {
  int x, y;
  FS_DEVICE RunPlace(int firstX)
      : x(firstX + (blockIdx.x * blockDim.x + threadIdx.x) * Shape::PIXELS), y((blockRow() * blockDim.y + threadIdx.y) * Shape::ROWS) {}
  FS_DEVICE bool touches(const Picture& image) const { return x < image.width && y < image.height; }
};

template <class A, class F, class Shape> struct RunResults {
  static constexpr int SAMPLES = Shape::PIXELS * F::CHANNELS;
  A values[Shape::ROWS][SAMPLES];

  template <class Result> FS_DEVICE Reduced<Result> at(Faults faults, int row, int pixel, int channel) const {
    bool exists = F::has(channel);
    return reduced<Result>(faults, exists, values[row][pixel * F::CHANNELS + (exists ? F::place(channel) : 0)]);
  }
};

// The one row of a mask that is left once its columns are reduced.
struct RowMask {
  int columns;
  FS_DEVICE int minDx() const { return 0; }
  FS_DEVICE int minDy() const { return 0; }
  FS_DEVICE int width() const { return columns; }
  FS_DEVICE int height() const { return 1; }
  FS_DEVICE bool on(int) const { return true; }
};

// Visits every cell, TAPS at a time. A span of the source is loaded once and serves all pixels and rows of the run.
template <class F, int TAPS, class Shape, class Reducer, class M>
FS_DEVICE auto reduceTaps(Reducer reducer, const Picture& source, M mask, const RunPlace<Shape>& place) {
  using A = typename Reducer::Accumulator;
  using Results = RunResults<A, F, Shape>;
  using Taps = Span<F, Shape::PIXELS + TAPS - 1, Shape::PIXELS>;
  Results results;
  FS_UNROLL for (int i = 0; i < Shape::ROWS * Results::SAMPLES; i++) results.values[i / Results::SAMPLES][i % Results::SAMPLES] = reducer.identity();
  FS_NO_UNROLL for (int j = 0; j < mask.height() + Shape::ROWS - 1; j++) {
    int sourceRow = rowFor(source, place.y + mask.minDy() + j);
    FS_NO_UNROLL for (int first = 0; first < mask.width(); first += TAPS) {
      Taps span(source, place.x + mask.minDx() + first, sourceRow);
      A operands[Taps::SAMPLES];
      FS_UNROLL for (int i = 0; i < Taps::SAMPLES; i++) operands[i] = reducer.lift(span[i]);
      FS_UNROLL for (int row = 0; row < Shape::ROWS; row++) {
        if (unsigned(j - row) >= unsigned(mask.height())) continue;
        int cell = (j - row) * mask.width() + first, left = mask.width() - first;
        decltype(reducer.weight(0)) weights[TAPS];
        bool on[TAPS];
        FS_UNROLL for (int tap = 0; tap < TAPS; tap++) {
          on[tap] = tap < left && mask.on(cell + tap);
          weights[tap] = tap < left ? reducer.weight(cell + tap) : 0;
        }
        FS_UNROLL for (int tap = 0; tap < TAPS; tap++) {
          if (!on[tap]) continue;
          FS_UNROLL for (int i = 0; i < Results::SAMPLES; i++) {
            results.values[row][i] = reducer.step(results.values[row][i], operands[i + tap * F::CHANNELS], weights[tap]);
          }
        }
      }
    }
  }
  return results;
}

extern __shared__ unsigned long long slideMemory[];

// Folds a window of `length` >= PIXELS along one row, at a cost that hardly depends on the length and without ever
// subtracting. The window of a run's j-th pixel is the run's own tail from j, a core that all its pixels share, and the
// first j pixels past the core. The core is made of other runs' totals, which the block's threads exchange.
// The whole block must call this, with one row of threads. RunSchedule.java sizes the shared memory.
template <class F, class Shape, class Op>
FS_DEVICE auto reduceSliding(Op op, const Picture& source, int minDx, int length, int outputWidth, const RunPlace<Shape>& place) {
  using A = typename Op::Accumulator;
  constexpr int P = Shape::PIXELS, C = F::CHANNELS, GROUP = 8;
  RunResults<A, F, Shape> results;
  A* tails = results.values[0];
  int wholeRuns = length / P - 1, rest = length % P, runs = RUN_THREADS + wholeRuns, groups = runs / GROUP;
  A* totals = (A*)slideMemory;
  A* groupTotals = totals + C * runs;
  int sourceRow = rowFor(source, place.y), x = place.x + minDx, own = threadIdx.x;

  // Last comes the thread's own run, whose tails it keeps.
  FS_NO_UNROLL for (int run = own + (runs - 1 - own) / RUN_THREADS * RUN_THREADS; run >= 0; run -= RUN_THREADS) {
    int ahead = (run - own) * P;
    if (place.x + ahead >= outputWidth + length) continue;
    Span<F, P, P> span(source, x + ahead, sourceRow);
    FS_UNROLL for (int i = P * C - 1; i >= 0; i--) tails[i] = i < (P - 1) * C ? op.join(op.lift(span[i]), tails[i + C]) : op.lift(span[i]);
    FS_UNROLL for (int c = 0; c < C; c++) totals[c * runs + run] = tails[c];
  }
  __syncthreads();
  bool grouped = wholeRuns >= 3 * GROUP;
  if (grouped) {
    FS_NO_UNROLL for (int i = own; i < C * groups; i += RUN_THREADS) {
      const A* members = totals + i / groups * runs + i % groups * GROUP;
      A total = members[0];
      FS_UNROLL for (int member = 1; member < GROUP; member++) total = op.join(total, members[member]);
      groupTotals[i] = total;
    }
    __syncthreads();
  }
  if (place.x < outputWidth) {
    Span<F, 2 * P - 1, P> span(source, x + length - P, sourceRow);
    A core[C];
    FS_UNROLL for (int c = 0; c < C; c++) core[c] = op.identity();
    auto take = [&](const A* from, int stride, int first, int end) {
      FS_NO_UNROLL for (int i = first; i < end; i++) {
        FS_UNROLL for (int c = 0; c < C; c++) core[c] = op.join(core[c], from[c * stride + i]);
      }
    };
    int first = own + 1, end = first + wholeRuns;
    if (grouped) {
      take(totals, runs, first, ceilDiv(first, GROUP) * GROUP);
      take(groupTotals, groups, ceilDiv(first, GROUP), end / GROUP);
      first = end / GROUP * GROUP;
    }
    take(totals, runs, first, end);
    FS_UNROLL for (int i = C; i < P * C; i++) {
      if (i / C >= P - rest) core[i % C] = op.join(core[i % C], op.lift(span[i]));
    }
    FS_UNROLL for (int i = 0; i < P * C; i++) {
      tails[i] = op.join(tails[i], core[i % C]);
      if (i < (P - 1) * C) core[i % C] = op.join(core[i % C], op.lift(span[P * C + i]));
    }
  }
  __syncthreads();
  return results;
}

// compute(row, pixel, channel) gives one sample of the run.
template <class Shape, class Compute> FS_DEVICE void storeRun(const Target& to, const RunPlace<Shape>& place, Compute compute) {
  using Out = typename Shape::Output;
  using T = typename Out::T;
  constexpr int P = Shape::PIXELS, C = Out::CHANNELS, BYTES = P * Out::PIXEL_BYTES, ACCESS = accessFor(BYTES);
  auto exists = [&](int pixel) { return unsigned(place.x + pixel) < unsigned(to.image.width); };
#pragma unroll(Shape::UNROLL)
  for (int row = 0; row < Shape::ROWS; row++) {
    int y = place.y + row;
    if (y >= to.image.height) break;
    Wide<T> samples[P * C] = {};
#pragma unroll(Shape::UNROLL)
    for (int pixel = 0; pixel < P; pixel++) {
      if (!exists(pixel)) continue;
#pragma unroll(Shape::UNROLL)
      for (int c = 0; c < C - Out::AC4; c++) samples[pixel * C + c] = rounded<T>(compute(row, pixel, c));
      if constexpr (Out::AC4) samples[pixel * C + 3] = ((const T*)addressOf<Out>(to.alpha, place.x + pixel, y))[3];
    }
    char* address = addressOf<Out>(to.image, place.x, y);
    if (exists(0) && exists(P - 1) && (unsigned long long)address % ACCESS == 0) {
      unsigned words[BYTES / 4];
      pack<T, P * C>(samples, words);
      storeWords<BYTES / 4, ACCESS>(address, words);
    } else {
      FS_UNROLL for (int i = 0; i < P * C; i++) {
        if (exists(i / C)) ((T*)address)[i] = saturated<T>(samples[i]);
      }
    }
  }
}

}  // namespace fs
