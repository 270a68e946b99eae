// A separable convolution in one pass: a block convolves the columns of a band of rows into shared memory, and then each
// thread convolves its run along those.

namespace fs {

// BandLayout.java knows this too. More columns for a thread cost more in registers than they save in loads.
constexpr int BAND_LANES = 2;

template <class T, int COUNT> struct alignas(16) Chunk { T of[COUNT]; };

// The weights of one direction, in the order of their use; BandWeights.java writes them. take(tap, phase) gives each in
// turn, where `phase` is the tap's known place in its loop.

// From MOST - 3 to MOST weights among the kernel's parameters. They cost no register, and their loop is unrolled,
// which together saves a sixth of the time.
template <class Weight, int COUNT> struct FewWeights {
  static constexpr int MOST = COUNT;
  const InlineArray<Weight, COUNT>& weights;

  FS_DEVICE FewWeights(const InlineArray<Weight, COUNT>& weights) : weights(weights) {}
  FS_DEVICE Weight take(int tap, int) const { return weights.get(tap); }
};

// Any number, loaded four at a time and ahead of their turn, since the compiler moves no load above a loop's exits.
template <class Weight> struct ManyWeights {
  static constexpr int MOST = 0;
  const Chunk<Weight, 4>* later;
  Chunk<Weight, 4> current, next;

  FS_DEVICE ManyWeights(const MemoryBytes& table) : later((const Chunk<Weight, 4>*)table.elements) { loadNext(); }
  FS_DEVICE void loadNext() { loadWords<sizeof(next) / 4, 16>((const char*)later++, (unsigned*)&next); }
  FS_DEVICE Weight take(int, int phase) {
    if (phase % 4 == 0) current = next, loadNext();
    return current.of[phase % 4];
  }
};

// Whether `taps` of the `length` are all.
template <class Weights> FS_DEVICE bool endsAfter(int taps, int length) {
  return (Weights::MOST > 0 && taps == Weights::MOST) || (taps > Weights::MOST - 4 && taps == length);
}

// Reads ROWS rows of LANES neighbouring samples. Unless LANES is 1, they are aligned, and need no border at the sides.
template <class F, int LANES, int ROWS> struct BandReader {
  using T = typename F::T;
  struct Row : Lanes<T, Wide<T>, LANES> {
    // A lone integer was widened as it was loaded.
    FS_DEVICE Wide<T> at(int lane) const { return LANES == 1 && IS_INTEGER<T> ? Wide<T>(int(this->words[0])) : (*this)[lane]; }
  };
  struct Rows { Row of[ROWS]; };
  const Picture& source;
  int column, channel;
  const char* start;

  FS_DEVICE BandReader(const Picture& source, int x, int channel)
      : source(source), column(LANES == 1 ? columnFor(source, x) : x), channel(channel),
        start(addressOf<F>(source, max(column, source.left), 0) + channel * sizeof(T)) {
    asm("" : "+l"(start));  // or else its parts are added to each row again
  }

  FS_DEVICE void load(int y, const char* address, Row& row) const {
    if constexpr (F::COMPUTED) row.set(readInside<F>(source, max(column, source.left), y, channel));
    else if constexpr (LANES == 1) row.set(fs::load((const T*)address));
    else if constexpr (Row::BYTES == 2) row.words[0] = fs::load((const unsigned short*)address);
    else loadWords<Row::BYTES / 4, Row::ACCESS>(address, row.words);
  }

  // The whole warp must call this. Near the border, each lane finds one row for all the others.
  FS_DEVICE Rows read(int y) const {
    Rows rows;
    if (LANES > 1 && y >= source.top && y <= source.bottom - ROWS) {
      const char* address = start + y * source.step;
      FS_UNROLL for (int j = 0; j < ROWS; j++, address += source.step) load(y + j, address, rows.of[j]);
      return rows;
    }
    int own = rowFor(source, y + threadIdx.x % ROWS);
    unsigned constants = __ballot_sync(0xffffffff, own == NOWHERE) | -(LANES == 1 && column == NOWHERE);
    own = max(own, source.top);
    long long offset = own * source.step;
    FS_UNROLL for (int j = 0; j < ROWS; j++) {
      // A lane that has faulted in a lead-in gives any number.
      if constexpr (F::COMPUTED) load(min(max(__shfl_sync(0xffffffff, own, j), source.top), source.bottom - 1), nullptr, rows.of[j]);
      else load(0, start + __shfl_sync(0xffffffff, offset, j), rows.of[j]);
    }
    if (constants == 0) return rows;
    Wide<T> samples[LANES];
    FS_UNROLL for (int i = 0; i < LANES; i++) samples[i] = ((const T*)source.constants)[unsigned(channel + i) % F::CHANNELS];
    Row constant;
    if constexpr (LANES == 1) constant.set(samples[0]);
    else pack<T, LANES>(samples, constant.words);
    FS_UNROLL for (int j = 0; j < ROWS; j++) {
      if (constants >> j & 1) rows.of[j] = constant;
    }
    return rows;
  }
};

// Convolves a reader's columns for ROWS results each. Their samples stay in a ring of registers, which has turned once
// after ROWS taps. The first tap needs no further row.
template <class Down, class Weights, class Reader, class A, int LANES, int ROWS>
FS_DEVICE void convolveDown(Down down, Weights weights, const Reader& reader, int top, int height, A (&sums)[LANES][ROWS]) {
  auto first = reader.read(top), next = reader.read(top + ROWS);
  auto firstWeight = weights.take(0, 0);
  A ring[LANES][ROWS];
  FS_UNROLL for (int i = 0; i < LANES * ROWS; i++) {
    int lane = i % LANES, row = i / LANES;
    ring[lane][row] = down.lift(first.of[row].at(lane));
    sums[lane][row] = down.step(down.identity(), ring[lane][row], firstWeight);
  }
#pragma unroll(Weights::MOST > 0 ? Weights::MOST : 1)
  for (int done = 1; Weights::MOST == 0 || done < Weights::MOST; done += ROWS) {
    int left = height - done;
    FS_UNROLL for (int tap = 0; tap < ROWS; tap++) {
      auto weight = weights.take(done + tap, tap);
      FS_UNROLL for (int lane = 0; lane < LANES; lane++) ring[lane][tap] = down.lift(next.of[tap].at(lane));
      FS_UNROLL for (int i = 0; i < LANES * ROWS; i++) {
        int lane = i % LANES, row = i / LANES;
        sums[lane][row] = down.step(sums[lane][row], ring[lane][(tap + 1 + row) % ROWS], weight);
      }
      if (Weights::MOST == 0 ? left == tap + 1 : endsAfter<Weights>(done + tap + 1, height)) return;
    }
    next = reader.read(top + done - 1 + 2 * ROWS);
  }
}

// Convolves a run's rows, with a ring of the same kind. A cell holds one sample of each row, and runs lie PITCH apart.
template <int C, int PITCH, class Along, class Weights, class Cell, class A, int ROWS, int SAMPLES>
FS_DEVICE void convolveAlong(Along along, Weights weights, const Cell* run, int width, A (&sums)[ROWS][SAMPLES]) {
  constexpr int TAPS = Weights::MOST > 0 ? Weights::MOST : sizeof(A) == 4 ? 16 : 8;
  FS_UNROLL for (int i = 0; i < ROWS * SAMPLES; i++) sums[i / SAMPLES][i % SAMPLES] = along.identity();
  FS_NO_UNROLL for (int done = 0;; done += TAPS, run += TAPS * C / SAMPLES * PITCH) {
    // Loading the ring anew costs less than the moves with which the compiler would carry it over.
    Cell ring[SAMPLES];
    FS_UNROLL for (int i = 0; i < SAMPLES; i++) ring[i] = run[i];
    int left = width - done;
    FS_UNROLL for (int tap = 0; tap < TAPS; tap++) {
      auto weight = weights.take(done + tap, tap);
      FS_UNROLL for (int i = 0; i < SAMPLES; i++) {
        int sample = i + tap * C;
        if (tap > 0 && i >= SAMPLES - C) ring[sample % SAMPLES] = run[sample / SAMPLES * PITCH + sample % SAMPLES];
        FS_UNROLL for (int row = 0; row < ROWS; row++) sums[row][i] = along.step(sums[row][i], ring[sample % SAMPLES].of[row], weight);
      }
      if (endsAfter<Weights>(tap + 1, left)) return;
    }
  }
}

// A block's results down the columns. Each run has a line of cells for each warp, and a spare cell that puts its
// neighbour in other banks. BandLayout.java computes the same sizes.
template <class F, class Shape, class Down> struct Band {
  using A = typename Down::Accumulator;
  using Cell = Chunk<A, Shape::ROWS>;
  static constexpr int WARPS = RUN_THREADS / 32, ROWS = WARPS * Shape::ROWS, RUN = Shape::PIXELS * F::CHANNELS, PITCH = WARPS * RUN + 1;
  Down down;
  const Picture& source;
  int left, top, height, samples;

  static FS_DEVICE Cell* cell(int line, unsigned sample) { return (Cell*)sharedMemory + sample / RUN * (PITCH - RUN) + sample + line * RUN; }

  // Fills in `count` groups of LANES samples, of which the i-th starts at sampleOf(i). A thread takes PART rows of one.
  template <int LANES, int PART, class Weights, class SampleOf>
  FS_DEVICE void fill(Weights weights, unsigned firstWarp, unsigned count, SampleOf sampleOf) const {
    unsigned warps = (count + 31) / 32;
    FS_NO_UNROLL for (unsigned warp = firstWarp; warp < warps * (ROWS / PART); warp += WARPS) {
      int part = PART < ROWS && warp >= warps;
      // Lanes beyond the last group repeat it.
      unsigned group = (warp - part * warps) * 32 + threadIdx.x;
      int sample = sampleOf(min(group, count - 1));
      unsigned shifted = sample + LANES * F::CHANNELS;
      BandReader<F, LANES, PART> reader(source, left - LANES + int(shifted / F::CHANNELS), shifted % F::CHANNELS);
      A sums[LANES][PART];
      convolveDown(down, weights(), reader, top + part * PART, height, sums);
      FS_UNROLL for (int lane = 0; lane < LANES; lane++) {
        Cell* to = cell(part * PART / Shape::ROWS, sample + lane);
        FS_UNROLL for (int line = 0; line < PART / Shape::ROWS; line++) {
          Cell results;
          FS_UNROLL for (int k = 0; k < Shape::ROWS; k++) results.of[k] = sums[lane][line * Shape::ROWS + k];
          if (group < count && unsigned(sample + lane) < samples) to[line * RUN] = results;
        }
      }
    }
  }
};

// The whole block must call this, with a mask of at least two rows and two columns. Where the source is aligned and
// needs no border at its sides, a thread takes BAND_LANES columns.
template <class F, class DownWeights, class AlongWeights, class Shape, class Down, class Along, class Column, class Row>
FS_DEVICE auto reduceBand(Separable<Down, Along> reducer, const Column& column, const Row& row, const Picture& source,
                          const MaskData& mask, const Picture& output, const RunGrid& grid, const RunPlace<Shape>& place) {
  using T = typename F::T;
  using B = Band<F, Shape, Down>;
  constexpr int P = Shape::PIXELS, C = F::CHANNELS;
  int x = grid.firstX + blockIdx.x * grid.workers * P, y = blockRow() * B::ROWS, left = x + mask.minDx;
  int samples = y < output.height ? (min(grid.workers * P, output.width - x) + mask.width - 1) * C : 0;
  B band{reducer.down, source, left, y + mask.minDy, mask.height, samples};
  auto weights = [&] { return DownWeights(column); };
  // Some warps get more columns than others, so they take turns from block to block. The shuffle tells the compiler
  // that a warp stays together.
  unsigned warp = __shfl_sync(0xffffffff, threadIdx.y + blockIdx.x + blockIdx.y, 0) % B::WARPS;
  __syncthreads();  // an earlier reduction may still be reading

  int first = 0, end = 0;
  if constexpr (!F::COMPUTED) {
    if (source.step % (BAND_LANES * sizeof(T)) == 0) {
      int skew = (unsigned long long)addressOf<F>(source, left, 0) / sizeof(T) % BAND_LANES;
      first = ((max((source.left - left) * C, -skew) + skew + BAND_LANES - 1) & -BAND_LANES) - skew;
      end = max(first, ((min((source.right - left) * C, samples + BAND_LANES - 1) + skew) & -BAND_LANES) - skew);
    }
    band.template fill<BAND_LANES, B::ROWS>(weights, warp, unsigned(end - first) / BAND_LANES, [&](int i) { return first + i * BAND_LANES; });
  }
  first = min(max(first, 0), samples), end = min(max(end, first), samples);
  band.template fill<1, F::COMPUTED ? B::ROWS : 8>(weights, B::WARPS - 1 - warp, samples - (end - first),
                                                    [&](int i) { return i < first ? i : i + end - first; });
  AlongWeights alongWeights(row);
  __syncthreads();

  // A thread that only feeds other reductions repeats the last worker's run.
  RunResults<typename B::A, F, Shape> results;
  const typename B::Cell* run = B::cell(threadIdx.y, 0) + min(int(threadIdx.x), grid.workers - 1) * B::PITCH;
  convolveAlong<C, B::PITCH>(reducer.along, alongWeights, run, mask.width, results.values);
  return results;
}

}  // namespace fs
