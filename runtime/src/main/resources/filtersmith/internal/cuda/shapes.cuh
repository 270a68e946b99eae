// The first pass of a minimum or maximum under a large mask of any shape. Each column of the mask is a few runs of
// cells, and any run is covered by two whose length is a power of two, so it costs two reads of shared memory.

namespace fs {

// ShapePass.java knows these too. It cuts the mask into pieces of at most PIECE_ROWS rows.
constexpr int SHAPE_ROWS = 16, PIECE_ROWS = 32, SHAPE_LEVELS = 5;

// ShapeKernel.java fills this in.
struct ShapeJob {
  // For each piece: its dx and dy, then for each level a count, and that many pairs of offsets into the table.
  const int* pieces;
  char* results;
  long long step;
  int pieceCount, samples, rows, workers;
};

// With Pair as the accumulator, the second lanes lie SHAPE_ROWS further down.
template <class A, class Read> FS_DEVICE A cellOf(int row, Read read) {
  if constexpr (SAME<A, Pair>) return __byte_perm(read(row), read(row + SHAPE_ROWS), 0x5410);
  else return read(row);
}

// A thread has one column of samples.
template <class F, int THREADS, class Op> FS_DEVICE void reduceShape(Op op, const Picture& source, const ShapeJob& job) {
  using A = typename Op::Accumulator;
  using T = typename F::T;
  constexpr int TABLE_ROWS = SHAPE_ROWS + PIECE_ROWS - 1, BANDS = SAME<A, Pair> ? 2 : 1;
  __shared__ A table[TABLE_ROWS * THREADS];
  A* own = table + threadIdx.x;
  unsigned sample = blockIdx.x * job.workers + threadIdx.x;
  int y = blockRow() * SHAPE_ROWS * BANDS, channel = sample % F::CHANNELS;
  bool works = threadIdx.x < job.workers && sample < job.samples;
  A results[SHAPE_ROWS];
  FS_UNROLL for (int row = 0; row < SHAPE_ROWS; row++) results[row] = op.identity();

  const int* next = job.pieces;
  FS_NO_UNROLL for (int piece = 0; piece < job.pieceCount; piece++) {
    int x = columnFor(source, int(sample / F::CHANNELS) + next[0]), top = y + next[1];
    next += 2;
    A column[TABLE_ROWS];
    if (x != NOWHERE && top >= source.top && top <= source.bottom - TABLE_ROWS - (BANDS - 1) * SHAPE_ROWS) {
      FS_UNROLL for (int j = 0; j < TABLE_ROWS; j++) column[j] = cellOf<A>(j, [&](int j) { return readInside<F>(source, x, top + j, channel); });
    } else {
      auto read = [&](int j) { return readStandIn<F>(source, x, rowFor(source, top + j), channel); };
      FS_NO_UNROLL for (int j = 0; j < TABLE_ROWS; j++) own[j * THREADS] = cellOf<A>(j, read);
      FS_UNROLL for (int j = 0; j < TABLE_ROWS; j++) column[j] = own[j * THREADS];
    }
    FS_UNROLL for (int level = 0; level < SHAPE_LEVELS; level++) {
      int length = 1 << level, count = *next++;
      FS_UNROLL for (int j = 0; j < TABLE_ROWS; j++) {
        if (level > 0 && j + length <= TABLE_ROWS) column[j] = op.join(column[j], column[j + length / 2]);
      }
      if (count == 0) continue;
      FS_UNROLL for (int j = 0; j < TABLE_ROWS; j++) {
        if (j + length <= TABLE_ROWS) own[j * THREADS] = column[j];
      }
      __syncthreads();
      FS_NO_UNROLL for (int run = 0; works && run < count; run++) {
        const A *upper = own + next[2 * run], *lower = own + next[2 * run + 1];
        FS_UNROLL for (int row = 0; row < SHAPE_ROWS; row++) results[row] = op.join(op.join(results[row], upper[row * THREADS]), lower[row * THREADS]);
      }
      next += 2 * count;
      __syncthreads();
    }
  }

  FS_UNROLL for (int row = 0; row < SHAPE_ROWS * BANDS; row++) {
    if (!works || y + row >= job.rows) break;
    T* to = (T*)(job.results + (y + row) * job.step) + sample;
    if constexpr (BANDS == 2) *to = T(results[row % SHAPE_ROWS] >> row / SHAPE_ROWS * 16);
    else *to = T(results[row]);
  }
}

}  // namespace fs
