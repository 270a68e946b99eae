// A separable convolution in one pass: a block convolves the columns of a band of rows into shared memory, and then each
// thread convolves its run along those. The loops over the weights end at run time, so one kernel serves every size.

namespace fs {

// COUNT values of shared memory, which are read 16 bytes at a time.
template <class T, int COUNT> struct alignas(16) Chunk { T of[COUNT]; };

// The first tap needs no new sample, so the chunks of weights start after it. BandLayout.java computes the same sizes.
template <class A, class Weight, int ROWS, int PIXELS, int CHANNELS> struct Band {
  static constexpr int SAMPLES = PIXELS * CHANNELS, TAPS = PIXELS, FIRST_WEIGHT = 3;
  // An odd number of 16-byte accesses keeps neighbouring runs in different banks.
  static constexpr int RUN_PITCH = ROWS * SAMPLES + 16 / sizeof(A) * (CHANNELS == 3 ? 3 : 1);
  long long* rows;  // those that stand in for the rows that the band reads; in a stored image, their offsets
  Weight *down, *along;
  A* runs;

  FS_DEVICE Band(int width, int height) {
    int taps = ceilDiv(height - 1, ROWS) * ROWS;
    rows = (long long*)sharedMemory;
    down = (Weight*)(rows + ROWS + taps) + FIRST_WEIGHT;
    along = down + taps + 1 + FIRST_WEIGHT;
    runs = (A*)(along + 1 + ceilDiv(width - 1, PIXELS) * PIXELS);
  }
};

// Convolves one column for ROWS results. Its samples stay in a ring of registers, which has turned once after ROWS taps.
template <int ROWS, class Down, class Weight, class Read>
FS_DEVICE void convolveDown(Down down, const Weight* weights, int height, typename Down::Accumulator* sums, Read read) {
  typename Down::Accumulator ring[ROWS];
  auto first = read(0), next = read(ROWS);
  FS_UNROLL for (int row = 0; row < ROWS; row++) {
    ring[row] = down.lift(first.of[row]);
    sums[row] = down.step(down.identity(), ring[row], weights[0]);
  }
  FS_NO_UNROLL for (int done = 1;; done += ROWS) {
    auto chunk = *(const Chunk<Weight, ROWS>*)(weights + done);
    int left = height - done;
    FS_UNROLL for (int tap = 0; tap < ROWS; tap++) {
      ring[tap] = down.lift(next.of[tap]);
      FS_UNROLL for (int row = 0; row < ROWS; row++) sums[row] = down.step(sums[row], ring[(tap + 1 + row) % ROWS], chunk.of[tap]);
      if (left == tap + 1) return;
    }
    next = read(done - 1 + 2 * ROWS);
  }
}

// Convolves a run's rows. Two runs of operands take turns, so that none moves between registers.
template <class B, int ROWS, class Along, class Weight, class A>
FS_DEVICE void convolveAlong(Along along, const Weight* weights, int width, const A* run, A (&sums)[ROWS][B::SAMPLES]) {
  constexpr int S = B::SAMPLES;
  using Run = Chunk<A, ROWS * S>;
  Run held[2];
  held[0] = *(const Run*)run;
  FS_UNROLL for (int i = 0; i < ROWS * S; i++) sums[i / S][i % S] = along.step(along.identity(), held[0].of[i], weights[0]);
  FS_NO_UNROLL for (int done = 1;;) {
    FS_UNROLL for (int turn = 0; turn < 2; turn++, done += B::TAPS) {
      held[1 - turn] = *(const Run*)(run += B::RUN_PITCH);
      auto chunk = *(const Chunk<Weight, B::TAPS>*)(weights + done);
      int left = width - done;
      FS_UNROLL for (int tap = 0; tap < B::TAPS; tap++) {
        FS_UNROLL for (int i = 0; i < ROWS * S; i++) {
          int row = i / S, sample = i % S + (tap + 1) * (S / B::TAPS);
          sums[row][i % S] = along.step(sums[row][i % S], held[sample < S ? turn : 1 - turn].of[row * S + sample % S], chunk.of[tap]);
        }
        if (left == tap + 1) return;
      }
    }
  }
}

// The whole block must call this, with WARPS rows of 32 threads, and a mask of at least two rows and two columns.
template <class F, int WARPS, class Shape, class Down, class Along>
FS_DEVICE auto reduceBand(Separable<Down, Along> reducer, const Picture& source, const MaskData& mask, const Picture& output,
                          const RunGrid& grid, const RunPlace<Shape>& place) {
  using A = typename Along::Accumulator;
  using T = typename F::T;
  constexpr int ROWS = WARPS * Shape::ROWS, P = Shape::PIXELS, C = F::CHANNELS, THREADS = 32 * WARPS;
  using B = Band<A, typename Along::Weight, ROWS, P, C>;
  B band(mask.width, mask.height);
  int own = threadIdx.y * 32 + threadIdx.x, left = place.x - threadIdx.x * P, top = blockRow() * ROWS;
  int rows = min(ROWS, output.height - top) + mask.height - 1;
  int samples = top < output.height ? (min(grid.workers * P, output.width - left) + mask.width - 1) * C : 0;
  top += mask.minDy;
  __syncthreads();  // an earlier reduction may still be reading
  FS_NO_UNROLL for (int i = own; i < ceilDiv(mask.height - 1, ROWS) * ROWS + ROWS; i += THREADS) {
    band.rows[i] = max(rowFor(source, top + min(i, rows - 1)), source.top) * (F::COMPUTED ? 1 : source.step);
    if (i < mask.height) band.down[i] = reducer.down.weight(i);
  }
  FS_NO_UNROLL for (int i = own; i < mask.width; i += THREADS) band.along[i] = reducer.along.weight(i);
  __syncthreads();

  FS_NO_UNROLL for (unsigned sample = own; sample < samples; sample += THREADS) {
    int column = columnFor(source, left + mask.minDx + int(sample / C)), x = max(column, source.left), channel = sample % C;
    const char* start = addressOf<F>(source, x, 0) + channel * sizeof(T);
    asm("" : "+l"(start));  // or else its parts are added to each row again
    bool meetsConstant = source.border == CONSTANT && (column == NOWHERE || top < source.top || top + rows > source.bottom);
    A sums[ROWS];
    convolveDown<ROWS>(reducer.down, band.down, mask.height, sums, [&](int first) {
      auto standIns = *(const Chunk<long long, ROWS>*)(band.rows + first);
      Chunk<Wide<T>, ROWS> read;
      FS_UNROLL for (int j = 0; j < ROWS; j++) {
        if constexpr (F::COMPUTED) read.of[j] = readInside<F>(source, x, int(standIns.of[j]), channel);
        else read.of[j] = load((const T*)(start + standIns.of[j]));
      }
      if (__builtin_expect(meetsConstant, 0)) {
        Wide<T> constant = ((const T*)source.constants)[channel];
        unsigned inside = column == NOWHERE ? 0 : source.bottom - source.top;
        FS_UNROLL for (int j = 0; j < ROWS; j++) read.of[j] = unsigned(top - source.top + first + j) < inside ? read.of[j] : constant;
      }
      return read;
    });
    A* to = band.runs + sample / B::SAMPLES * B::RUN_PITCH + sample % B::SAMPLES;
    FS_UNROLL for (int row = 0; row < ROWS; row++) to[row * B::SAMPLES] = sums[row];
  }
  __syncthreads();

  // A thread that only feeds other reductions repeats the last worker's run.
  const A* run = band.runs + min(int(threadIdx.x), grid.workers - 1) * B::RUN_PITCH + threadIdx.y * Shape::ROWS * B::SAMPLES;
  RunResults<A, F, Shape> results;
  convolveAlong<B>(reducer.along, band.along, mask.width, run, results.values);
  return results;
}

}  // namespace fs
