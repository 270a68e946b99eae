// The first pass of a large separable reduction: it reduces each column of the mask into a temporary image, which
// includes the halo to the left and right. A thread walks down a few neighbouring samples, or down one near an edge.

namespace fs {

constexpr int COLUMN_THREADS = 128, COLUMN_BATCH = 8;

// ColumnKernel.java fills this in. Samples count from the temporary image's first.
struct ColumnJob {
  char* partials;
  long long step;
  int firstX, samples;         // the source column of the first partial result, and how many a row has
  int firstInside, endInside;  // the samples that need no border, in whole threads
  int rows, rowsPerThread;
  int edgeBlocks, tailsAreShared;
};

// How COUNT samples of type T become operands of type A, of which a Pair holds two, and back.
template <class T, class A, int COUNT> struct Lanes {
  static constexpr bool PAIRED = SAME<A, Pair> && COUNT > 1;
  static constexpr int OPERANDS = PAIRED ? COUNT / 2 : COUNT, BYTES = COUNT * sizeof(T), ACCESS = accessFor(BYTES);
  unsigned words[ceilDiv(BYTES, 4)];

  Lanes() = default;
  FS_DEVICE Lanes(const A* values) {
    if constexpr (PAIRED) {
      FS_UNROLL for (int i = 0; i < BYTES / 4; i++) words[i] = sizeof(T) == 2 ? values[i] : __byte_perm(values[2 * i], values[2 * i + 1], 0x6420);
    } else if constexpr (SAME<A, Pair>) words[0] = values[0];
    else pack<T, COUNT>(values, words);
  }
  FS_DEVICE auto operator[](int i) const {
    if constexpr (PAIRED) return pairOf<T>(words, 2 * i);
    else return sampleOf<T>(words, i);
  }

  // These take the temporary image, or shared memory.
  FS_DEVICE void write(char* address) const {
    if constexpr (COUNT == 1) *(T*)address = sampleOf<T>(words, 0);
    else storeWords<BYTES / 4, ACCESS, false>(address, words);
  }
  FS_DEVICE void read(const char* address) {
    if constexpr (COUNT == 1) set(*(const T*)address);
    else loadWords<BYTES / 4, ACCESS, false>(address, words);
  }
  FS_DEVICE void set(Wide<T> sample) {
    if constexpr (IS_INTEGER<T>) words[0] = sample;
    else pack<T, 1>(&sample, words);
  }
};

// The rows that stand in for a batch. Where a bit of `constants` is set, the row only may be read, and the constant counts.
struct BatchRows {
  int of[COLUMN_BATCH];
  unsigned constants;
};

// Not inlined: a walk reads in several places, and this would be a third of its time to compile.
__device__ __noinline__ BatchRows standInRows(int y, int top, int bottom, int border) {
  BatchRows rows{};
  FS_UNROLL for (int j = 0; j < COLUMN_BATCH; j++) {
    int row = standIn(y + j, top, bottom, border);
    rows.of[j] = max(row, top);
    rows.constants |= unsigned(row == NOWHERE) << j;
  }
  return rows;
}

// One thread's samples of the source. It reads several rows at once, so that their loads are in flight together.
template <class F, class A, int COUNT, bool ALIGNED> struct ColumnReader {
  using T = typename F::T;
  using Row = Lanes<T, A, COUNT>;
  using Batch = Row[COLUMN_BATCH];
  const Picture& source;
  int x, channel;
  const char* start;
  bool beyondEdge = false;
  Row constant;

  FS_DEVICE ColumnReader(const Picture& source, int firstX, unsigned sample)
      : source(source), x(firstX + sample / F::CHANNELS), channel(sample % F::CHANNELS) {
    Wide<T> constants[COUNT];
    FS_UNROLL for (int i = 0; i < COUNT; i++) constants[i] = ((const T*)source.constants)[(sample + i) % F::CHANNELS];
    pack<T, COUNT>(constants, constant.words);
    if constexpr (COUNT == 1) x = columnFor(source, x), beyondEdge = x == NOWHERE, x = max(x, source.left);
    start = addressOf<F>(source, x, 0) + channel * sizeof(T);
  }

  // `address` is that of row y, if the source is stored.
  FS_DEVICE void load(int y, const char* address, Row& row) const {
    if constexpr (F::COMPUTED && COUNT == 1) row.set(F::sampleAt(source, x, y, channel));
    else if constexpr (F::COMPUTED) F::template samplesAt<COUNT>(source, x, y, channel, row.words);
    else if constexpr (COUNT == 1) row.set(fs::load((const T*)address));
    else if constexpr (ALIGNED) loadWords<Row::BYTES / 4, Row::ACCESS>(address, row.words);
    else loadUnaligned<Row::BYTES, Row::ACCESS, sizeof(T)>(address, row.words);
  }

  FS_DEVICE void read(int y, Batch& batch) const {
    bool inside = y >= source.top && y <= source.bottom - COLUMN_BATCH;
    // A lead-in's code is too long to be here twice, and the few threads at the sides need no second path.
    if (!F::COMPUTED && (COUNT > 1 || sizeof(T) == 8) && inside && !beyondEdge) {
      const char* address = start + y * source.step;
      FS_UNROLL for (int j = 0; j < COLUMN_BATCH; j++, address += source.step) load(y + j, address, batch[j]);
      return;
    }
    BatchRows rows{};
    FS_UNROLL for (int j = 0; j < COLUMN_BATCH; j++) rows.of[j] = y + j;
    if (!inside) rows = standInRows(y, source.top, source.bottom, source.border);
    FS_UNROLL for (int j = 0; j < COLUMN_BATCH; j++) load(rows.of[j], start + rows.of[j] * source.step, batch[j]);
    if (!beyondEdge && rows.constants == 0) return;
    FS_UNROLL for (int j = 0; j < COLUMN_BATCH; j++) {
      if (beyondEdge || rows.constants >> j & 1) batch[j] = constant;
    }
  }
};

// Where one thread keeps a row of results after another, as Stored.
template <class Stored> struct Strip {
  char* first;
  long long step;

  template <class A> FS_DEVICE void write(int row, const A* values) const { Stored(values).write(first + row * step); }
  FS_DEVICE void read(int row, Stored& stored) const { stored.read(first + row * step); }
};

#define FS_EACH_LANE FS_UNROLL for (int lane = 0; lane < Reader::Row::OPERANDS; lane++)

// Each of the walks below writes `rows` results, of which the first has the window of `length` rows from `top`.

// Integer sums add the row that enters and subtract the row that leaves.
template <class Op, class Reader, class Out>
FS_DEVICE void walkRunning(Op op, const Reader& reader, const Out& out, int top, int length, int rows) {
  typename Op::Accumulator sums[Reader::Row::OPERANDS] = {};
  typename Reader::Batch entering, leaving;
  FS_NO_UNROLL for (int j = 0; j < length - 1; j += COLUMN_BATCH) {
    reader.read(top + j, entering);
    FS_UNROLL for (int b = 0; b < COLUMN_BATCH; b++) {
      if (j + b < length - 1) FS_EACH_LANE sums[lane] += op.lift(entering[b][lane]);
    }
  }
  FS_NO_UNROLL for (int j = 0; j < rows; j += COLUMN_BATCH) {
    reader.read(top + j + length - 1, entering);
    reader.read(top + j, leaving);
    FS_UNROLL for (int b = 0; b < COLUMN_BATCH; b++) {
      FS_EACH_LANE sums[lane] += op.lift(entering[b][lane]);
      if (j + b < rows) out.write(j + b, sums);
      FS_EACH_LANE sums[lane] -= op.lift(leaving[b][lane]);
    }
  }
}

// Van Herk and Gil-Werman: with rows <= length, each window is a tail of the first window and a head of what follows.
template <class Op, class Reader, class Stored>
FS_DEVICE void walkTailsAndHeads(Op op, const Reader& reader, Strip<Stored> tails, Strip<Stored> out, int top, int length, int rows) {
  using A = typename Op::Accumulator;
  A folded[Reader::Row::OPERANDS];
  typename Reader::Batch batch;
  FS_EACH_LANE folded[lane] = op.identity();
  FS_NO_UNROLL for (int j = length - COLUMN_BATCH; j > -COLUMN_BATCH; j -= COLUMN_BATCH) {
    reader.read(top + j, batch);
    FS_UNROLL for (int b = COLUMN_BATCH - 1; b >= 0; b--) {
      if (j + b >= 0) FS_EACH_LANE folded[lane] = op.join(folded[lane], op.lift(batch[b][lane]));
      if (j + b > 0 && j + b < rows) tails.write(j + b, folded);
    }
  }
  out.write(0, folded);
  FS_EACH_LANE folded[lane] = op.identity();
  FS_NO_UNROLL for (int j = 1; j < rows; j += COLUMN_BATCH) {
    Stored kept[COLUMN_BATCH];
    reader.read(top + j + length - 1, batch);
    FS_UNROLL for (int b = 0; b < COLUMN_BATCH; b++) tails.read(min(j + b, rows - 1), kept[b]);
    FS_UNROLL for (int b = 0; b < COLUMN_BATCH; b++) {
      A results[Reader::Row::OPERANDS];
      FS_EACH_LANE folded[lane] = op.join(folded[lane], op.lift(batch[b][lane]));
      FS_EACH_LANE results[lane] = op.join(A(kept[b][lane]), folded[lane]);
      if (j + b < rows) out.write(j + b, results);
    }
  }
}

// Visits every cell, for rows <= COLUMN_BATCH. Each row that is read serves all the results.
template <class Reducer, class Reader, class Out>
FS_DEVICE void walkTaps(Reducer reducer, const Reader& reader, const Out& out, int top, int length, int rows) {
  using A = typename Reducer::Accumulator;
  constexpr int B = COLUMN_BATCH;
  A results[B][Reader::Row::OPERANDS], operands[2 * B][Reader::Row::OPERANDS];
  typename Reader::Batch batch;
  FS_UNROLL for (int b = 0; b < B; b++) FS_EACH_LANE results[b][lane] = reducer.identity(), operands[B + b][lane] = 0;
  // The first round only loads.
  FS_NO_UNROLL for (int first = -B; first < length; first += B) {
    reader.read(top + first + B, batch);
    FS_UNROLL for (int b = 0; b < B; b++) {
      FS_EACH_LANE operands[b][lane] = operands[B + b][lane], operands[B + b][lane] = reducer.lift(batch[b][lane]);
    }
    if (first < 0) continue;
    decltype(reducer.weight(0)) weights[B];
    FS_UNROLL for (int tap = 0; tap < B; tap++) weights[tap] = reducer.weight(min(first + tap, length - 1));
    FS_UNROLL for (int tap = 0; tap < B; tap++) {
      if (first + tap >= length) break;
      FS_UNROLL for (int b = 0; b < B; b++) {
        FS_EACH_LANE results[b][lane] = reducer.step(results[b][lane], operands[b + tap][lane], weights[tap]);
      }
    }
  }
  FS_UNROLL for (int b = 0; b < B; b++) {
    if (b < rows) out.write(b, results[b]);
  }
}

#undef FS_EACH_LANE

// The names are those of ColumnPass.java.
enum Walk { RUNNING, TAILS_AND_HEADS, TAPS };

template <Walk WALK, class F, class P, int COUNT, bool ALIGNED, class Reducer>
FS_DEVICE void walk(Reducer reducer, const Picture& source, const MaskData& mask, const ColumnJob& job, unsigned sample) {
  using A = typename Reducer::Accumulator;
  using Stored = Lanes<P, A, COUNT>;
  int y = blockRow() * job.rowsPerThread, top = y + mask.minDy, rows = min(job.rowsPerThread, job.rows - y);
  if (rows <= 0) return;
  ColumnReader<F, A, COUNT, ALIGNED> reader(source, job.firstX, sample);
  Strip<Stored> out{job.partials + y * job.step + (long long)sample * sizeof(P), job.step};
  if constexpr (WALK == RUNNING) walkRunning(reducer, reader, out, top, mask.height, rows);
  else if constexpr (WALK == TAPS) walkTaps(reducer, reader, out, top, mask.height, rows);
  else {
    Strip<Stored> shared{sharedMemory + threadIdx.x * Stored::BYTES, COLUMN_THREADS * Stored::BYTES};
    walkTailsAndHeads(reducer, reader, job.tailsAreShared ? shared : out, out, top, mask.height, rows);
  }
}

// Reads the source as F, and stores partial results as P, COUNT samples a thread.
template <Walk WALK, class F, class P, int COUNT, bool ALIGNED, class Reducer>
FS_DEVICE void reduceColumns(Reducer reducer, const Picture& source, const MaskData& mask, const ColumnJob& job) {
  if (blockIdx.x < job.edgeBlocks) {
    unsigned sample = blockIdx.x * COLUMN_THREADS + threadIdx.x;
    if (sample >= job.firstInside) sample += job.endInside - job.firstInside;
    if (sample < job.samples) walk<WALK, F, P, 1, true>(reducer, source, mask, job, sample);
  } else {
    unsigned sample = job.firstInside + ((blockIdx.x - job.edgeBlocks) * COLUMN_THREADS + threadIdx.x) * COUNT;
    if (sample < job.endInside) walk<WALK, F, P, COUNT, ALIGNED>(reducer, source, mask, job, sample);
  }
}

}  // namespace fs
