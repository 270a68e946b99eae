// The tile schedule: a thread keeps the window of up to 16 bytes x 8 rows of output in registers. Tiles cover the
// interior and never test a border. The first blocks of the same launch do the frame around it, a thread a sample.

namespace fs {

// Columns count samples of the output. TileGrid.java fills this in.
struct TileGrid {
  int firstSample, firstRow, tileColumns, tileRows;
  int frameLeft, frameTop, frameRight, frameBottom;
  unsigned frameBlockRows, unused;
};

// What lies at a multiple of the access size. The names are those of Alignment.java.
enum Alignment { ALL_ALIGNED, OUTPUT_ALIGNED, NONE_ALIGNED };

// A flat tile takes a row as plain samples and the channels as a stride, so that it need not hold whole pixels.
template <class Out, int SAMPLE_COUNT, int ROW_COUNT, Alignment ALIGNED> struct TileShape {
  using Output = Out;
  static constexpr int SAMPLES = SAMPLE_COUNT, ROWS = ROW_COUNT;
  static constexpr bool FLAT = SAMPLES % Out::CHANNELS != 0;
  static constexpr Alignment ALIGNMENT = ALIGNED;
};

template <class Out, class Compute> FS_DEVICE void storeFrame(const Target& to, const TileGrid& grid, Compute compute) {
  unsigned thread = threadIdx.y * blockDim.x + threadIdx.x, rowSamples = to.image.width * Out::CHANNELS;
  unsigned long long index = ((unsigned long long)blockRow() * gridDim.x + blockIdx.x) * (blockDim.x * blockDim.y) + thread;
  unsigned middleRows = grid.frameBottom - grid.frameTop, middleSamples = grid.frameRight - grid.frameLeft;
  unsigned long long inBands = (unsigned long long)(to.image.height - middleRows) * rowSamples;
  bool band = index < inBands;
  unsigned perRow = band ? rowSamples : rowSamples - middleSamples;
  if (!band) index -= inBands;
  if (!band && index >= (unsigned long long)middleRows * perRow) return;
  unsigned row = index / perRow, sample = index - (unsigned long long)row * perRow;
  if (band) row += row < grid.frameTop ? 0 : middleRows;
  else row += grid.frameTop, sample += sample < grid.frameLeft ? 0 : middleSamples;
  int x = sample / Out::CHANNELS, channel = sample % Out::CHANNELS;
  Out::store(to, x, row, channel, [&] { return compute(x, int(row), channel); });
}

template <class Shape> struct TilePlace {
  static constexpr int CHANNELS = Shape::Output::CHANNELS;
  int sample, y;
  bool exists;

  FS_DEVICE TilePlace(const TileGrid& grid) {
    // Where rows must be shifted to be stored, each warp's first lane only feeds its neighbour.
    unsigned column = blockIdx.x * (blockDim.x - (Shape::ALIGNMENT == NONE_ALIGNED)) + threadIdx.x;
    unsigned row = (blockRow() - grid.frameBlockRows) * blockDim.y + threadIdx.y;
    exists = column < grid.tileColumns && row < grid.tileRows;
    sample = grid.firstSample + column * Shape::SAMPLES;
    y = grid.firstRow + row * Shape::ROWS;
  }

  // The pixel and channel of the tile's i-th sample in a row.
  FS_DEVICE int x(int i) const { return Shape::FLAT ? unsigned(sample + i) / CHANNELS : unsigned(sample) / CHANNELS + i / CHANNELS; }
  FS_DEVICE int channel(int i) const { return Shape::FLAT ? unsigned(sample + i) % CHANNELS : i % CHANNELS; }
};

// The part of one input that a tile reads.
template <class F, class M, class Shape> struct Tile {
  using T = typename F::T;
  using Source = F;
  static constexpr int C = F::CHANNELS, OUT_C = Shape::Output::CHANNELS, HALF = F::HALF_SIZE;
  static constexpr int SAMPLES = Shape::FLAT ? Shape::SAMPLES : (Shape::SAMPLES / OUT_C >> HALF) * C;
  static constexpr int OUTPUT_ROWS = Shape::ROWS >> HALF, ROWS = OUTPUT_ROWS + M::HEIGHT - 1;
  static constexpr int BYTES = SAMPLES * sizeof(T), ACCESS = accessFor(BYTES);
  static constexpr bool ALIGNED = Shape::ALIGNMENT == ALL_ALIGNED;

  // An aligned halo is read in the narrowest access that holds it, or in full ones.
  static constexpr FS_DEVICE int haloAccess(int bytes) { return bytes <= 4 ? 4 : bytes <= 8 && ACCESS >= 8 ? 8 : ACCESS; }
  static constexpr int LEFT_BYTES = M::LEFT * F::PIXEL_BYTES, RIGHT_BYTES = (M::WIDTH - 1 - M::LEFT) * F::PIXEL_BYTES;
  static constexpr int LEFT_ACCESS = haloAccess(LEFT_BYTES), RIGHT_ACCESS = haloAccess(RIGHT_BYTES);
  static constexpr int BEFORE = ALIGNED ? ceilDiv(LEFT_BYTES, LEFT_ACCESS) * LEFT_ACCESS : LEFT_BYTES;
  static constexpr int AFTER = ALIGNED ? ceilDiv(RIGHT_BYTES, RIGHT_ACCESS) * RIGHT_ACCESS : RIGHT_BYTES;
  // Where the mask's first column lies in `words` for the tile's first sample.
  static constexpr int FIRST = (BEFORE - LEFT_BYTES) / sizeof(T);
  static constexpr int WORDS = ceilDiv(BEFORE + BYTES + AFTER, 4);

  unsigned words[ROWS][WORDS];

  FS_DEVICE Tile(const Picture& picture, const TilePlace<Shape>& place) {
    long long offset = Shape::FLAT || (C == OUT_C && !HALF) ? (long long)place.sample * sizeof(T)
                                                            : (long long)(place.x(0) >> HALF) * F::PIXEL_BYTES;
    const char* row = picture.origin + ((place.y >> HALF) - M::UP) * picture.step + offset;
    FS_UNROLL for (int j = 0; j < ROWS; j++, row += picture.step) {
      if constexpr (ALIGNED) {
        loadWords<BEFORE / 4, LEFT_ACCESS>(row - BEFORE, words[j]);
        loadWords<BYTES / 4, ACCESS>(row, words[j] + BEFORE / 4);
        loadWords<AFTER / 4, RIGHT_ACCESS>(row + BYTES, words[j] + (BEFORE + BYTES) / 4);
      } else {
        loadUnaligned<BEFORE + BYTES + AFTER, ACCESS, sizeof(T)>(row - BEFORE, words[j]);
      }
    }
  }

  // `i` counts samples from the mask's first column.
  FS_DEVICE Wide<T> sample(int row, int i) const { return sampleOf<T>(words[row], FIRST + i); }

  // Two samples in 16-bit lanes: i and i + 2 of bytes, i and i + 1 of shorts.
  FS_DEVICE Pair pair(int row, int i) const {
    const unsigned* w = words[row];
    i += FIRST;
    if constexpr (sizeof(T) == 2) return i % 2 ? __byte_perm(w[i / 2], w[i / 2 + 1], 0x5432) : w[i / 2];
    else {
      auto lanes = [&](int word) { return __byte_perm(w[word], 0, i % 2 ? 0x4341 : 0x4240); };
      return i % 4 < 2 ? lanes(i / 4) : __byte_perm(lanes(i / 4), lanes(i / 4 + 1), 0x5432);
    }
  }

  // The first sample of the pixel under the output's i-th sample. In a flat tile every sample is its own pixel.
  static FS_DEVICE int pixelUnder(int i) { return Shape::FLAT ? i : (i / OUT_C >> HALF) * C; }
  static FS_DEVICE int channelUnder(int i) { return Shape::FLAT ? 0 : i % OUT_C; }

  struct Cells {
    const Tile& tile;
    int row, pixel, channel;
    FS_DEVICE auto read(int i, int j, int c) const { return tile.sample(row + j, pixel + i * C + c); }
  };
  FS_DEVICE Cells cells(int row, int i) const { return {*this, row >> HALF, pixelUnder(i), channelUnder(i)}; }
};

// Stores words whose address is not aligned: each thread takes over the last bytes of its left neighbour.
template <int WORDS, int ACCESS, int SAMPLE_BYTES> FS_DEVICE void storeShifted(char* address, const unsigned* words) {
  constexpr int BORROWED = ACCESS / 4;
  unsigned raw[BORROWED + WORDS], shifted[WORDS];
  FS_UNROLL for (int i = 0; i < BORROWED; i++) raw[i] = __shfl_up_sync(0xffffffff, words[WORDS - BORROWED + i], 1);
  FS_UNROLL for (int i = 0; i < WORDS; i++) raw[BORROWED + i] = words[i];
  unsigned skip = -(unsigned long long)address & (ACCESS - 1);
  dropBytes<WORDS, ACCESS, SAMPLE_BYTES>(raw, skip, shifted);
  if (threadIdx.x > 0) storeWords<WORDS, ACCESS>(address + skip - ACCESS, shifted);
}

// compute(row, i) gives the tile's i-th sample in a row.
template <class Shape, class Compute> FS_DEVICE void storeTile(const Target& to, const TilePlace<Shape>& place, Compute compute) {
  using Out = typename Shape::Output;
  using T = typename Out::T;
  constexpr int SAMPLES = Shape::SAMPLES, BYTES = SAMPLES * sizeof(T), ACCESS = accessFor(BYTES);
  char* address = to.image.origin + place.y * to.image.step + (long long)place.sample * sizeof(T);
  FS_UNROLL for (int row = 0; row < Shape::ROWS; row++, address += to.image.step) {
    Wide<T> samples[SAMPLES];
    Out::template addAlpha<SAMPLES, Shape::ALIGNMENT == ALL_ALIGNED>(to, place.x(0), place.y + row, samples);
    FS_UNROLL for (int i = 0; i < SAMPLES; i++) {
      if (!Out::AC4 || i % 4 != 3) samples[i] = rounded<T>(compute(row, i));
    }
    unsigned words[BYTES / 4];
    pack<T, SAMPLES>(samples, words);
    if constexpr (Shape::ALIGNMENT == NONE_ALIGNED) storeShifted<BYTES / 4, ACCESS, sizeof(T)>(address, words);
    else storeWords<BYTES / 4, ACCESS>(address, words);
  }
}

}  // namespace fs
