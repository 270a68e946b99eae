// The first pass of a large separable reduction: it reduces each column of the mask into a temporary image, which
// includes the halo to the left and right. A thread walks down four neighbouring samples.

namespace fs {

constexpr int COLUMN_LANES = 4, COLUMN_BATCH = 8;

// ColumnPass.java fills this in.
struct ColumnJob {
  char* partials;
  long long step;
  int firstX, samples;  // the source column of the first partial result, and how many a row has
  int rows, rowsPerThread;
};

template <class F> struct ColumnReader {
  using T = typename F::T;
  using Batch = Wide<T>[COLUMN_BATCH][COLUMN_LANES];
  static constexpr int BYTES = COLUMN_LANES * sizeof(T), ACCESS = accessFor(BYTES), C = F::CHANNELS;
  const Picture& source;
  int sample, columns[COLUMN_LANES];
  const char* start;
  bool together;

  FS_DEVICE ColumnReader(const Picture& source, int firstX, int sample) : source(source), sample(sample) {
    FS_UNROLL for (int lane = 0; lane < COLUMN_LANES; lane++) columns[lane] = columnFor(source, firstX + (sample + lane) / C);
    start = addressOf<F>(source, firstX, 0) + (long long)sample * sizeof(T);
    together = firstX + sample / C >= source.left && firstX + (sample + COLUMN_LANES - 1) / C < source.right
        && ((unsigned long long)start | source.step) % ACCESS == 0;
  }

  // Reads several rows at once, so that their loads are in flight together.
  FS_DEVICE void read(int y, Batch& batch) const {
    if (together && y >= source.top && y <= source.bottom - COLUMN_BATCH) {
      FS_UNROLL for (int j = 0; j < COLUMN_BATCH; j++) {
        unsigned words[BYTES / 4];
        loadWords<BYTES / 4, ACCESS>(start + (y + j) * source.step, words);
        FS_UNROLL for (int lane = 0; lane < COLUMN_LANES; lane++) batch[j][lane] = sampleOf<T>(words, lane);
      }
      return;
    }
    int rows[COLUMN_BATCH];
    FS_UNROLL for (int j = 0; j < COLUMN_BATCH; j++) rows[j] = rowFor(source, y + j);
    FS_UNROLL for (int j = 0; j < COLUMN_BATCH; j++) {
      FS_UNROLL for (int lane = 0; lane < COLUMN_LANES; lane++) batch[j][lane] = readStandIn<F>(source, columns[lane], rows[j], (sample + lane) % C);
    }
  }
};

// One thread's part of the temporary image, stored as P and computed as A.
template <class P, class A> struct Partials {
  static constexpr int BYTES = COLUMN_LANES * sizeof(P), ACCESS = accessFor(BYTES);
  char* first;
  long long step;

  FS_DEVICE void write(int row, const A* values) const {
    unsigned words[BYTES / 4];
    pack<P, COLUMN_LANES>(values, words);
    storeWords<BYTES / 4, ACCESS>(first + row * step, words);
  }
  FS_DEVICE void read(int row, A* values) const {
    unsigned words[BYTES / 4];
    loadWords<BYTES / 4, ACCESS, false>(first + row * step, words);
    FS_UNROLL for (int lane = 0; lane < COLUMN_LANES; lane++) values[lane] = sampleOf<P>(words, lane);
  }
};

#define FS_EACH_LANE FS_UNROLL for (int lane = 0; lane < COLUMN_LANES; lane++)

// Each of the walks below writes `rows` results, of which the first has the window of `length` rows from `top`.

// Integer sums add the row that enters and subtract the row that leaves.
template <class Op, class Reader, class Out>
FS_DEVICE void walkRunning(Op op, const Reader& reader, const Out& out, int top, int length, int rows) {
  typename Op::Accumulator sums[COLUMN_LANES] = {};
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
template <class Op, class Reader, class Out>
FS_DEVICE void walkTailsAndHeads(Op op, const Reader& reader, const Out& out, int top, int length, int rows) {
  using A = typename Op::Accumulator;
  A folded[COLUMN_LANES];
  typename Reader::Batch batch;
  FS_EACH_LANE folded[lane] = op.identity();
  FS_NO_UNROLL for (int j = length - COLUMN_BATCH; j > -COLUMN_BATCH; j -= COLUMN_BATCH) {
    reader.read(top + j, batch);
    FS_UNROLL for (int b = COLUMN_BATCH - 1; b >= 0; b--) {
      FS_EACH_LANE folded[lane] = op.join(folded[lane], op.lift(batch[b][lane]));
      if (unsigned(j + b) < unsigned(rows)) out.write(j + b, folded);
    }
  }
  FS_EACH_LANE folded[lane] = op.identity();
  FS_NO_UNROLL for (int j = 1; j < rows; j += COLUMN_BATCH) {
    A tails[COLUMN_BATCH][COLUMN_LANES];
    FS_UNROLL for (int b = 0; b < COLUMN_BATCH; b++) out.read(min(j + b, rows - 1), tails[b]);
    reader.read(top + j + length - 1, batch);
    FS_UNROLL for (int b = 0; b < COLUMN_BATCH; b++) {
      FS_EACH_LANE folded[lane] = op.join(folded[lane], op.lift(batch[b][lane]));
      FS_EACH_LANE tails[b][lane] = op.join(tails[b][lane], folded[lane]);
      if (j + b < rows) out.write(j + b, tails[b]);
    }
  }
}

// Visits every cell, for rows <= COLUMN_BATCH. Each row that is read serves all the results.
template <class Reducer, class Reader, class Out>
FS_DEVICE void walkTaps(Reducer reducer, const Reader& reader, const Out& out, int top, int length, int rows) {
  using A = typename Reducer::Accumulator;
  constexpr int B = COLUMN_BATCH;
  A results[B][COLUMN_LANES], operands[2 * B][COLUMN_LANES];
  typename Reader::Batch batch;
  reader.read(top, batch);
  FS_UNROLL for (int b = 0; b < B; b++) {
    FS_EACH_LANE results[b][lane] = reducer.identity(), operands[B + b][lane] = reducer.lift(batch[b][lane]);
  }
  FS_NO_UNROLL for (int first = 0; first < length; first += B) {
    reader.read(top + first + B, batch);
    decltype(reducer.weight(0)) weights[B];
    FS_UNROLL for (int b = 0; b < B; b++) {
      weights[b] = reducer.weight(min(first + b, length - 1));
      FS_EACH_LANE operands[b][lane] = operands[B + b][lane], operands[B + b][lane] = reducer.lift(batch[b][lane]);
    }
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

template <Walk WALK, class F, class P, class Reducer>
FS_DEVICE void reduceColumns(Reducer reducer, const Picture& source, const MaskData& mask, const ColumnJob& job) {
  int sample = (blockIdx.x * blockDim.x + threadIdx.x) * COLUMN_LANES, y = (blockRow() * blockDim.y + threadIdx.y) * job.rowsPerThread;
  if (sample >= job.samples || y >= job.rows) return;
  ColumnReader<F> reader(source, job.firstX, sample);
  Partials<P, typename Reducer::Accumulator> out{job.partials + y * job.step + (long long)sample * sizeof(P), job.step};
  int rows = min(job.rowsPerThread, job.rows - y);
  if constexpr (WALK == RUNNING) walkRunning(reducer, reader, out, y + mask.minDy, mask.height, rows);
  else if constexpr (WALK == TAILS_AND_HEADS) walkTailsAndHeads(reducer, reader, out, y + mask.minDy, mask.height, rows);
  else walkTaps(reducer, reader, out, y + mask.minDy, mask.height, rows);
}

}  // namespace fs
