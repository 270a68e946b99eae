// The resampling schedule. A block takes a patch of the output, and each of its warps a row of that at a time. There are
// three ways to a pixel's sums, with the same bits; ResampleLayout.java chooses, and lays out the shared memory.

namespace fs {

extern __shared__ __align__(16) char resamplingMemory[];

struct Patches { int columns, rows, across, count; };

struct Patch {
  int left, top, right, bottom, columns, rows;

  FS_DEVICE Patch(const Picture& image, const Patches& all) : columns(all.columns), rows(all.rows) {
    unsigned row = blockIdx.x / all.across;
    left = (blockIdx.x - row * all.across) * columns, top = row * rows;
    right = min(left + columns, image.width), bottom = min(top + rows, image.height);
  }
  // The lane's pixel `p` among those from `start` on. Lanes beyond the patch repeat its last.
  FS_DEVICE int column(int start, int p) const { return min(start + 32 * p + int(threadIdx.x), right - 1); }
  FS_DEVICE bool has(int start, int p) const { return start + 32 * p + int(threadIdx.x) < right; }
};

template <class Real, class F> struct PixelSums {
  Real sums[F::CHANNELS];

  // Adding 0 gives every zero one sign, which only floating samples can leave open.
  FS_DEVICE PixelSums finished(const Resampling& how, bool covered) const {
    PixelSums pixel;
    FS_EACH(c, F::CHANNELS) pixel.sums[c] = !covered ? ((const Real*)how.fill)[c] : IS_INTEGER<typename F::T> ? sums[c] : sums[c] + 0;
    return pixel;
  }
  FS_DEVICE Reduced<Real> of(Faults faults, int channel) const { return {faults, F::has(channel), channelOf(sums, F::place(channel))}; }
};

// The taps of a patch's columns and rows, worked out once by its block. With EVEN, those of a column start at an even
// pixel, if need be with a weight of 0.
template <class Real, class S, ResizeMethod METHOD, bool EVEN> struct PatchTaps {
  using Two = typename S::Two;
  int2* spans;  // of each column and then each row: the first tap, and how many there are
  Two *acrossWeights, *downWeights;  // by two taps, and then by column or row

  FS_DEVICE PatchTaps(const Resampling& how, const Patch& patch, Position position, char* memory) {
    int acrossTwos = (how.across.mostTaps + EVEN + 1) / 2, downTwos = (how.down.mostTaps + 1) / 2;
    acrossWeights = (Two*)memory, downWeights = acrossWeights + acrossTwos * patch.columns;
    spans = (int2*)(downWeights + downTwos * patch.rows);
    FS_NO_UNROLL for (int i = threadIdx.y * 32 + threadIdx.x; i < patch.columns + patch.rows; i += 32 * blockDim.y) {
      bool isColumn = i < patch.columns;
      int row = i - patch.columns, stride = isColumn ? patch.columns : patch.rows;
      Axis axis = isColumn ? how.across : how.down;
      AxisTaps<METHOD> taps(axis, isColumn ? position.x + min(patch.left + i, patch.right - 1) : position.y + min(patch.top + row, patch.bottom - 1));
      int lead = EVEN && isColumn ? taps.first & 1 : 0, twos = isColumn ? acrossTwos : downTwos, total = 0;
      spans[i] = {taps.first - lead, taps.count + lead};
      Two* weights = isColumn ? acrossWeights + i : downWeights + row;
      auto height = [&](int tap) { return unsigned(tap) < taps.count ? taps.height(tap) : 0; };
      // The heights wait in the weights' place for their total.
      FS_NO_UNROLL for (int k = 0; k < twos; k++) {
        int first = height(2 * k - lead), second = height(2 * k + 1 - lead);
        weights[k * stride] = {Real(first), Real(second)};
        total += first + second;
      }
      Shares<Real, int> shares(total, isColumn ? S::ACROSS_SCALE : S::DOWN_SCALE);
      FS_NO_UNROLL for (int k = 0; k < twos; k++) {
        Two heights = weights[k * stride];
        weights[k * stride] = {shares.of(int(heights.first)), shares.of(int(heights.second))};
      }
    }
    __syncthreads();
  }
};

// Each pixel reads its own few taps, so that the source's other pixels cost nothing.
template <class Real, class F, ResizeMethod METHOD, bool ALIGNED> struct Gather {
  using S = Summing<Real, F, ALIGNED>;
  static constexpr int C = F::CHANNELS, TAPS = METHOD == NEAREST ? 1 : METHOD == LINEAR ? 2 : METHOD == CUBIC ? 4 : 6;
  const Picture& picture;
  const Resampling& how;
  const Patch& patch;
  Position position;
  PatchTaps<Real, S, METHOD, false> taps;
  int rows[TAPS];
  Real down[TAPS];
  bool shows;

  FS_DEVICE Gather(const Picture& picture, const Resampling& how, const Patch& patch, Position position)
      : picture(picture), how(how), patch(patch), position(position), taps(how, patch, position, resamplingMemory + how.sharedAt) {}

  static FS_DEVICE Real weight(const typename S::Two* weights, int stride, int tap, int count) {
    typename S::Two two = tap / 2 == 0 || tap / 2 * 2 < count ? weights[tap / 2 * stride] : typename S::Two{};
    return tap % 2 ? two.second : two.first;
  }

  FS_DEVICE void startRow(int y) {
    int2 span = taps.spans[patch.columns + y - patch.top];
    shows = how.down.covers(position.y + y);
    FS_EACH(j, TAPS) rows[j] = span.x + min(j, span.y - 1), down[j] = weight(taps.downWeights + (y - patch.top), patch.rows, j, span.y);
  }

  FS_DEVICE PixelSums<Real, F> at(int x) const {
    int2 span = taps.spans[x - patch.left];
    PixelSums<Real, F> pixel = {};
#pragma unroll(F::COMPUTED && TAPS > 2 ? 1 : TAPS)
    for (int i = 0; i < TAPS; i++) {
      int column = span.x + min(i, span.y - 1);
      Real across = weight(taps.acrossWeights + (x - patch.left), patch.columns, i, span.y), sums[C] = {};
      FS_EACH(j, TAPS) FS_EACH(c, C) sums[c] = S::added(sums[c], down[j], S::real(sample(column, rows[j], c)));
      FS_EACH(c, C) pixel.sums[c] = S::added(pixel.sums[c], across, sums[c]);
    }
    return pixel.finished(how, shows && how.across.covers(position.x + x));
  }

  FS_DEVICE Wide<typename F::T> sample(int x, int y, int c) const {
    using Pixel = If<ALIGNED && C == 4 && F::PIXEL_BYTES <= 16, WholePixels<F>, F>;
    if constexpr (F::COMPUTED) return F::sampleAt(picture, x, y, c);
    else return readPixel<Pixel>(rowAddress(picture, y) + (unsigned long long)unsigned(x) * F::PIXEL_BYTES, c);
  }
};

// A warp sums the columns under its row into shared memory, with wide loads. Then each lane sums across them.
template <class Real, class F, ResizeMethod METHOD, bool ALIGNED> struct TwoPasses {
  using S = Summing<Real, F, ALIGNED>;
  using Two = typename S::Two;
  static constexpr int C = F::CHANNELS;
  const Picture& picture;
  const Resampling& how;
  const Patch& patch;
  Position position;
  PatchTaps<Real, S, METHOD, true> taps;
  Real* row;
  int first, end;
  bool shows;

  FS_DEVICE TwoPasses(const Picture& picture, const Resampling& how, const Patch& patch, Position position)
      : picture(picture), how(how), patch(patch), position(position),
        taps(how, patch, position, resamplingMemory + how.sharedAt + blockDim.y * how.rowSamples * sizeof(Real)),
        row((Real*)(resamplingMemory + how.sharedAt) + threadIdx.y * how.rowSamples) {
    int2 last = taps.spans[patch.columns - 1];
    first = unsigned(taps.spans[0].x * C) / S::ITEM * S::ITEM, end = (last.x + last.y + 1 & ~1) * C;
  }

  struct Rows {
    const Picture& picture;
    int2 span;
    const Two* weights;
    int stride;

    template <int N> FS_DEVICE void sum(int sample, bool wanted, Real (&sums)[N]) const {
      if (wanted) S::sumRows(picture, sample, span.x, span.y, weights, stride, sums);
    }
  };

  FS_DEVICE void startRow(int y) {
    shows = how.down.covers(position.y + y);
    if (!shows) return;
    int2 span = taps.spans[patch.columns + y - patch.top];
    __syncwarp();
    S::fillRow(picture, first, end, row, Rows{picture, span, taps.downWeights + (y - patch.top), patch.rows});
    __syncwarp();
  }

  // Two pixels are read at a time, which at the usual ratios spreads the lanes over all banks.
  FS_DEVICE PixelSums<Real, F> at(int x) const {
    int2 span = taps.spans[x - patch.left];
    struct alignas((C == 4 ? 16 / sizeof(Real) : 2) * sizeof(Real)) Columns { Real sums[2 * C]; };
    const Columns* columns = (const Columns*)(row + (span.x * C - first));
    const Two* weights = taps.acrossWeights + (x - patch.left);
    PixelSums<Real, F> pixel = {};
    FS_NO_UNROLL for (int k = 0; k < (shows ? (span.y + 1) >> 1 : 0); k++) {
      Two two = weights[k * patch.columns];
      Columns both = columns[k];
      FS_EACH(c, C) pixel.sums[c] = S::added(S::added(pixel.sums[c], two.first, both.sums[c]), two.second, both.sums[C + c]);
    }
    return pixel.finished(how, shows && how.across.covers(position.x + x));
  }
};

// Two passes for any number of taps. A warp goes through the columns under its row a part at a time, and works out
// weights as it needs them. A patch is at most a warp wide.
template <class Real, class F, ResizeMethod METHOD, bool ALIGNED> struct LongPasses {
  using S = Summing<Real, F, ALIGNED>;
  using Taps = AxisTaps<METHOD>;
  static constexpr int C = F::CHANNELS;
  const Picture& picture;
  const Resampling& how;
  const Patch& patch;
  Position position;
  Real* row;  // after the weights of a run
  int y;

  FS_DEVICE LongPasses(const Picture& picture, const Resampling& how, const Patch& patch, Position position)
      : picture(picture), how(how), patch(patch), position(position),
        row((Real*)(resamplingMemory + how.sharedAt) + threadIdx.y * (RUN + how.rowSamples) + RUN) {}

  FS_DEVICE void startRow(int patchRow) { y = position.y + patchRow; }

  // Groups of this many lanes, a power of two, have the same taps.
  static FS_DEVICE Shares<Real, long long> sharesOf(const Taps& taps, int lanes, int lane, Real scale) {
    long long total = 0;
    FS_NO_UNROLL for (int tap = lane; tap < taps.count; tap += lanes) total += taps.height(tap);
    for (int other = 1; other < lanes; other *= 2) total += __shfl_xor_sync(~0u, total, other);
    return {total, scale};
  }

  struct Rows {
    const Picture& picture;
    const Taps& down;
    Shares<Real, long long> shares;
    typename S::Two* weights;

    FS_DEVICE Real weight(int tap) const { return tap < down.count ? shares.of(down.height(tap)) : 0; }

    template <int N> FS_DEVICE void sum(int sample, bool wanted, Real (&sums)[N]) const {
      double totals[N] = {};
      FS_NO_UNROLL for (int tap = 0; tap < down.count; tap += RUN) {
        __syncwarp();
        weights[threadIdx.x] = {weight(tap + 2 * threadIdx.x), weight(tap + 2 * threadIdx.x + 1)};
        __syncwarp();
        if (!wanted) continue;
        S::sumRows(picture, sample, down.first + tap, min(RUN, down.count - tap), weights, 1, sums);
        FS_EACH(i, N) totals[i] += sums[i];
      }
      FS_EACH(i, N) sums[i] = Real(totals[i]);
    }
  };

  FS_DEVICE PixelSums<Real, F> at(int x) const {
    PixelSums<Real, F> pixel = {};
    if (!how.down.covers(y)) return pixel.finished(how, false);
    Taps down(how.down, y), own(how.across, position.x + x), last(how.across, position.x + patch.right - 1);
    Rows rows{picture, down, sharesOf(down, 32, threadIdx.x, S::DOWN_SCALE), (typename S::Two*)(row - RUN)};
    auto shares = sharesOf(own, 1, 0, S::ACROSS_SCALE);
    int part = how.rowSamples / (16 * C) * 16, end = last.first + last.count, tap = 0;
    double totals[C] = {};
    FS_NO_UNROLL for (int left = Taps(how.across, position.x + patch.left).first & ~15; left < end; left += part) {
      int right = min(left + part, end);
      __syncwarp();
      S::fillRow(picture, left * C, right * C, row, rows);
      __syncwarp();
      for (int stop = min(own.count, right - own.first); tap < stop;) {
        int runEnd = min(stop, (tap | (RUN - 1)) + 1);
#pragma unroll 4
        for (; tap < runEnd; tap++) {
          Real weight = shares.of(own.height(tap));
          FS_EACH(c, C) pixel.sums[c] = S::added(pixel.sums[c], weight, row[(own.first + tap - left) * C + c]);
        }
        if (tap % RUN == 0 || tap == own.count) FS_EACH(c, C) totals[c] += pixel.sums[c], pixel.sums[c] = 0;
      }
    }
    FS_EACH(c, C) pixel.sums[c] = Real(totals[c]);
    return pixel.finished(how, how.across.covers(position.x + x));
  }
};

}  // namespace fs
