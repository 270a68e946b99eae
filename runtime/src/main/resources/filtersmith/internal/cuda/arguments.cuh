// The objects that a functor gets: masks, windows, arrays and reductions.

namespace fs {

// What Java calls a value of the C type T.
template <class T> using Java = If<SAME<T, bool> || SAME<T, float> || SAME<T, double>, T, If<sizeof(T) == 8, jlong, jint>>;

struct MaskData {
  const unsigned char* cells;
  int minDx, minDy, width, height, count, unused;
  Reciprocal byCount;
  unsigned bits[8];  // the cells of a mask whose size is compiled in
};

// A mask whose size and anchor are compiled in. FULL says that every cell is on.
template <int MIN_DX, int MIN_DY, int COLUMNS, int ROWS, bool IS_FULL> struct FixedMask {
  static constexpr bool FULL = IS_FULL, FIXED = true;
  static constexpr int LEFT = -MIN_DX, UP = -MIN_DY, WIDTH = COLUMNS, HEIGHT = ROWS;
  static constexpr int UNROLL_ROWS = WIDTH * HEIGHT <= 81 ? HEIGHT : 1, UNROLL_COLUMNS = WIDTH <= 33 ? WIDTH : 4;
  const MaskData& data;

  FS_DEVICE int minDx() const { return MIN_DX; }
  FS_DEVICE int minDy() const { return MIN_DY; }
  FS_DEVICE int width() const { return WIDTH; }
  FS_DEVICE int height() const { return HEIGHT; }
  FS_DEVICE int count() const { return FULL ? WIDTH * HEIGHT : data.count; }
  FS_DEVICE bool on(int cell) const { return FULL || data.bits[cell / 32] >> cell % 32 & 1; }
};

template <bool IS_FULL> struct AnyMask {
  static constexpr bool FULL = IS_FULL, FIXED = false;
  static constexpr int UNROLL_ROWS = 1, UNROLL_COLUMNS = 2;
  const MaskData& data;

  // The assumptions let the compiler see that (0, 0), and loops between the bounds, stay inside.
  static FS_DEVICE int within(int value, int least, int most) {
    __builtin_assume(value >= least);
    __builtin_assume(value <= most);
    return value;
  }
  FS_DEVICE int minDx() const { return within(data.minDx, -32767, 0); }
  FS_DEVICE int minDy() const { return within(data.minDy, -32767, 0); }
  FS_DEVICE int width() const { return within(data.width, 1, 32767); }
  FS_DEVICE int height() const { return within(data.height, 1, 32767); }
  FS_DEVICE int count() const { return within(data.count, 1, 1 << 26); }
  FS_DEVICE bool on(int cell) const { return FULL || load(data.cells + cell); }
};

// Adds the cells again where their sum overflowed, as Means.java does. Cells in registers need it unrolled.
template <class F, bool UNROLLED = true, class M, class Cells> FS_DEVICE double hugeMean(M mask, const Cells& cells, long) {
  constexpr double GREATEST = 0x1.fffffffffffffp1023;
  double scaled = 0;
#pragma unroll(UNROLLED ? M::UNROLL_ROWS : 1)
  for (int j = 0; j < mask.height() && (UNROLLED || scaled == scaled); j++) {
#pragma unroll(UNROLLED ? M::UNROLL_COLUMNS : 1)
    for (int i = 0; i < mask.width(); i++) {
      if (mask.on(j * mask.width() + i)) scaled += cells.read(i, j, F::place(cells.channel)) * 0x1p-27;
    }
  }
  double mean = scaled / mask.count() * 0x1p27;
  return math::isFinite(scaled) && math::abs(mean) >= GREATEST * (1 - mask.count() * 0x1p-53) ? math::copySign(GREATEST, mean) : mean;
}

// Cells that are also in memory read them there, so that no register is kept for this. The last argument prefers them.
template <class F, class M, class Cells> FS_DEVICE auto hugeMean(M mask, const Cells& cells, int) -> decltype(cells.hugeMean(mask)) {
  return cells.hugeMean(mask);
}

// A full mask's cells that an earlier stage left in registers are always added a second time, scaled down. A branch would keep
// them all alive, whereas this way neighbours share their rows' sums.
template <class Cells, class = void> constexpr bool IS_HELD = false;
template <class Cells> constexpr bool IS_HELD<Cells, decltype(void(Cells::HELD))> = Cells::HELD;

// For a finite sum, one correction gives a product the bits of the division, which would branch. Only a tie
// between subnormals could go wrong, but an odd count has none, and a power of two has an exact inverse.
template <int COUNT, class T> FS_DEVICE T dividedBy(T sum) {
  if constexpr (COUNT % 2 == 0 && (COUNT & (COUNT - 1)) != 0) return sum / COUNT;
  T inverse = T(1) / COUNT, rough = sum * inverse;
  return math::fma(math::fma(-rough, T(COUNT), sum), inverse, rough);
}

template <class F, class M, class T, class Cells> FS_DEVICE T heldMean(T sum, const Cells& cells) {
  constexpr int COUNT = M::WIDTH * M::HEIGHT;
  constexpr T SCALE = 0x1p-27, GREATEST = SAME<T, float> ? 0x1.fffffep127 : 0x1.fffffffffffffp1023, ROUNDING = SAME<T, float> ? 0x1p-24 : 0x1p-53;
  if constexpr (COUNT == 1) return sum;
  T scaled = -T(0);
#pragma unroll(M::UNROLL_ROWS)
  for (int j = 0; j < M::HEIGHT; j++) {
    T row = -T(0);
#pragma unroll(M::UNROLL_COLUMNS)
    for (int i = 0; i < M::WIDTH; i++) row = math::fma(T(cells.read(i, j, F::place(cells.channel))), SCALE, row);
    scaled += row;
  }
  bool fits = math::isFinite(sum);
  T total = fits ? sum : scaled, mean = dividedBy<COUNT>(total) * (fits ? T(1) : 1 / SCALE), end = math::copySign(GREATEST, mean);
  mean = math::abs(mean) >= GREATEST * (1 - COUNT * ROUNDING) ? end : mean;
  return math::isFinite(total) ? mean : total;
}

template <class M, class Cells> FS_DEVICE auto centreOf(M mask, const Cells& cells, int channel, long) {
  return cells.read(-mask.minDx(), -mask.minDy(), channel);
}
template <class M, class Cells> FS_DEVICE auto centreOf(M, const Cells& cells, int channel, int) -> decltype(cells.centre(channel)) {
  return cells.centre(channel);
}

// Whether an input may lack the channel that is being computed. Even a check that folds away takes long to compile.
#ifdef FS_FOUR_CHANNELS
template <class F> constexpr bool MAY_LACK_CHANNEL = F::CHANNELS == 3;
#else
template <class F> constexpr bool MAY_LACK_CHANNEL = false;
#endif

// Whether a schedule has divided the sums of these cells, so that they are means.
template <class Cells, class = void> constexpr bool IS_DIVIDED = false;
template <class Cells> constexpr bool IS_DIVIDED<Cells, decltype(void(Cells::DIVIDED))> = true;

// `Cells` reads by the mask's column and row and a channel that exists, and knows the current channel.
template <class Seen, class F, class M, DivisorKind COUNT_KIND, class Cells> struct Window {
  using Mask = M;
  using Source = F;
  Faults faults;
  M mask;
  Cells cells;

  FS_DEVICE jint minDx() const { return mask.minDx(); }
  FS_DEVICE jint minDy() const { return mask.minDy(); }
  FS_DEVICE jint maxDx() const { return mask.minDx() + mask.width() - 1; }
  FS_DEVICE jint maxDy() const { return mask.minDy() + mask.height() - 1; }
  FS_DEVICE jint count() const { return mask.count(); }
  FS_DEVICE Divisor<COUNT_KIND> countDivisor() const { return {faults, mask.data.byCount}; }

  FS_DEVICE bool holds(jint dx, jint dy) const {
    // Without a branch, so that the samples of a thread share one test.
    return ((dx == 0) | ((dx >= minDx()) & (dx <= maxDx()))) & ((dy == 0) | ((dy >= minDy()) & (dy <= maxDy())));
  }
  FS_DEVICE bool isOn(jint dx, jint dy) const { return holds(dx, dy) && isOnInside(dx, dy); }
  FS_DEVICE bool isOnInside(jint dx, jint dy) const { return mask.on((dy.value - mask.minDy()) * mask.width() + dx.value - mask.minDx()); }
  FS_DEVICE Java<Seen> at(jint dx, jint dy, jint channel) const {
    faults.require(holds(dx, dy), OUTSIDE_WINDOW);
    return atInside(dx, dy, channel);
  }
  FS_DEVICE Java<Seen> atInside(jint dx, jint dy) const {
    if constexpr (MAY_LACK_CHANNEL<F>) return atInside(dx, dy, cells.channel);
    else return widened<Seen>(cells.read(dx.value - mask.minDx(), dy.value - mask.minDy(), F::place(cells.channel)));
  }
  FS_DEVICE Java<Seen> atInside(jint dx, jint dy, jint channel) const {
    faults.require(F::has(channel.value), MISSING_CHANNEL);
    return widened<Seen>(cells.read(dx.value - mask.minDx(), dy.value - mask.minDy(), F::place(channel.value)));
  }
  FS_DEVICE Java<Seen> at(jint dx, jint dy) const {
    faults.require(holds(dx, dy), OUTSIDE_WINDOW);
    return atInside(dx, dy);
  }
  FS_DEVICE Java<Seen> centre(jint channel) const {
    faults.require(F::has(channel.value), MISSING_CHANNEL);
    return widened<Seen>(centreOf(mask, cells, F::place(channel.value), 0));
  }
  FS_DEVICE Java<Seen> centre() const { return centre(cells.channel); }

  FS_DEVICE Seen mean(Seen sum) const {
    if constexpr (IS_DIVIDED<Cells>) return sum;
    if constexpr (IS_HELD<Cells> && SAME<Seen, typename F::T>) return heldMean<F, M>(sum, cells);
    if constexpr (!IS_HELD<Cells> && !IS_INTEGER<typename F::T>) {
      if (__builtin_expect(!math::isFinite(sum), 0)) return Seen(hugeMean<F>(mask, cells, 0));
    }
    return sum / Seen(mask.count());
  }
};

template <class Seen, class F, DivisorKind COUNT_KIND, class M, class Cells>
FS_DEVICE Window<Seen, F, M, COUNT_KIND, Cells> window(Faults faults, M mask, Cells cells) { return {faults, mask, cells}; }

// The cells of a small window in memory. Its rows and columns go through the border once, ahead of the reads.
template <class F, class M> struct NearCells {
  const Picture& picture;
  int channel, columns[M::WIDTH], rows[M::HEIGHT];

  FS_DEVICE NearCells(const Picture& picture, M, int x, int y, int channel) : picture(picture), channel(channel) {
    FS_UNROLL for (int i = 0; i < M::WIDTH; i++) columns[i] = columnFor(picture, (x >> F::HALF_SIZE) + i - M::LEFT);
    FS_UNROLL for (int j = 0; j < M::HEIGHT; j++) rows[j] = rowFor(picture, (y >> F::HALF_SIZE) + j - M::UP);
  }
  FS_DEVICE auto read(int i, int j, int c) const { return readStandIn<F>(picture, columns[i], rows[j], c); }
};

template <class F, class M> __device__ __noinline__ double storedHugeMean(const Picture& picture, M mask, int sample, int y);

// The cells of any window in memory.
template <class F, class M> struct FarCells {
  const Picture& picture;
  int channel, left, top;
  bool inside;

  FS_DEVICE FarCells(const Picture& picture, M mask, int x, int y, int channel)
      : picture(picture), channel(channel), left((x >> F::HALF_SIZE) + mask.minDx()), top((y >> F::HALF_SIZE) + mask.minDy()) {
    inside = left >= picture.left && left <= picture.right - mask.width()
        && top >= picture.top && top <= picture.bottom - mask.height();
  }
  FS_DEVICE auto read(int i, int j, int c) const {
    return inside ? readInside<F>(picture, left + i, top + j, c) : readAnywhere<F>(picture, left + i, top + j, c);
  }
  FS_DEVICE double hugeMean(M mask) const {
    return storedHugeMean<F>(picture, mask, (left - mask.minDx()) * F::CHANNELS + F::place(channel), top - mask.minDy());
  }
};

// Not inlined: hardly any pixel comes here. `sample` counts along the row, and may be negative.
template <class F, class M> __device__ __noinline__ double storedHugeMean(const Picture& picture, M mask, int sample, int y) {
  int channel = unsigned(sample % F::CHANNELS + F::CHANNELS) % F::CHANNELS, x = (sample - channel) / F::CHANNELS;
  return hugeMean<F, false>(mask, FarCells<F, M>(picture, mask, x * (1 + F::HALF_SIZE), y * (1 + F::HALF_SIZE), channel), 0L);
}

// An array among the kernel's parameters, where a known index costs no load.
template <class T, int LENGTH> struct InlineArray {
  T elements[LENGTH > 0 ? LENGTH : 1];
  FS_DEVICE int length() const { return LENGTH; }
  FS_DEVICE T get(int i) const { return elements[i]; }
};

// An array in device memory. Knowing a least length lets the compiler prove that a pixel is a valid index.
template <class T, int AT_LEAST> struct MemoryArray {
  const T* elements;
  int count, unused;
  FS_DEVICE int length() const { return count; }
  FS_DEVICE T get(int i) const { return elements[i]; }
};

using MemoryBytes = MemoryArray<char, 0>;

template <class Storage> struct Array;
template <template <class, int> class Storage, class T, int KNOWN> struct Array<Storage<T, KNOWN>> {
  Faults faults;
  const Storage<T, KNOWN>& storage;

  FS_DEVICE jint length() const { return storage.length(); }
  FS_DEVICE Java<T> operator[](jint i) const {
    faults.require((unsigned(i.value) < unsigned(KNOWN)) | (unsigned(i.value) < unsigned(storage.length())), OUTSIDE_ARRAY);
    return storage.get(i.value);
  }
  FS_DEVICE Java<T> atInside(jint i) const { return storage.get(i.value); }
  template <int END> FS_DEVICE Java<T> below(jint i) const { return END <= KNOWN ? Java<T>(storage.get(i.value)) : (*this)[i]; }
};

// A reduction's result. It faults only if it is used, since the output may have a channel that the input lacks.
template <class Result> struct Reduced {
  Faults faults;
  bool exists;
  Result result;

  FS_DEVICE Result operator()() const {
    faults.require(exists, MISSING_CHANNEL);
    return result;
  }
};

#ifdef FS_BATCH_INPUTS
// Each layer of the grid filters one image. Images that lie alike share their arguments, which follow the list of images,
// and differ only in their addresses. LaunchBatch.java fills this in.
struct BatchImage { long long argumentsOffset, output, alpha, inputs[FS_BATCH_INPUTS]; };
template <class Arguments> using Parameter = const BatchImage*;

constexpr FS_DEVICE auto inputAt(int input) { return sizeof(Target) + input * (sizeof(Picture) + sizeof(MaskData)); }

// A block keeps its arguments in shared memory, which can be indexed as a parameter can.
template <class Arguments> FS_DEVICE const Arguments& argumentsIn(const BatchImage* images) {
  __shared__ long long words[sizeof(Arguments) / 8];
  awaitEarlierKernels();  // for a kernel that would otherwise wait later
  BatchImage image = images[blockIdx.z];
  for (unsigned i = threadIdx.y * blockDim.x + threadIdx.x; i < sizeof(Arguments) / 8; i += blockDim.x * blockDim.y) {
    long long word = load((const long long*)((const char*)images + image.argumentsOffset) + i);
    FS_UNROLL for (int k = 1; k < FS_BATCH_INPUTS; k++) word = i == inputAt(k) / 8 ? image.inputs[k] : word;
    words[i] = i == 0 ? image.output : i == sizeof(Picture) / 8 ? image.alpha : i == inputAt(0) / 8 ? image.inputs[0] : word;
  }
  __syncthreads();
  return *(const Arguments*)words;
}
FS_DEVICE unsigned blockRow() { return blockIdx.y; }
#else
template <class Arguments> using Parameter = Arguments;
template <class Arguments> FS_DEVICE const Arguments& argumentsIn(const Arguments& parameter) { return parameter; }
// The grid's rows go on in z, because y holds only 65,535.
FS_DEVICE unsigned blockRow() { return blockIdx.z * gridDim.y + blockIdx.y; }
#endif

}  // namespace fs

// Confirms where Java writes a field. NVRTC has no offsetof.
#define FS_FIELD(STRUCT, FIELD, OFFSET, BYTES) \
  static_assert((unsigned long long)__INTADDR__(&((STRUCT*)0)->FIELD) == OFFSET && sizeof(STRUCT::FIELD) == BYTES)
