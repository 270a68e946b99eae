// The level schedule: a block takes a tile through a graph of filters, one level of windows after another. In each level,
// threads first go down columns, for the first pass of every separable reduction. Then each takes a run of pixels
// through the second passes and the kernels. What a later level reads stays in shared memory.

namespace fs {

extern __shared__ __align__(16) char levelMemory[];

// An image in shared memory, with a plane for each channel. Pitches are in bytes; LevelLayout.java chooses them.
template <class Cell, int CHANNEL_COUNT, int OFFSET, int PITCH, int CHANNEL_PITCH, int RUN_PIXELS> struct Sheet {
  using T = Cell;
  static constexpr int CHANNELS = CHANNEL_COUNT, RUN = RUN_PIXELS;
  static constexpr int CHUNK_BYTES = accessFor(RUN * sizeof(T)), CHUNK = CHUNK_BYTES / sizeof(T);

  static FS_DEVICE T* cell(int column, int row, int channel) {
    return (T*)(levelMemory + OFFSET + (CHANNELS == 1 ? 0 : channel) * CHANNEL_PITCH + row * PITCH) + column;
  }

  template <class Run> static FS_DEVICE void write(int runColumn, int row, const Run& run) {
    FS_EACH(c, CHANNELS) {
      Wide<T> samples[RUN];
      FS_EACH(p, RUN) samples[p] = run.of[p][c];
      struct alignas(CHUNK_BYTES) { unsigned of[RUN * sizeof(T) / 4]; } words;
      pack<T, RUN>(samples, words.of);
      *(decltype(words)*)cell(runColumn, row, c) = words;
    }
  }
};

// Spelt out, or else the compiler splits it into loads of single cells, which the lanes would take from the same banks.
template <int BYTES> FS_DEVICE void loadChunk(const void* cell, unsigned* w) {
  unsigned address = __cvta_generic_to_shared(cell);
  if constexpr (BYTES == 16) asm volatile("ld.shared.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3]) : "r"(address));
  else if constexpr (BYTES == 8) asm volatile("ld.shared.v2.u32 {%0, %1}, [%2];" : "=r"(w[0]), "=r"(w[1]) : "r"(address));
  else asm volatile("ld.shared.u32 %0, [%1];" : "=r"(w[0]) : "r"(address));
}

// A sheet's cells around a run, in registers. The run's first pixel lies OFFSET columns after a multiple of its length.
template <class S, int OFFSET, int LEFT, int RIGHT, int UP, int DOWN> struct Surroundings {
  using T = typename S::T;
  static constexpr int FIRST = (OFFSET - LEFT) / S::CHUNK, CHUNKS = ceilDiv(OFFSET + S::RUN + RIGHT, S::CHUNK) - FIRST;
  static constexpr int ROWS = UP + 1 + DOWN, WORDS = S::CHUNK_BYTES / 4;
  unsigned words[S::CHANNELS][ROWS][CHUNKS * WORDS];

  FS_DEVICE Surroundings(int runColumn, int row) {
    FS_EACH(i, S::CHANNELS * ROWS * CHUNKS) {
      int chunk = i % CHUNKS, j = i / CHUNKS % ROWS, c = i / (CHUNKS * ROWS);
      loadChunk<S::CHUNK_BYTES>(S::cell(runColumn + (FIRST + chunk) * S::CHUNK, row - UP + j, c), words[c][j] + chunk * WORDS);
    }
  }
  // Coordinates count from the run's first pixel.
  FS_DEVICE auto at(int x, int y, int channel) const {
    return choose<S::CHANNELS>(channel, [&](int c) { return sampleOf<T>(words[c][UP + y], OFFSET - FIRST * S::CHUNK + x); });
  }
  FS_DEVICE auto at(int p, int channel) const { return at(p, 0, channel); }
};

// Gives the cells beyond a picture's edges the values of its border. The sheet starts at (x, y). Its windows reach as far
// to either side, so a cell that is read finds its stand-in within the sheet.
template <class T> __device__ __noinline__ void fillBorder(
    const Picture& picture, int x, int y, int columns, int rows, int channels, int offset, int pitch, int channelPitch) {
  if (x >= picture.right || x + columns <= picture.left || y >= picture.bottom || y + rows <= picture.top) return;
  int left = max(picture.left - x, 0), right = min(picture.right - x, columns), top = max(picture.top - y, 0), bottom = min(picture.bottom - y, rows);
  int sides = (columns - (right - left)) * (bottom - top), cells = sides + (rows - (bottom - top)) * columns;
  FS_NO_UNROLL for (int i = threadIdx.x; i < cells; i += blockDim.x) {
    bool beside = i < sides;
    unsigned index = beside ? i : i - sides, width = beside ? columns - (right - left) : columns;
    int column = index % width, row = index / width;
    if (beside) column += column < left ? 0 : right - left, row += top;
    else row += row < top ? 0 : bottom - top;
    int fromX = columnFor(picture, x + column), fromY = rowFor(picture, y + row);
    bool constant = fromX == NOWHERE || fromY == NOWHERE;
    int fromColumn = constant ? left : min(max(fromX - x, left), right - 1), fromRow = constant ? top : min(max(fromY - y, top), bottom - 1);
    FS_NO_UNROLL for (int c = 0; c < channels; c++) {
      char* plane = levelMemory + offset + c * channelPitch;
      ((T*)(plane + row * pitch))[column] = constant ? ((const T*)picture.constants)[c] : ((const T*)(plane + fromRow * pitch))[fromColumn];
    }
  }
}

FS_DEVICE bool holds(const Picture& p, int x, int y, int columns, int rows) {
  return (x >= p.left) & (x <= p.right - columns) & (y >= p.top) & (y <= p.bottom - rows);
}

// An early image is a stored one, or comes from those by point operations, which every read repeats. Its class has
// at(arguments, x, y, dy, channel). Unless dy is 0, the steps of the stored images must be short.
FS_DEVICE bool hasShortStep(const Picture& p) { return p.step == int(p.step); }

template <class F> FS_DEVICE Wide<typename F::T> readBelow(const Picture& p, int x, int y, int dy, int channel) {
  const char* first = addressOf<F>(p, x, y) + channel * sizeof(typename F::T);
  // Spelt out, or else the compiler takes three instructions for it.
  asm("mad.wide.s32 %0, %1, %2, %0;" : "+l"(first) : "r"(int(p.step)), "r"(dy));
  return load((const typename F::T*)first);
}

// Returns the column that stands in for x in all the pictures, if there is one and they have these rows; else NOWHERE.
template <class... Others> FS_DEVICE int commonColumn(int x, int y, int rows, const Picture& first, const Others&... others) {
  if ((holds(first, x, y, 1, rows) & ... & holds(others, x, y, 1, rows))) return x;
  int column = columnFor(first, x);
  bool common = column != NOWHERE && holds(first, column, y, 1, rows);
  return (common && ... && (holds(others, column, y, 1, rows) && columnFor(others, x) == column)) ? column : NOWHERE;
}

// The rows that stand in for consecutive ones. Where a bit of `constants` is set, the constant counts instead.
struct BorderRows {
  static constexpr int COUNT = 12;
  int of[COUNT];
  unsigned constants;
};

// Not inlined: it would be half of the time to compile.
__device__ __noinline__ BorderRows borderRows(int y, int top, int bottom, int border) {
  unsigned size = bottom - top, period = border == WRAP ? size : border == REFLECT ? 2 * size : max(2 * size - 2, 1u);
  unsigned beyond = unsigned(y < top ? top - 1 - y : y - top) % period, phase = y < top ? period - 1 - beyond : beyond;
  BorderRows rows{};
  FS_EACH(j, BorderRows::COUNT) {
    int nearest = min(max(y + j, top), bottom - 1);
    rows.of[j] = border == REPLICATE ? nearest : top + (phase < size ? phase : period - phase - (border == REFLECT));
    rows.constants |= unsigned(border == CONSTANT && nearest != y + j) << j;
    phase = phase + 1 == period ? 0 : phase + 1;
  }
  return rows;
}

// COUNT samples down a column of an early image, from dy rows below y. Siblings pass one y, and so share their loads.
template <class Early, class F, int COUNT> struct EarlyColumn {
  Wide<typename F::T> of[COUNT];

  template <bool INSIDE, class Arguments>
  FS_DEVICE void read(const Arguments& a, const Picture& p, int x, int y, int dy, int channel) {
    if constexpr (INSIDE) FS_EACH(j, COUNT) of[j] = Early::at(a, x, y, dy + j, channel);
    else {
      constexpr int N = BorderRows::COUNT;
      int column = columnFor(p, x);
      BorderRows rows[ceilDiv(COUNT, N)];
      FS_EACH(k, ceilDiv(COUNT, N)) rows[k] = borderRows(y + dy + k * N, p.top, p.bottom, p.border);
      Wide<typename F::T> constant = ((const typename F::T*)p.constants)[channel];
      FS_EACH(j, COUNT) {
        Wide<typename F::T> sample = Early::at(a, max(column, p.left), rows[j / N].of[j % N], 0, channel);
        of[j] = (rows[j / N].constants | -(column == NOWHERE)) & 1 << j % N ? constant : sample;
      }
    }
  }
};

// Calls visit(column, row, channel) for the first of every ROWS rows of each column.
template <int THREADS, int COLUMNS, int SEGMENTS, int ROWS, int CHANNELS, class Visit> FS_DEVICE void forEachColumn(Visit visit) {
  FS_NO_UNROLL for (unsigned i = threadIdx.x; i < COLUMNS * CHANNELS * SEGMENTS; i += THREADS) {
    unsigned segment = SEGMENTS == 1 ? 0 : i / (COLUMNS * CHANNELS), sample = i - segment * (COLUMNS * CHANNELS);
    visit(int(sample / CHANNELS), int(segment * ROWS), int(sample % CHANNELS));
  }
}

// Calls visit(column, row) for each run. Neighbouring lanes take ABREAST rows, which puts their wide loads in other banks.
template <int THREADS, int RUNS, int ROWS, int RUN, int ABREAST, class Visit> FS_DEVICE void forEachRun(Visit visit) {
  FS_NO_UNROLL for (unsigned i = threadIdx.x; i < RUNS * ROWS; i += THREADS) {
    visit(int(i / ABREAST % RUNS * RUN), int(i / (ABREAST * RUNS) * ABREAST + i % ABREAST));
  }
}

// A run's samples of one image.
template <class T, int RUN, int CHANNELS> struct Held {
  Wide<T> of[RUN][CHANNELS];

  FS_DEVICE Wide<T> at(int p, int channel) const { return choose<CHANNELS>(channel, [&](int c) { return of[p][c]; }); }

  // Pixels beyond the picture get those at its edge.
  template <class F> FS_DEVICE void read(const Picture& picture, int x, int y) {
    constexpr int BYTES = RUN * F::PIXEL_BYTES;
    y = min(max(y, picture.top), picture.bottom - 1);
    if (x >= picture.left && x <= picture.right - RUN) {
      unsigned words[BYTES / 4];
      loadUnaligned<BYTES, accessFor(BYTES), sizeof(T)>(addressOf<F>(picture, x, y), words);
      FS_EACH(p, RUN) FS_EACH(c, CHANNELS) of[p][c] = sampleOf<T>(words, p * F::CHANNELS + c);
    } else {
      FS_EACH(p, RUN) FS_EACH(c, CHANNELS) of[p][c] = readInside<F>(picture, min(max(x + p, picture.left), picture.right - 1), y, c);
    }
  }

  // Stores the pixels from `left` up to `right` that the output has.
  template <class Out> FS_DEVICE void store(const Target& to, int x, int y, int left, int right) const {
    constexpr int C = Out::CHANNELS, BYTES = RUN * Out::PIXEL_BYTES, ACCESS = accessFor(BYTES);
    left = max(left, to.image.left), right = min(right, to.image.right);
    if (y < to.image.top || y >= to.image.bottom || x >= right || x + RUN <= left || left >= right) return;
    bool whole = x >= left && x + RUN <= right;
    Wide<T> samples[RUN * C];
    FS_EACH(p, RUN) {
      FS_EACH(c, C - Out::AC4) samples[p * C + c] = rounded<T>(Java<Wide<T>>(of[p][c]));
      int column = min(max(x + p, left), right - 1);
      if constexpr (Out::COPIES_ALPHA) samples[p * C + 3] = ((const T*)addressOf<typename Out::Plain>(to.alpha, column, y))[3];
      else if constexpr (Out::AC4) samples[p * C + 3] = Out::computedAlpha(to, column, y);
    }
    if constexpr (Out::ENCODED) {
      if (whole) return Out::template storeSamples<RUN * C>(to.image, x, y, 0, samples);
      FS_EACH(p, RUN) {
        if (x + p >= left && x + p < right) Out::template storeSamples<C>(to.image, x + p, y, 0, samples + p * C);
      }
    } else {
      char* address = addressOf<Out>(to.image, x, y);
      if (whole && (unsigned long long)address % ACCESS == 0) {
        unsigned words[BYTES / 4];
        pack<T, RUN * C>(samples, words);
        return storeWords<BYTES / 4, ACCESS>(address, words);
      }
      FS_EACH(i, RUN * C) {
        if (x + i / C >= left && x + i / C < right) ((T*)address)[i] = samples[i];
      }
    }
  }
};

// The cells of a window of one pixel, which centre(channel) gives.
template <class Centre> struct PointCells {
  int channel;
  Centre own;
  FS_DEVICE auto read(int, int, int c) const { return own(c); }
};
template <class Centre> FS_DEVICE PointCells<Centre> pointCells(int channel, Centre centre) { return {channel, centre}; }

// The cells of a window in a sheet, read one by one.
template <class S, class F, class M> struct SheetCells {
  M mask;
  int column, row, channel;

  FS_DEVICE Wide<typename F::T> read(int i, int j, int c) const { return *S::cell(column + i + mask.minDx(), row + j + mask.minDy(), c); }
  FS_DEVICE double hugeMean(M) const { return meanAt(mask, column, row, channel); }

  // Not inlined: hardly any pixel comes here.
  static __device__ __noinline__ double meanAt(M mask, int column, int row, int channel) {
    return fs::hugeMean<F, false>(mask, SheetCells{mask, column, row, channel}, 0L);
  }
};

// The same, for a kernel that reads at known offsets.
template <class Cells, class Around> struct SurroundedCells : Cells {
  const Around& around;
  int p;

  FS_DEVICE auto read(int i, int j, int c) const { return around.at(p + i + this->mask.minDx(), j + this->mask.minDy(), c); }
};
template <class Cells, class Around> FS_DEVICE SurroundedCells<Cells, Around> surroundedCells(Cells cells, const Around& around, int p) {
  return {cells, around, p};
}

// The cells of a window on an early image, read one by one.
template <class Early, class F, class M, class Arguments> struct EarlyCells {
  const Arguments& a;
  const Picture& picture;
  M mask;
  int x, y, channel;

  FS_DEVICE Wide<typename F::T> read(int i, int j, int c) const {
    int column = columnFor(picture, x + i + mask.minDx()), row = rowFor(picture, y + j + mask.minDy());
    Wide<typename F::T> sample = Early::at(a, max(column, picture.left), max(row, picture.top), 0, c);
    return column == NOWHERE || row == NOWHERE ? ((const typename F::T*)picture.constants)[c] : sample;
  }
  FS_DEVICE double hugeMean(M) const { return meanAt(a, picture, mask, x, y, channel); }

  static __device__ __noinline__ double meanAt(const Arguments& a, const Picture& picture, M mask, int x, int y, int channel) {
    return fs::hugeMean<F, false>(mask, EarlyCells{a, picture, mask, x, y, channel}, 0L);
  }
};

// Cells of either kind, for a kernel that most likely reads only its own pixel, which the run holds.
template <class Cells, class Run> struct HeldCells : Cells {
  const Run& run;
  int p;

  FS_DEVICE auto read(int i, int j, int c) const {
    return i == -this->mask.minDx() && j == -this->mask.minDy() ? run.at(p, c) : Cells::read(i, j, c);
  }
};
template <class Cells, class Run> FS_DEVICE HeldCells<Cells, Run> heldCells(Cells cells, const Run& run, int p) { return {cells, run, p}; }

// Turns a run's sums into their means. With one correction, a product with the reciprocal has the bits of a division,
// unless something underflows or is not finite. A run with such a sum asks its windows, which window(p) gives.
template <int RUN, class A, class Windows> FS_DEVICE void takeMeans(const A (&sums)[RUN], int count, Windows window, float (&means)[RUN]) {
  float divisor = count, inverse = 1 / divisor;
  bool ordinary = true;
  FS_EACH(p, RUN) {
    float sum = sums[p], rough = sum * inverse;
    means[p] = ::fmaf(::fmaf(-rough, divisor, sum), inverse, rough);
    if constexpr (SAME<A, float>) ordinary &= (::fabsf(means[p]) >= 0x1p-90f) | (sum == 0);
  }
  if (__builtin_expect(ordinary, 1)) return;
  FS_NO_UNROLL for (int p = 0; p < RUN; p++) {
    float mean = window(p).mean(choose<RUN>(p, [&](int q) { return sums[q]; }));
    FS_EACH(q, RUN) means[q] = q == p ? mean : means[q];
  }
}

// The cells of a window whose reduction is its mean already.
template <class Cells> struct DividedCells : Cells { static constexpr bool DIVIDED = true; };
template <class Cells> FS_DEVICE DividedCells<Cells> dividedCells(Cells cells) { return {cells}; }

}  // namespace fs
