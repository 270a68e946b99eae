// What accumulators hold, and how two of them join. Each is empty when all its bits are 0, so memory is cleared alike.

namespace fs {

using Cell = unsigned long long;
constexpr unsigned ALL_LANES = 0xffffffff;

// A patch has at most 2^PATCH_BITS pixels, and a block 2^BLOCK_BITS. AccumulatorKind.java knows them too.
constexpr int PATCH_BITS = 7, BLOCK_BITS = 22;

// A whole number of 128 bits.
struct Huge {
  Cell low, high;

  Huge() = default;
  FS_DEVICE Huge(long long value) : low(value), high(value >> 63) {}
  FS_DEVICE Huge(Cell low, Cell high) : low(low), high(high) {}
  FS_DEVICE Huge operator+(Huge other) const { return {low + other.low, high + other.high + (low + other.low < low)}; }
  // What a tally keeps beside the low bits, which it takes as signed.
  FS_DEVICE Cell wraps() const { return high + (low >> 63); }
};

// Holds magnitudes below 2^BITS.
template <int BITS> using Whole = If<BITS <= 31, int, If<BITS <= 63, long long, Huge>>;

// The greatest key, and of equal ones the least place, whose bits are inverted.
template <class Key> struct Best {
  Key key;
  Cell invertedPlace;
};

FS_DEVICE Cell invertedPlace(int x, int y) { return ~(Cell(unsigned(y)) << 32 | unsigned(x)); }

template <class T> FS_DEVICE T join(T a, T b) { return a + b; }
// An unsigned cell is always a key.
FS_DEVICE Cell join(Cell a, Cell b) { return max(a, b); }
template <class Key> FS_DEVICE Best<Key> join(Best<Key> a, Best<Key> b) {
  return a.key > b.key || (a.key == b.key && a.invertedPlace > b.invertedPlace) ? a : b;
}

template <class T> FS_DEVICE T ofLane(T value, int distance) { return __shfl_xor_sync(ALL_LANES, value, distance); }
FS_DEVICE Huge ofLane(Huge value, int distance) { return {ofLane(value.low, distance), ofLane(value.high, distance)}; }

// Each of these gives all lanes the total of the warp, in the same order on every run.
template <class T> FS_DEVICE T joinLanes(T value) {
  FS_UNROLL for (int distance = 16; distance > 0; distance /= 2) value = join(value, ofLane(value, distance));
  return value;
}

FS_DEVICE unsigned greatestOfLanes(unsigned value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_max_sync(ALL_LANES, value);
#else
  FS_UNROLL for (int distance = 16; distance > 0; distance /= 2) value = max(value, ofLane(value, distance));
  return value;
#endif
}

FS_DEVICE Cell greatestOfLanes(Cell value) {
  unsigned high = greatestOfLanes(unsigned(value >> 32));
  return Cell(high) << 32 | greatestOfLanes(value >> 32 == high ? unsigned(value) : 0u);
}

FS_DEVICE Cell joinLanes(Cell value) { return greatestOfLanes(value); }

template <class Key> FS_DEVICE Best<Key> joinLanes(Best<Key> best) {
  Key key = greatestOfLanes(best.key);
  return {key, greatestOfLanes(best.key == key ? best.invertedPlace : 0)};
}

#if __CUDA_ARCH__ >= 800
FS_DEVICE int joinLanes(int value) { return __reduce_add_sync(ALL_LANES, value); }

__device__ __noinline__ Huge joinHugeLanes(Huge value) { return joinLanes<Huge>(value); }

// Nearly all sums fit two parts of 26 bits, and then two instructions do for twenty shuffles.
FS_DEVICE Huge joinLanes(Huge value) {
  long long low = value.low;
  if (!__all_sync(ALL_LANES, value.high == low >> 63 && low >> 51 == low >> 63)) return joinHugeLanes(value);
  return Huge(joinLanes(int(low >> 26)) * (1LL << 26) + joinLanes(int(low & 0x3ffffff)));
}
#endif

template <class T> FS_DEVICE T plain(T value) { return value; }
template <class Signed, class Unsigned> FS_DEVICE Signed plain(Wrapping<Signed, Unsigned> value) { return value.value; }

// Gives values of the type V unsigned keys, of which the more extreme is the greater, with -0 below +0. Doubles are
// thus compared at the speed of integers, which on most GPUs is many times their own.
template <class V, bool GREATER> struct Order {
  using Key = If<sizeof(V) == 4, unsigned, Cell>;
  static constexpr Key SIGN = Key(1) << 8 * sizeof(Key) - 1, FLIP = GREATER ? 0 : ~Key(0);

  static FS_DEVICE bool skips(V value) { return value != value; }
  static FS_DEVICE Key rising(V value) {
    if constexpr (SAME<V, float>) return __float_as_int(value) ^ (__float_as_int(value) >> 31 | SIGN);
    else if constexpr (SAME<V, double>) return __double_as_longlong(value) ^ (__double_as_longlong(value) >> 63 | SIGN);
    else return value ^ SIGN;
  }
  static FS_DEVICE Key keyOf(V value) { return rising(value) ^ FLIP; }

  // The value as a tally keeps it.
  static FS_DEVICE Cell cellOf(Key key) {
    key ^= FLIP;
    Key bits = !IS_FLOATING<V> || key & SIGN ? key ^ SIGN : ~key;
    if constexpr (SAME<V, float>) return __double_as_longlong(__uint_as_float(bits));
    else return SAME<V, int> ? Cell(int(bits)) : Cell(bits);
  }
};

}  // namespace fs
