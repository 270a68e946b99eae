// The exact Euclidean distance transform. Bands of 32 rows give each pixel its nearest zero up or down its column, and a
// block then finds the best column for each pixel of a row. That column never moves left as the pixel moves right, so
// the work is bounded whatever the image holds. The kernels, in order: findZeros, linkBands, measureRows.

namespace fs::distances {

// The sizes are those of DistanceKernels.java.
constexpr int THREADS = 256, LINK_THREADS = 64, BAND = 32, SEGMENT = 32;
constexpr unsigned ALL = 0xffffffff, NO_ROW = 0xffffffff;

struct Job {
  const char* in;
  char* out;
  long long inStep, outStep;
  unsigned* zeros;  // for each band and column, a bit for each row
  unsigned* above;  // the row of the last zero before the band
  unsigned* below;  // the row of the first zero after it
  char* rows;       // for each block, if a row does not fit shared memory
  long long rowBytes;
  int width, height;
};

FS_DEVICE int bandsOf(const Job& job) { return (job.height - 1) / BAND + 1; }

template <class In> FS_DEVICE void findZeros(const Job& job) {
  unsigned across = ceilDiv(job.width, THREADS);
  int x = blockIdx.x % across * THREADS + threadIdx.x, band = blockIdx.x / across, rows = job.height - band * BAND;
  if (x >= job.width) return;
  const char* first = job.in + band * BAND * job.inStep + x * (long long)sizeof(In);
  auto bitOf = [&](int row) { return unsigned(load((const In*)(first + row * job.inStep)) == 0) << row; };
  unsigned zeros = 0;
  if (rows >= BAND) FS_EACH(row, BAND) zeros |= bitOf(row);
  else for (int row = 0; row < rows; row++) zeros |= bitOf(row);
  job.zeros[(long long)band * job.width + x] = zeros;
}

// Even blocks walk down their columns, and odd ones up.
FS_DEVICE void linkBands(const Job& job) {
  constexpr int AHEAD = 16;
  int x = blockIdx.x / 2 * LINK_THREADS + threadIdx.x, bands = bandsOf(job);
  if (x >= job.width) return;
  bool down = blockIdx.x % 2 == 0;
  auto bandAt = [&](int step) { return down ? step : bands - 1 - step; };
  unsigned nearest = NO_ROW;
  for (int first = 0; first < bands; first += AHEAD) {
    unsigned zeros[AHEAD];
    FS_EACH(i, AHEAD) zeros[i] = load(job.zeros + (long long)bandAt(min(first + i, bands - 1)) * job.width + x);
    FS_EACH(i, AHEAD) if (first + i < bands) {
      int band = bandAt(first + i);
      (down ? job.above : job.below)[(long long)band * job.width + x] = nearest;
      if (zeros[i]) nearest = band * BAND + (down ? 31 - __clz(zeros[i]) : __ffs(zeros[i]) - 1);
    }
  }
}

// Stands for the square in a column without a zero. It exceeds every real one, and leaves room to add the width's.
template <class Square> constexpr Square FAR = Square(5) << (8 * sizeof(Square) - 4);

// Takes the offset of the pixel's band and column.
template <class Square> FS_DEVICE Square squareInColumn(const Job& job, long long at, unsigned y) {
  unsigned zeros = load(job.zeros + at), above = load(job.above + at), below = load(job.below + at);
  unsigned before = zeros << (31 - y % BAND), after = zeros >> y % BAND;
  unsigned up = before ? __clz(before) : above == NO_ROW ? NO_ROW : y - above;
  unsigned down = after ? __ffs(after) - 1 : below == NO_ROW ? NO_ROW : below - y;
  unsigned gap = min(up, down);
  return gap == NO_ROW ? FAR<Square> : Square(gap) * Square(gap);
}

template <class Square> FS_DEVICE Square leastInWarp(Square value) {
#if __CUDA_ARCH__ >= 800
  if constexpr (SAME<Square, int>) return __reduce_min_sync(ALL, value);
#endif
  FS_EACH(step, 5) value = ::min(value, __shfl_xor_sync(ALL, value, 1 << step));
  return value;
}

// A float holds the smaller squares exactly, and its root then has the bits of the rounded double.
template <class Square> FS_DEVICE float distanceOf(Square square) {
  if (square <= 1 << 24) return __fsqrt_rn(float(square));
  return square >= FAR<Square> ? __uint_as_float(0x7f800000) : float(__dsqrt_rn(double(square)));
}

// The square from x to the zero of column c is x * x + keys[c] - 2 * x * c.
template <class Square> FS_DEVICE void measureRow(const Job& job, int y, char* memory) {
  struct alignas(16) Four { Square at[4]; };
  int segments = ceilDiv(job.width, SEGMENT), lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  Square* keys = (Square*)memory;
  // The best column of each segment's first pixel, or at the two ends a bound.
  int* best = (int*)(keys + segments * SEGMENT);

  long long band = (long long)(y / BAND) * job.width;
  _Pragma("unroll 4") for (int c = threadIdx.x; c < segments * SEGMENT; c += THREADS) {
    Square square = squareInColumn<Square>(job, band + min(c, job.width - 1), y);
    keys[c] = Square(c) * c + (c < job.width ? square : FAR<Square>);
  }
  if (threadIdx.x == 0) best[0] = 0, best[segments] = job.width - 1;
  __syncthreads();

  for (int stride = 1 << (31 - __clz(segments)); stride > 0; stride /= 2) {
    for (int segment = (2 * warp + 1) * stride; segment < segments; segment += THREADS / 16 * stride) {
      int last = best[min(segment + stride, segments)], own = 0;
      Square slope = -2 * SEGMENT * segment, least = FAR<Square> / 2 * 3;
      _Pragma("unroll 4") for (int c = best[segment - stride] + lane; c <= last; c += 32) {
        Square value = keys[c] + slope * c;
        if (value < least) least = value, own = c;
      }
      if (lane == __ffs(__ballot_sync(ALL, least == leastInWarp(least))) - 1) best[segment] = own;
    }
    __syncthreads();
  }

  float* out = (float*)(job.out + y * job.outStep);
  for (int segment = warp; segment < segments; segment += THREADS / 32) {
    int x = segment * SEGMENT + lane, last = best[segment + 1];
    Square slope = -2 * x, least = keys[x] + slope * x, own = Square(x) * x;
    if (__any_sync(ALL, least + own != 0)) {
      _Pragma("unroll 2") for (int c = best[segment] & ~3; c <= last; c += 4) {
        Four four = *(const Four*)(keys + c);
        FS_EACH(i, 4) four.at[i] += slope * i;
        least = ::min(least, ::min(::min(four.at[0], four.at[1]), ::min(four.at[2], four.at[3])) + slope * c);
      }
    }
    if (x < job.width) out[x] = distanceOf(least + own);
  }
}

// Rows of `int` squares lie in shared memory. Those of larger images do not, and a block then takes many in turn.
template <class Square> FS_DEVICE void measureRows(const Job& job) {
  extern __shared__ __align__(16) char sharedRow[];
  if constexpr (SAME<Square, int>) measureRow<Square>(job, blockIdx.x, sharedRow);
  else for (unsigned y = blockIdx.x; y < job.height; y += gridDim.x) {
    measureRow<Square>(job, y, job.rows + blockIdx.x * job.rowBytes);
    __syncthreads();
  }
}

}  // namespace fs::distances
