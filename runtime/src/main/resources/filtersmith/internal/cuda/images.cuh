// Images as kernels see them: reading with a border, and storing by the language's rules.

namespace fs {

// The numbers are those of Border.Mode.
enum Border { REPLICATE, REFLECT, MIRROR, WRAP, CONSTANT };

// Coordinates count from the region's first pixel; `left` to `bottom` are the parent's edges.
struct Picture {
  char* origin;
  long long step;
  int left, top, right, bottom;
  int width, height;
  int border, unused;
  unsigned long long constants[4];  // the constant border's pixel, stored as the image would store it
};

template <class Sample, int CHANNEL_COUNT, bool IS_HALF_SIZE = false> struct Format {
  using T = Sample;
  static constexpr int CHANNELS = CHANNEL_COUNT, PIXEL_BYTES = CHANNELS * sizeof(T);
  static constexpr bool HALF_SIZE = IS_HALF_SIZE, COMPUTED = false, ONE_ACCESS = false;  // see lead_in.cuh, and below
  static constexpr bool ENCODED = false, BY_PATCHES = false;  // see tensors.cuh and patches.cuh

  // A one-channel image serves every channel.
  static FS_DEVICE bool has(int channel) { return unsigned(channel) < (CHANNELS == 1 ? 4 : CHANNELS); }
  static FS_DEVICE int place(int channel) { return CHANNELS == 1 ? 0 : channel; }
};

// For an image whose pixels are aligned, and a kernel that wants all their channels.
template <class F> struct WholePixels : F { static constexpr bool ONE_ACCESS = true; };

constexpr int NOWHERE = -0x7fffffff - 1;

// Not inlined: it divides, and only pixels beyond the edge come here.
__device__ __noinline__ int foldedInside(int position, int first, int end, int border) {
  long long size = (long long)end - first, offset = (long long)position - first;
  long long period = border == WRAP ? size : border == REFLECT ? 2 * size : size > 1 ? 2 * size - 2 : 1;
  long long phase = offset % period;
  if (phase < 0) phase += period;
  return first + int(phase < size ? phase : period - phase - (border == REFLECT));
}

// The row or column that stands in for this one, or NOWHERE if the constant does.
FS_DEVICE int standIn(int position, int first, int end, int border) {
  int nearest = min(max(position, first), end - 1);
  if (nearest == position || border == REPLICATE) return nearest;
  return border == CONSTANT ? NOWHERE : foldedInside(position, first, end, border);
}
FS_DEVICE int columnFor(const Picture& p, int x) { return standIn(x, p.left, p.right, p.border); }
FS_DEVICE int rowFor(const Picture& p, int y) { return standIn(y, p.top, p.bottom, p.border); }

template <class F> FS_DEVICE char* addressOf(const Picture& p, int x, int y) {
  static_assert(!F::ENCODED, "A tensor's pixels have no one address.");
  return p.origin + y * p.step + (long long)x * F::PIXEL_BYTES;
}

template <class F> FS_DEVICE Wide<typename F::T> readPixel(const char* pixel, int channel) {
  using T = typename F::T;
  if constexpr (F::ONE_ACCESS) {
    unsigned words[F::PIXEL_BYTES / 4];
    loadAligned<F::PIXEL_BYTES>(pixel, words);
    return choose<F::CHANNELS>(channel, [&](int c) { return sampleOf<T>(words, c); });
  } else return load((const T*)pixel + channel);
}

// Left to itself, the compiler converts a narrow integer to float with an instruction of a quarter of the speed.
template <class To, class From> FS_DEVICE To widened(From sample) {
  if constexpr (SAME<To, float> && SAME<From, int>) { float r; asm("cvt.rn.f32.s32 %0, %1;" : "=f"(r) : "r"(sample)); return r; }
  else return To(sample);
}

template <class F> FS_DEVICE Wide<typename F::T> readInside(const Picture& p, int x, int y, int channel) {
  if constexpr (F::COMPUTED) return F::sampleAt(p, x, y, channel);
  else return readPixel<F>(addressOf<F>(p, x, y), channel);
}

// Takes the results of columnFor and rowFor. It reads even where the constant stands in, so that a window's reads
// have no branches between them and are in flight together.
template <class F> FS_DEVICE Wide<typename F::T> readStandIn(const Picture& p, int column, int row, int channel) {
  Wide<typename F::T> sample = readInside<F>(p, max(column, p.left), max(row, p.top), channel);
  Wide<typename F::T> constant = ((const typename F::T*)p.constants)[channel];
  return column == NOWHERE || row == NOWHERE ? constant : sample;
}

template <class F> FS_DEVICE Wide<typename F::T> readAnywhere(const Picture& p, int x, int y, int channel) {
  return readStandIn<F>(p, columnFor(p, x), rowFor(p, y), channel);
}

// Rounds a kernel's result for pixels of type T. Integers are left to saturate as they are packed.
template <class T> FS_DEVICE Wide<T> rounded(jint result) { return Wide<T>(result.value); }
template <class T> FS_DEVICE Wide<T> rounded(jlong result) {
  if constexpr (!IS_INTEGER<T>) return T(double(result.value));
  else return result == toLong(toInt(result)) ? int(result.value) : result < 0 ? -0x7fffffff : 0x7fffffff;
}
// Processors disagree on the bits of a NaN, so all are stored alike.
template <class T> FS_DEVICE Wide<T> rounded(double result) {
  if constexpr (IS_INTEGER<T>) return toInt(rint(result)).value;
  else if constexpr (SAME<T, float>) return __uint_as_float(result == result ? __float_as_uint(float(result)) : 0x7fc00000);
  else return __longlong_as_double(result == result ? __double_as_longlong(result) : 0x7ff8000000000000);
}
template <class T> FS_DEVICE Wide<T> rounded(float result) {
  if constexpr (IS_INTEGER<T>) { int r; asm("cvt.rni.s32.f32 %0, %1;" : "=r"(r) : "f"(result)); return r; }
  else if constexpr (SAME<T, float>) return __uint_as_float(result == result ? __float_as_uint(result) : 0x7fc00000);
  else return rounded<T>(double(result));
}

template <class T> FS_DEVICE T saturated(Wide<T> sample) {
  if constexpr (SAME<T, short>) return T(min(max(sample, -32768), 32767));
  else if constexpr (IS_INTEGER<T>) return T(min(max(sample, 0), int(T(-1))));
  else return sample;
}

template <class T> constexpr int OPAQUE_ALPHA = !IS_INTEGER<T> ? 1 : SAME<T, short> ? 32767 : sizeof(T) == 1 ? 255 : 65535;

// Takes an alpha through each type in turn, as Alpha.rescaled and a store would.
template <class From, class To, class... Later> FS_DEVICE auto rescaled(Wide<From> alpha) {
  using Real = If<sizeof(From) == 8 || sizeof(To) == 8, double, float>;
  Real scaled = Real(alpha) * Real(OPAQUE_ALPHA<To>);
  if constexpr (IS_INTEGER<From>) {
    // For every integer alpha, one correction gives the bits of a division, in a third of the instructions.
    constexpr Real DIVISOR = OPAQUE_ALPHA<From>, INVERSE = 1 / DIVISOR;
    scaled = ::fma(::fma(-(scaled * INVERSE), DIVISOR, scaled), INVERSE, scaled * INVERSE);
  }
  Wide<To> stored = saturated<To>(rounded<To>(scaled));
  if constexpr (sizeof...(Later) == 0) return stored;
  else return rescaled<To, Later...>(stored);
}

// @X and @Y of the first pixel, for one stage.
struct Position { int x, y; };

// The destination. An AC4 image takes its alpha from `alpha`, which may be the destination itself.
struct Target {
  Picture image, alpha;
  int* faults;
};

// `alpha` holds samples of the type Source, which earlier stages would store as Between. Without a Source it is opaque.
template <class Sample, int CHANNEL_COUNT, bool IS_AC4, class Source = Sample, class... Between>
struct Output : Format<Sample, CHANNEL_COUNT> {
  using T = Sample;
  using Plain = Format<Sample, CHANNEL_COUNT>;
  static constexpr bool AC4 = IS_AC4, COPIES_ALPHA = AC4 && SAME<Source, T> && sizeof...(Between) == 0;

  static FS_DEVICE Wide<T> computedAlpha(const Target& to, int x, int y) {
    if constexpr (SAME<Source, void>) return OPAQUE_ALPHA<T>;
    else return rescaled<Source, Between..., T>(readInside<Format<Source, 4>>(to.alpha, x, y, 3));
  }

  // Stores compute(), or alpha: a kernel must not run for alpha, where it might fault.
  template <class Compute> static FS_DEVICE void store(const Target& to, int x, int y, int channel, Compute compute) {
    T* sample = (T*)addressOf<Output>(to.image, x, y) + channel;
    if (!AC4 || channel != 3) *sample = saturated<T>(rounded<T>(compute()));
    else if constexpr (AC4 && !COPIES_ALPHA) *sample = computedAlpha(to, x, y);
    else if (to.alpha.origin != to.image.origin) *sample = ((const T*)addressOf<Output>(to.alpha, x, y))[3];
  }
};

}  // namespace fs
