// Medians and percentiles of one window: networks of comparisons for small masks, and a search by bits for any other.

namespace fs {

// These take pixels of type T, held as A. Network.java says which masks suit them.
template <class A, class T> struct Median { using Accumulator = A; };
template <class A, class T, bool SORTS> struct Percentile {
  using Accumulator = A;
  int rank;
};

// Maps a value to an integer of the same order, with NaN last and -0 before +0. The mapping undoes itself.
FS_DEVICE int flipNegative(int bits) { return bits ^ (bits >> 31 & 0x7fffffff); }
FS_DEVICE long long flipNegative(long long bits) { return bits ^ (bits >> 63 & 0x7fffffffffffffff); }
template <class A> FS_DEVICE auto keyOf(A value) {
  if constexpr (SAME<A, float>) return value == value ? flipNegative(__float_as_int(value)) : 0x7fffffff;
  else if constexpr (SAME<A, double>) return value == value ? flipNegative(__double_as_longlong(value)) : 0x7fffffffffffffffLL;
  else return value;
}
template <class A, class Key> FS_DEVICE A valueOf(Key key) {
  if constexpr (SAME<A, float>) return __int_as_float(flipNegative(key));
  else if constexpr (SAME<A, double>) return __longlong_as_double(flipNegative(key));
  else return key;
}

// The same order without a sign, in as many bits as a sample of type T has.
template <class T> using OrderedBits = If<sizeof(T) == 8, unsigned long long, unsigned>;
template <class T> constexpr OrderedBits<T> SIGN_BIT = OrderedBits<T>(T(-1) < 0) << (8 * sizeof(T) - 1);
template <class T> FS_DEVICE OrderedBits<T> orderedBitsOf(Wide<T> sample) { return keyOf(sample) + SIGN_BIT<T>; }
template <class T> FS_DEVICE T sampleOfOrdered(OrderedBits<T> bits) { return T(valueOf<Wide<T>>(decltype(keyOf(Wide<T>()))(bits - SIGN_BIT<T>))); }

// Batcher's odd-even merge sort of N keys that lie STRIDE apart. The compiler drops what does not lead to the median.
template <int N, int STRIDE, bool SIGNED_LANES> struct Network {
  template <int I, int J, class Key> static FS_DEVICE void order(Key* keys) {
    if constexpr (J < N) {
      Key a = keys[I * STRIDE], b = keys[J * STRIDE];
      keys[I * STRIDE] = extreme<false, SIGNED_LANES>(a, b);
      keys[J * STRIDE] = extreme<true, SIGNED_LANES>(a, b);
    }
  }
  template <int I, int END, int GAP, class Key> static FS_DEVICE void orderNeighbours(Key* keys) {
    if constexpr (I + GAP < END && I + GAP < N) {
      order<I, I + GAP>(keys);
      orderNeighbours<I + 2 * GAP, END, GAP>(keys);
    }
  }
  template <int FIRST, int COUNT, int GAP, class Key> static FS_DEVICE void merge(Key* keys) {
    if constexpr (2 * GAP < COUNT) {
      merge<FIRST, COUNT, 2 * GAP>(keys);
      merge<FIRST + GAP, COUNT, 2 * GAP>(keys);
      orderNeighbours<FIRST + GAP, FIRST + COUNT, GAP>(keys);
    } else {
      order<FIRST, FIRST + GAP>(keys);
    }
  }
  template <int FIRST = 0, int COUNT = 64, class Key> static FS_DEVICE void sort(Key* keys) {
    if constexpr (COUNT > 1 && FIRST + 1 < N) {
      sort<FIRST, COUNT / 2>(keys);
      sort<FIRST + COUNT / 2, COUNT / 2>(keys);
      if constexpr (FIRST + COUNT / 2 < N) merge<FIRST, COUNT, 1>(keys);
    }
  }
};

// Once columns and rows are sorted, a cell's place tells how many keys lie on either side of it at least.
// -1: surely below the median; 1: surely above; 0: a candidate.
constexpr FS_DEVICE int sideOfMedian(int cell, int width, int height) {
  int i = cell % width, j = cell / width, rank = width * height / 2;
  return (i + 1) * (j + 1) - 1 > rank ? 1 : (width - i) * (height - j) - 1 > width * height - 1 - rank ? -1 : 0;
}
constexpr FS_DEVICE int cellsOnSide(int side, int width, int height) {
  int count = 0;
  for (int cell = 0; cell < width * height; cell++) count += sideOfMedian(cell, width, height) == side;
  return count;
}

// Takes keys row by row, with sorted columns. Neighbouring samples share those.
template <int W, int H, bool SIGNED_LANES, class Key> FS_DEVICE Key medianOfSortedColumns(Key* keys) {
  constexpr int CANDIDATES = cellsOnSide(0, W, H), RANK = W * H / 2 - cellsOnSide(-1, W, H);
  FS_UNROLL for (int j = 0; j < H; j++) Network<W, 1, SIGNED_LANES>::sort(keys + j * W);
  Key candidates[CANDIDATES];
  int count = 0;
  FS_UNROLL for (int cell = 0; cell < W * H; cell++) {
    if (sideOfMedian(cell, W, H) == 0) candidates[count++] = keys[cell];
  }
  Network<CANDIDATES, 1, SIGNED_LANES>::sort(candidates);
  return candidates[RANK];
}

// Finds the key bit by bit from the top, counting the cells below each guess. It needs no memory.
template <class A, class T, class M, class Read> FS_DEVICE A selectByBits(int rank, M mask, Read read) {
  using Key = decltype(keyOf(A()));
  using Bits = If<sizeof(Key) == 8, unsigned long long, unsigned>;
  constexpr Bits TOP = Bits(1) << (8 * sizeof(T) - 1);
  Key found = SAME<T, unsigned char> || SAME<T, unsigned short> ? 0 : Key(0 - TOP);
  FS_NO_UNROLL for (Bits bit = TOP; bit != 0; bit >>= 1) {
    Key guess = Key(Bits(found) + bit);
    int below = reduceCells(Fold<Sum<int>>(), mask, [&](int i, int j) { return keyOf(A(read(i, j))) < guess; });
    if (below <= rank) found = guess;
  }
  return valueOf<A>(found);
}

template <class A, class T, class M, class Read> FS_DEVICE A reduceCells(Median<A, T>, M mask, Read read) {
  if constexpr (M::FIXED) {
    constexpr int W = M::WIDTH, H = M::HEIGHT;
    decltype(keyOf(A())) keys[W * H];
    FS_UNROLL for (int cell = 0; cell < W * H; cell++) keys[cell] = keyOf(A(read(cell % W, cell / W)));
    FS_UNROLL for (int i = 0; i < W; i++) Network<H, W, SAME<T, short>>::sort(keys + i);
    return valueOf<A>(medianOfSortedColumns<W, H, SAME<T, short>>(keys));
  } else {
    return selectByBits<A, T>(mask.count() / 2, mask, read);
  }
}

template <class A, class T, bool SORTS, class M, class Read> FS_DEVICE A reduceCells(Percentile<A, T, SORTS> percentile, M mask, Read read) {
  if constexpr (SORTS && M::FIXED) {
    using Key = decltype(keyOf(A()));
    constexpr int CELLS = M::WIDTH * M::HEIGHT;
    // Cells that are off sort last, as NaN does.
    Key keys[CELLS], last = keyOf(Extreme<A, T, false>::identity());
    FS_UNROLL for (int cell = 0; cell < CELLS; cell++) {
      Key key = keyOf(A(read(cell % M::WIDTH, cell / M::WIDTH)));
      keys[cell] = mask.on(cell) ? key : last;
    }
    Network<CELLS, 1, SAME<T, short>>::sort(keys);
    return valueOf<A>(choose<CELLS>(percentile.rank, [&](int i) { return keys[i]; }));
  } else {
    return selectByBits<A, T>(percentile.rank, mask, read);
  }
}

}  // namespace fs
