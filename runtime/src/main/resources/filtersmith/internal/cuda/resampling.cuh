// The taps and weights of a sampler's resample, with the bits of ResamplingAxis.java, and the sums down the columns.

namespace fs {

enum ResizeMethod { NEAREST, LINEAR, CUBIC, LANCZOS, AREA };

// ResampleFields.java fills these in.
struct Axis {
  double start, step, reach;
  int sourceSize, first, end, mostTaps;
  float gain, edge;

  FS_DEVICE bool covers(int index) const { return index >= first && index < end; }
};
struct Resampling {
  Axis across, down;
  unsigned long long fill[4];  // in the type of the sums
  int sharedAt, rowSamples;    // its part of the shared memory, and the sums that a warp has room for there
};

constexpr int RUN = 64;

template <ResizeMethod METHOD> FS_DEVICE float heightAt(const Axis& axis, float distance) {
  float d = distance * axis.gain, square = d * d;
  if constexpr (METHOD == NEAREST) return 1;
  else if constexpr (METHOD == LINEAR) return fmaxf(0, 1 - d);
  else if constexpr (METHOD == CUBIC) return d < 1 ? fmaf(fmaf(1.5f, d, -2.5f), square, 1) : 0.5f * (1 - d) * ((2 - d) * (2 - d));
  else if constexpr (METHOD == AREA) return fmaxf(0, fminf(1, (axis.edge - distance) * axis.gain));
  else {
    constexpr float FIT[] = {-4.651459e-11f, 2.5413687e-9f, -7.122819e-8f, 1.3593003e-6f, -1.8803888e-5f, 1.818845e-4f, -1.0971635e-3f, 3.0864198e-3f};
    float rest = FIT[0];
    FS_EACH(i, 7) rest = fmaf(rest, square, FIT[i + 1]);
    return (1 - square) * (4 - square) * ((9 - square) * (9 - square)) * rest;
  }
}

// Those of one column or row of the result.
template <ResizeMethod METHOD> struct AxisTaps {
  Axis axis;
  int first, count;
  float offset;

  FS_DEVICE AxisTaps(const Axis& axis, int index) : axis(axis) {
    double centre = ::fma(double(max(min(index, axis.end - 1), axis.first) - axis.first), axis.step, axis.start);
    first = min(max(__double2int_ru(centre - axis.reach), 0), axis.sourceSize - 1);
    count = min(min(max(__double2int_rd(centre + axis.reach), first), axis.sourceSize - 1) - first + 1, axis.mostTaps);
    offset = count == 1 ? 0 : float(first - centre);
  }
  FS_DEVICE int height(int tap) const { return __float2int_rn(heightAt<METHOD>(axis, fabsf(offset + float(tap))) * 0x1p24f); }
};

// Returns what turns heights into weights, times a power of two.
template <class Real, class Total> FS_DEVICE Real shareOf(Total total, Real scale) { return 1 / Real(total) * scale; }

// How samples of the format F are added up as Real. Unless ALIGNED, its rows may start anywhere.
template <class Real, class F, bool ALIGNED> struct Summing {
  using T = typename F::T;
  static constexpr int C = F::CHANNELS;
  // The samples of a row that a lane takes together.
  static constexpr int ITEM = F::COMPUTED ? 4 * C : sizeof(T) == 1 ? 8 : 16 / sizeof(T);

  // The bits of an unsigned sample are a subnormal float, which saves converting it. The weights make up for that.
  static constexpr bool AS_BITS = SAME<Real, float> && IS_INTEGER<T> && !SAME<T, short>;
  static constexpr Real DOWN_SCALE = AS_BITS ? 0x1p120 : 1, ACROSS_SCALE = AS_BITS ? 0x1p29 : 1;

  static FS_DEVICE Real real(Wide<T> sample) {
    if constexpr (AS_BITS) return __int_as_float(sample);
    else return widened<Real>(sample);
  }

  // Only a floating sample could make something of a weight of 0.
  static FS_DEVICE Real added(Real sum, Real weight, Real sample) {
    return IS_INTEGER<T> || weight != 0 ? ::fma(weight, sample, sum) : sum;
  }

  // N samples of a row, from the one with this index on.
  template <int N> struct Loaded {
    static constexpr int BYTES = N * sizeof(T);
    unsigned words[ceilDiv(BYTES, 4)];
    Wide<T> single;

    FS_DEVICE void read(const Picture& p, unsigned sample, int y, const char* address) {
      if constexpr (N == 1 && F::COMPUTED) single = F::sampleAt(p, sample / C, y, sample % C);
      else if constexpr (N == 1) single = load((const T*)address);
      else if constexpr (F::COMPUTED) F::template samplesAt<N>(p, sample / C, y, 0, words);
      else if constexpr (ALIGNED) loadAligned<BYTES>(address, words);
      else loadUnaligned<BYTES, BYTES, sizeof(T)>(address, words);
    }
    FS_DEVICE Real operator[](int i) const { return real(N == 1 ? single : sampleOf<T>(words, i)); }
  };

  struct alignas(2 * sizeof(Real)) Two { Real first, second; };

  // Where a sum down the columns stands. Its weights come in twos, `stride` apart, and are padded with a 0.
  struct Descent {
    unsigned sample;
    int y, rowsLeft;
    const char* address;
    const Two* weights;
    int stride;
  };

  // Adds ROWS rows, whose loads are in flight together. The last may be one too many, and then repeats the one before.
  template <int ROWS, int N> static FS_DEVICE void addRows(const Picture& p, Descent& at, Real (&sums)[N]) {
    Loaded<N> rows[ROWS];
    FS_EACH(j, ROWS) {
      rows[j].read(p, at.sample, at.y, at.address);
      if (j != ROWS - 2 || at.rowsLeft >= ROWS) at.y++, at.address += p.step;
    }
    FS_EACH(j, ROWS / 2) {
      Two weights = *at.weights;
      at.weights += at.stride;
      FS_EACH(i, N) sums[i] = added(added(sums[i], weights.first, rows[2 * j][i]), weights.second, rows[2 * j + 1][i]);
    }
    at.rowsLeft -= ROWS;
  }

  // Sums at most RUN rows.
  template <int N>
  static FS_DEVICE void sumRows(const Picture& p, unsigned sample, int y, int count, const Two* weights, int stride, Real (&sums)[N]) {
    constexpr int MOST = F::COMPUTED ? 2 : N == 1 || N * sizeof(T) > 8 || !ALIGNED ? 4 : 8;
    Descent at{sample, y, count, rowAddress(p, y) + sample * (unsigned long long)sizeof(T), weights, stride};
    FS_EACH(i, N) sums[i] = 0;
    FS_NO_UNROLL while (at.rowsLeft > MOST - 2) addRows<MOST>(p, at, sums);
    if constexpr (MOST > 4) {
      if (at.rowsLeft > 4) return addRows<6>(p, at, sums);
      if (at.rowsLeft > 2) return addRows<4>(p, at, sums);
    }
    if constexpr (MOST > 2) {
      if (at.rowsLeft > 0) addRows<2>(p, at, sums);
    }
  }

  // A warp fills `row` with the columns' sums for the samples from a multiple of ITEM up to `end`. All its lanes call
  // rows.sum(sample, wanted, sums) together.
  template <class Rows> static FS_DEVICE void fillRow(const Picture& p, int first, int end, Real* row, const Rows& rows) {
    int least = max(p.left, 0) * C, most = p.right * C;
    int itemsFirst = max(first, int(unsigned(least + ITEM - 1) / ITEM * ITEM));
    int itemsEnd = max(itemsFirst, int(unsigned(min(end + ITEM - 1, most)) / ITEM * ITEM));
    FS_NO_UNROLL for (int start = itemsFirst; start < itemsEnd; start += 32 * ITEM) {
      int sample = start + threadIdx.x * ITEM;
      struct alignas(16) { Real sums[ITEM]; } item;
      rows.sum(sample, sample < itemsEnd, item.sums);
      if (sample < itemsEnd) *(decltype(item)*)(row + (sample - first)) = item;
    }
    // No item crosses an edge of the picture. Samples beyond it have no weight, but must be finite.
    int before = itemsFirst - first, ragged = before + max(0, end - itemsEnd);
    FS_NO_UNROLL for (int start = 0; start < ragged; start += 32) {
      int i = start + threadIdx.x, sample = i < before ? first + i : itemsEnd + (i - before);
      Real one[1];
      rows.sum(min(max(sample, least), most - 1), i < ragged, one);
      if (i < ragged) row[sample - first] = one[0];
    }
  }
};

}  // namespace fs
