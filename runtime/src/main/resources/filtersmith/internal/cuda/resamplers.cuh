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
  FS_DEVICE PixelSums finished() const {
    PixelSums pixel;
    FS_EACH(c, F::CHANNELS) pixel.sums[c] = IS_INTEGER<typename F::T> ? sums[c] : sums[c] + 0;
    return pixel;
  }
  static FS_DEVICE PixelSums fillOf(const Resampling& how) {
    PixelSums pixel;
    FS_EACH(c, F::CHANNELS) pixel.sums[c] = ((const Real*)how.fill)[c];
    return pixel;
  }
  FS_DEVICE Reduced<Real> of(Faults faults, int channel) const { return {faults, F::has(channel), channelOf(sums, F::place(channel))}; }
};

// The taps of a patch's columns and rows, worked out once by its block. Unless their most is KNOWN, those of a column
// start an even number of pixels from `origin`, if need be with a weight of 0.
template <class Real, class S, ResizeMethod METHOD, int KNOWN> struct PatchTaps {
  using Two = typename S::Two;
  struct alignas(8) Span {
    int first, count;  // the count is negative where the fill shows
  };
  Two *acrossWeights, *downWeights;  // by two taps, and then by column or row
  Span *columns, *rows;

  static FS_DEVICE int acrossTwos(const Resampling& how) { return KNOWN ? (KNOWN + 1) / 2 : how.across.mostTaps / 2 + 1; }
  static FS_DEVICE int downTwos(const Resampling& how) { return ((KNOWN ? KNOWN : how.down.mostTaps) + 1) / 2; }

  // Only finds their places.
  FS_DEVICE PatchTaps(const Resampling& how, const Patch& patch, char* memory) {
    acrossWeights = (Two*)memory, downWeights = acrossWeights + acrossTwos(how) * patch.columns;
    columns = (Span*)(downWeights + downTwos(how) * patch.rows), rows = columns + patch.columns;
  }
  FS_DEVICE PatchTaps(const Resampling& how, const Patch& patch, Position position, char* memory) : PatchTaps(how, patch, memory) {
    workOut<0>(how, patch, position, 0);
    __syncthreads();
  }

  // Unless the block's THREADS are given, there is one for each column. Rows go to the last, which the columns leave idle.
  template <int THREADS> FS_DEVICE void workOut(const Resampling& how, const Patch& patch, Position position, int origin) {
    int thread = threadIdx.y * 32 + threadIdx.x;
    FS_NO_UNROLL for (int i = thread; i < patch.columns; i += THREADS) {
      int x = position.x + min(patch.left + i, patch.right - 1);
      columns[i] = put(how.across, x, !KNOWN, origin, acrossTwos(how), acrossWeights + i, patch.columns, S::ACROSS_SCALE);
      if (THREADS == 0) break;
    }
    FS_NO_UNROLL for (int row = 32 * blockDim.y - 1 - thread; row < patch.rows; row += THREADS) {
      int y = position.y + min(patch.top + row, patch.bottom - 1);
      rows[row] = put(how.down, y, false, 0, downTwos(how), downWeights + row, patch.rows, S::DOWN_SCALE);
      if (THREADS == 0) break;
    }
  }

  static FS_DEVICE Span put(const Axis& axis, int index, bool even, int origin, int twos, Two* weights, int stride, Real scale) {
    AxisTaps<METHOD> taps(axis, index);
    int lead = even ? taps.first - origin & 1 : 0, total = 0;
    auto height = [&](int tap) { return taps.height(tap) & -int(unsigned(tap) < taps.count); };
    // The heights wait in the weights' place for their total.
#pragma unroll(KNOWN ? 3 : 1)
    for (int k = 0; k < twos; k++) {
      int first = height(2 * k - lead), second = height(2 * k + 1 - lead);
      weights[k * stride] = {widened<Real>(first), widened<Real>(second)};
      total += first + second;
    }
    Real share = shareOf(total, scale);
#pragma unroll(KNOWN ? 3 : 1)
    for (int k = 0; k < twos; k++) {
      Two heights = weights[k * stride];
      weights[k * stride] = {heights.first * share, heights.second * share};
    }
    return {taps.first - lead, axis.covers(index) ? taps.count + lead : -(taps.count + lead)};
  }

  // Adds a column's taps, from `first` on, in rows of sums that lie STRIDE apart. Two pixels are read at a time, which at
  // the usual ratios spreads the lanes over all banks.
  template <int C, int STRIDE, class Sums, int ROWS>
  FS_DEVICE void sumAcross(const Real* first, int column, int count, int patchColumns, Sums (&pixels)[ROWS]) const {
    struct alignas((C == 4 ? 16 / sizeof(Real) : 2) * sizeof(Real)) Columns { Real sums[2 * C]; };
    const Two* weights = acrossWeights + column;
    FS_NO_UNROLL do {
      Two two = *weights;
      FS_EACH(r, ROWS) {
        Columns both = *(const Columns*)(first + r * STRIDE);
        FS_EACH(c, C) pixels[r].sums[c] = S::added(S::added(pixels[r].sums[c], two.first, both.sums[c]), two.second, both.sums[C + c]);
      }
      weights += patchColumns, first += 2 * C;
    } while ((count -= 2) > 0);
  }
};

// Each pixel reads its own few taps, so that the source's other pixels cost nothing.
template <class Real, class F, ResizeMethod METHOD, bool ALIGNED> struct Gather {
  using S = Summing<Real, F, ALIGNED>;
  static constexpr int C = F::CHANNELS, TAPS = METHOD == NEAREST ? 1 : METHOD == LINEAR ? 2 : METHOD == CUBIC ? 4 : 6;
  const Picture& picture;
  const Resampling& how;
  const Patch& patch;
  PatchTaps<Real, S, METHOD, TAPS> taps;
  int rows[TAPS];
  Real down[TAPS];
  bool shows;

  FS_DEVICE Gather(const Picture& picture, const Resampling& how, const Patch& patch, Position position)
      : picture(picture), how(how), patch(patch), taps(how, patch, position, resamplingMemory + how.sharedAt) {}

  static FS_DEVICE Real weight(const typename S::Two* weights, int stride, int tap) {
    typename S::Two two = weights[tap / 2 * stride];
    return tap % 2 ? two.second : two.first;
  }

  // Taps beyond the last repeat the first, with a weight of 0.
  FS_DEVICE void startRow(int y) {
    auto span = taps.rows[y - patch.top];
    shows = span.count > 0;
    FS_EACH(j, TAPS) rows[j] = span.first + (j < span.count ? j : 0), down[j] = weight(taps.downWeights + (y - patch.top), patch.rows, j);
  }

  // The taps of a computed patch share their windows' cells.
  FS_DEVICE auto samplesFrom(int first) const {
    if constexpr (F::BY_PATCHES) {
      return [all = F::template patchAt<TAPS, TAPS>(picture, first, rows[0])](int, int i, int j, int c) { return all.sample(j, i * C + c); };
    } else return [this](int column, int, int j, int c) { return sample(column, rows[j], c); };
  }

  FS_DEVICE PixelSums<Real, F> at(int x) const {
    auto span = taps.columns[x - patch.left];
    PixelSums<Real, F> pixel = {};
    auto sample = samplesFrom(span.first);
#pragma unroll(F::COMPUTED && !F::BY_PATCHES && TAPS > 2 ? 1 : TAPS)
    for (int i = 0; i < TAPS; i++) {
      int column = span.first + (i < span.count ? i : 0);
      Real across = weight(taps.acrossWeights + (x - patch.left), patch.columns, i), sums[C] = {};
      FS_EACH(j, TAPS) FS_EACH(c, C) sums[c] = S::added(sums[c], down[j], S::real(sample(column, i, j, c)));
      FS_EACH(c, C) pixel.sums[c] = S::added(pixel.sums[c], across, sums[c]);
    }
    return shows && span.count > 0 ? pixel.finished() : pixel.fillOf(how);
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
  PatchTaps<Real, S, METHOD, 0> taps;
  Real* row;
  int first, end;
  bool shows;

  FS_DEVICE TwoPasses(const Picture& picture, const Resampling& how, const Patch& patch, Position position)
      : picture(picture), how(how), patch(patch),
        taps(how, patch, position, resamplingMemory + how.sharedAt + blockDim.y * how.rowSamples * sizeof(Real)),
        row((Real*)(resamplingMemory + how.sharedAt) + threadIdx.y * how.rowSamples) {
    auto last = taps.columns[patch.columns - 1];
    first = unsigned(taps.columns[0].first * C) / S::ITEM * S::ITEM, end = (last.first + abs(last.count) + 1 & ~1) * C;
  }

  struct Rows {
    const Picture& picture;
    int first, count;
    const Two* weights;
    int stride;

    template <int N> FS_DEVICE void sum(int sample, bool wanted, Real (&sums)[N]) const {
      if (wanted) S::sumRows(picture, sample, first, count, weights, stride, sums);
    }
  };

  FS_DEVICE void startRow(int y) {
    auto span = taps.rows[y - patch.top];
    shows = span.count > 0;
    if (!shows) return;
    __syncwarp();
    S::fillRow(picture, first, end, row, Rows{picture, span.first, span.count, taps.downWeights + (y - patch.top), patch.rows});
    __syncwarp();
  }

  FS_DEVICE PixelSums<Real, F> at(int x) const {
    auto span = taps.columns[x - patch.left];
    PixelSums<Real, F> pixel[1] = {};
    if (!shows || span.count < 0) return pixel[0].fillOf(how);
    taps.template sumAcross<C, 0>(row + (span.first * C - first), x - patch.left, span.count, patch.columns, pixel);
    return pixel[0].finished();
  }
};

// Two passes for any number of taps. A warp goes through the columns under its row a part at a time, and works out
// weights as it needs them. A patch's width is a power of two, up to a warp's.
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
  static FS_DEVICE Real shareAmong(int lanes, const Taps& taps, Real scale) {
    long long total = 0;
    FS_NO_UNROLL for (int tap = threadIdx.x & (lanes - 1); tap < taps.count; tap += lanes) total += taps.height(tap);
    for (int other = 1; other < lanes; other *= 2) total += __shfl_xor_sync(~0u, total, other);
    return shareOf(total, scale);
  }

  struct Rows {
    const Picture& picture;
    const Taps& down;
    Real share;
    typename S::Two* weights;

    FS_DEVICE Real weight(int tap) const { return tap < down.count ? Real(down.height(tap)) * share : 0; }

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

  // The lanes of a group share a pixel: each works out one of the next weights, and all add them up alike.
  FS_DEVICE PixelSums<Real, F> at(int x) const {
    PixelSums<Real, F> pixel = {};
    if (!how.down.covers(y)) return pixel.fillOf(how);
    int lanes = 32 / patch.columns, group = threadIdx.x / lanes;
    unsigned groupLanes = ~0u >> (32 - lanes) << group * lanes;
    Taps down(how.down, y), own(how.across, position.x + min(patch.left + group, patch.right - 1));
    Taps last(how.across, position.x + patch.right - 1);
    Rows rows{picture, down, shareAmong(32, down, S::DOWN_SCALE), (typename S::Two*)(row - RUN)};
    Real share = shareAmong(lanes, own, S::ACROSS_SCALE);
    int part = how.rowSamples / (16 * C) * 16, end = last.first + last.count, tap = 0;
    double totals[C] = {};
    FS_NO_UNROLL for (int left = Taps(how.across, position.x + patch.left).first & ~15; left < end; left += part) {
      int right = min(left + part, end);
      __syncwarp();
      S::fillRow(picture, left * C, right * C, row, rows);
      __syncwarp();
      FS_NO_UNROLL for (int stop = min(own.count, right - own.first); tap < stop;) {
        int count = min(min(lanes, stop - tap), RUN - tap % RUN);
        Real weights = Real(own.height(tap + (threadIdx.x & (lanes - 1)))) * share;
        const Real* columns = row + (own.first + tap - left) * C;
#pragma unroll 4
        for (int i = 0; i < count; i++) {
          Real weight = __shfl_sync(groupLanes, weights, i, lanes);
          FS_EACH(c, C) pixel.sums[c] = S::added(pixel.sums[c], weight, columns[i * C + c]);
        }
        tap += count;
        if (tap % RUN == 0 || tap == own.count) FS_EACH(c, C) totals[c] += pixel.sums[c], pixel.sums[c] = 0;
      }
    }
    FS_EACH(c, C) pixel.sums[c] = __shfl_sync(~0u, Real(totals[c]), (x - patch.left) * lanes);
    return how.across.covers(position.x + x) ? pixel.finished() : pixel.fillOf(how);
  }
};

}  // namespace fs
