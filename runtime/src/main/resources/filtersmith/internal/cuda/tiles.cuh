// The tile schedule: a thread keeps the window of up to 16 bytes x 8 rows of output in registers. The first blocks of
// the same launch do the frame that tiles leave, a thread a sample.

namespace fs {

constexpr int TILE_THREADS = 128;

// Columns count samples of the output. TileKernel.java fills this in.
struct TileGrid {
  int firstSample, firstRow, tileColumns, tileRows;
  int frameLeft, frameTop, frameRight, frameBottom;
  unsigned frameBlockRows, idleColumns;  // idle threads make each warp start on a cache line
};

// What lies at a multiple of the access size. The names are those of Alignment.java.
enum Alignment { ALL_ALIGNED, OUTPUT_ALIGNED, NONE_ALIGNED };

// A flat tile takes a row as plain samples and the channels as a stride, so that it need not hold whole pixels.
// With REACHES_SIDES, a tile's halo may lie beyond the image's left or right edge.
template <class Out, int SAMPLE_COUNT, int ROW_COUNT, Alignment ALIGNED, bool REACHES_SIDES> struct TileShape {
  using Output = Out;
  static constexpr int SAMPLES = SAMPLE_COUNT, ROWS = ROW_COUNT;
  static constexpr bool FLAT = SAMPLES % Out::CHANNELS != 0, SIDES = REACHES_SIDES;
  static constexpr Alignment ALIGNMENT = ALIGNED;
  // Only an early stage of a fused tile computes more than the core; see fusion.cuh.
  static constexpr int CORE = SAMPLES, LEFT = 0, RIGHT = 0, UP = 0;

  template <class Place> static FS_DEVICE int x(const Place& place, int i) { return place.x(i); }
  template <class Place> static FS_DEVICE int channel(const Place& place, int i) { return place.channel(i); }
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

// Where a tile's first sample lies.
template <class Shape> struct SamplePlace {
  using OwnShape = Shape;
  static constexpr int CHANNELS = Shape::Output::CHANNELS;
  int sample, y;

  // The pixel and channel of the tile's i-th sample in a row.
  FS_DEVICE int x(int i) const { return Shape::FLAT ? unsigned(sample + i) / CHANNELS : unsigned(sample) / CHANNELS + i / CHANNELS; }
  FS_DEVICE int channel(int i) const { return Shape::FLAT ? unsigned(sample + i) % CHANNELS : i % CHANNELS; }
};

template <class Shape> struct TilePlace : SamplePlace<Shape> {
  bool exists;

  FS_DEVICE TilePlace(const TileGrid& grid) {
    // Where rows must be shifted to be stored, each warp's first lane only feeds its neighbour.
    unsigned column = blockIdx.x * (blockDim.x - (Shape::ALIGNMENT == NONE_ALIGNED)) + threadIdx.x - grid.idleColumns;
    unsigned row = (blockRow() - grid.frameBlockRows) * blockDim.y + threadIdx.y;
    exists = column < grid.tileColumns && row < grid.tileRows;
    this->sample = grid.firstSample + column * Shape::SAMPLES;
    // The last tiles overlap those above them, and write the same samples again.
    this->y = min(grid.firstRow + int(row) * Shape::ROWS, grid.frameBottom - Shape::ROWS);
  }

  FS_DEVICE bool owns(int) const { return true; }
  FS_DEVICE bool feeds() const { return threadIdx.x == 0; }
};

// The part of one input that a tile reads. If STAGED, it comes from an earlier stage and not from memory.
// A MARGIN sets the bytes that a row holds before the tile's own, so that it can share the words of another tile.
template <class F, class M, class Shape, bool STAGED = false, int MARGIN = -1> struct Tile {
  using T = typename F::T;
  using Source = F;
  static constexpr int C = F::CHANNELS, OUT_C = Shape::Output::CHANNELS, HALF = F::HALF_SIZE;
  static constexpr int CORE = Shape::FLAT ? Shape::CORE : (Shape::CORE / OUT_C >> HALF) * C;
  // Integers may be reduced in pairs, so an odd one out gets a partner, and the words get a spare.
  static constexpr int NEEDED = CORE + (Shape::LEFT + Shape::RIGHT) * C, SPARE = IS_INTEGER<T> ? NEEDED % 2 : 0;
  static constexpr int SAMPLES = NEEDED + SPARE, OUTPUT_ROWS = Shape::ROWS >> HALF, ROWS = OUTPUT_ROWS + M::HEIGHT - 1;
  static constexpr int BYTES = CORE * sizeof(T), ACCESS = accessFor(BYTES);
  static constexpr bool ALIGNED = Shape::ALIGNMENT == ALL_ALIGNED && !STAGED && MARGIN < 0, IS_STAGED = STAGED;
  // The first row, counted from that of the place.
  static constexpr int TOP = -M::UP - Shape::UP;

  // An aligned halo is read in the narrowest access that holds it, or in full ones.
  static constexpr FS_DEVICE int haloAccess(int bytes) { return bytes <= 4 ? 4 : bytes <= 8 && ACCESS >= 8 ? 8 : ACCESS; }
  static constexpr int LEFT_BYTES = (M::LEFT + Shape::LEFT) * F::PIXEL_BYTES;
  static constexpr int RIGHT_BYTES = (M::WIDTH - 1 - M::LEFT + Shape::RIGHT) * F::PIXEL_BYTES;
  static constexpr int LEFT_ACCESS = haloAccess(LEFT_BYTES), RIGHT_ACCESS = haloAccess(RIGHT_BYTES);
  static constexpr int BEFORE = MARGIN >= 0 ? MARGIN : ALIGNED ? ceilDiv(LEFT_BYTES, LEFT_ACCESS) * LEFT_ACCESS : LEFT_BYTES;
  static constexpr int AFTER = ALIGNED ? ceilDiv(RIGHT_BYTES, RIGHT_ACCESS) * RIGHT_ACCESS : RIGHT_BYTES;
  // Where the mask's first column lies in `words` for the tile's first sample.
  static constexpr int FIRST = (BEFORE - LEFT_BYTES) / sizeof(T);
  static constexpr int WORDS = ceilDiv(BEFORE + BYTES + AFTER, 4) + (MARGIN >= 0 ? 1 : SPARE);

  unsigned words[ROWS][WORDS] = {};
  const Picture* source;
  int firstSample, firstRow;

  FS_DEVICE Tile() {}
  template <class Place> FS_DEVICE Tile(const Picture& picture, const Place& place) {
    long long offset = Shape::FLAT || (C == Place::CHANNELS && !HALF) ? (long long)place.sample * sizeof(T)
                                                                      : (long long)(place.x(0) >> HALF) * F::PIXEL_BYTES;
    const char* top = picture.origin + ((place.y >> HALF) - M::UP - Shape::UP) * picture.step;
    source = &picture, firstSample = int(offset / (long long)sizeof(T)) - Shape::LEFT * C, firstRow = (place.y >> HALF) - Shape::UP;
    const char* rows[ROWS];
    FS_UNROLL for (int j = 0; j < ROWS; j++) rows[j] = j == 0 ? top + offset : rows[j - 1] + picture.step;
    if constexpr (!ALIGNED) {
      // A tall tile has no registers to spare for the extra bytes of wide accesses.
      constexpr int USED = ROWS > 16 && sizeof(T) < 8 ? 4 : ACCESS;
      FS_UNROLL for (int j = 0; j < ROWS; j++) loadUnaligned<BEFORE + BYTES + AFTER, USED, sizeof(T)>(rows[j] - BEFORE, words[j]);
    } else {
      bool left = !Shape::SIDES || offset - LEFT_BYTES >= (long long)picture.left * F::PIXEL_BYTES;
      bool right = !Shape::SIDES || offset + BYTES + RIGHT_BYTES <= (long long)picture.right * F::PIXEL_BYTES;
      // Gathering comes first, while few registers are in use.
      if (!left) gather<-LEFT_BYTES, 0>(picture, top, place);
      if (!right) gather<BYTES, BYTES + RIGHT_BYTES>(picture, top, place);
      FS_UNROLL for (int j = 0; j < ROWS; j++) {
        loadWords<BYTES / 4, ACCESS>(rows[j], words[j] + BEFORE / 4);
        if (left) loadWords<BEFORE / 4, LEFT_ACCESS>(rows[j] - BEFORE, words[j]);
        if (right) loadWords<AFTER / 4, RIGHT_ACCESS>(rows[j] + BYTES, words[j] + (BEFORE + BYTES) / 4);
      }
    }
  }

  // Reads a halo through the border, a word or a sample at a time. Bytes count from the tile's first.
  template <int FROM, int TO, class Place> FS_DEVICE void gather(const Picture& picture, const char* top, const Place& place) {
    using Piece = If<F::PIXEL_BYTES % 4 == 0, unsigned, If<sizeof(T) == 2, unsigned short, unsigned char>>;
    constexpr int SIZE = sizeof(Piece);
    FS_UNROLL for (int byte = FROM; byte < TO; byte += SIZE) {
      unsigned inWindow = place.channel(0) * sizeof(T) + LEFT_BYTES + byte, piece = inWindow % F::PIXEL_BYTES / SIZE;
      int column = columnFor(picture, place.x(0) - M::LEFT + int(inWindow / F::PIXEL_BYTES));
      const char* address = top + (long long)max(column, picture.left) * F::PIXEL_BYTES + piece * SIZE;
      unsigned constant = ((const Piece*)picture.constants)[piece];
      FS_UNROLL for (int j = 0; j < ROWS; j++, address += picture.step) {
        unsigned value = load((const Piece*)address);
        words[j][(BEFORE + byte) / 4] |= (column == NOWHERE ? constant : value) << 8 * ((BEFORE + byte) % 4);
      }
    }
  }

  // `i` counts samples from the mask's first column.
  FS_DEVICE Wide<T> sample(int row, int i) const { return sampleOf<T>(words[row], FIRST + i); }
  FS_DEVICE Pair pair(int row, int i) const { return pairOf<T>(words[row], FIRST + i); }

  // The first sample of the pixel under the output's i-th sample. In a flat tile every sample is its own pixel.
  static FS_DEVICE int pixelUnder(int i) { return Shape::FLAT ? i : (i / OUT_C >> HALF) * C; }
  static FS_DEVICE int channelUnder(int i) { return Shape::FLAT ? 0 : i % OUT_C; }

  struct Cells {
    static constexpr bool HELD = STAGED && M::FULL;
    const Tile& tile;
    int row, pixel, channel;
    FS_DEVICE auto read(int i, int j, int c) const {
      // A point operation may compute which channel it reads.
      if constexpr (M::WIDTH * M::HEIGHT > 1) return tile.sample(row + j, pixel + i * C + c);
      else return choose<Shape::FLAT ? 1 : C>(c, [&](int k) { return tile.sample(row, pixel + k); });
    }
    FS_DEVICE double hugeMean(M mask) const {
      if constexpr (STAGED) return fs::hugeMean<F>(mask, *this, 0L);
      else return storedHugeMean<F>(*tile.source, mask, tile.firstSample + pixel + F::place(channel), tile.firstRow + row);
    }
  };
  FS_DEVICE Cells cells(int row, int i) const { return {*this, row >> HALF, pixelUnder(i), channelUnder(i)}; }
};

// Returns a tile that holds compute(row, i), the results of a stage with this shape.
template <class F, class Shape, class Compute> FS_DEVICE auto stageTile(Compute compute) {
  using T = typename F::T;
  Tile<F, FixedMask<0, 0, 1, 1, true>, Shape, true> tile;
  FS_UNROLL for (int row = 0; row < Shape::ROWS; row++) {
    Wide<T> samples[Shape::SAMPLES];
    FS_UNROLL for (int i = 0; i < Shape::SAMPLES; i++) samples[i] = compute(row, i);
    pack<T, Shape::SAMPLES>(samples, tile.words[row]);
  }
  return tile;
}

// One stage's window on an image that a tile holds for all its readers. That costs nothing: it only names registers.
template <class M, class Shape, class Held> FS_DEVICE auto windowOn(const Held& held) {
  using Window = Tile<typename Held::Source, M, Shape, Held::IS_STAGED, Held::BEFORE>;
  Window window;
  FS_UNROLL for (int j = 0; j < Window::ROWS; j++) {
    FS_UNROLL for (int w = 0; w < (Window::WORDS < Held::WORDS ? Window::WORDS : Held::WORDS); w++) window.words[j][w] = held.words[j + Window::TOP - Held::TOP][w];
  }
  if constexpr (!Held::IS_STAGED) {
    window.source = held.source, window.firstSample = held.firstSample - Shape::LEFT * Window::C, window.firstRow = held.firstRow - Shape::UP;
  }
  return window;
}

// Stores a thread's part of a row, where its neighbours in the block hold the parts beside it. If that takes several
// accesses, each would fill only pieces of the warp's sectors, so the lanes first deal them out through shared memory.
template <int BYTES> FS_DEVICE void storeRowPart(char* address, const unsigned* words) {
  constexpr int ACCESS = accessFor(BYTES), PIECES = BYTES / ACCESS;
  if constexpr (PIECES > 1 && BYTES <= 64) {
    __shared__ __align__(16) char parts[TILE_THREADS * BYTES];
    unsigned lanes = __activemask(), first = __ffs(lanes) - 1, count = __popc(lanes), rank = threadIdx.x % 32 - first;
    if (blockDim.x >= 32 && __clz(lanes) + count + first == 32) {
      char* own = parts + (threadIdx.y * blockDim.x + threadIdx.x) * BYTES;
      storeWords<BYTES / 4, ACCESS, false>(own, words);
      __syncwarp(lanes);
      FS_UNROLL for (int i = 0; i < PIECES; i++) {
        int offset = (i * count + rank) * ACCESS - rank * BYTES;
        unsigned piece[ACCESS / 4];
        loadAligned<ACCESS, false>(own + offset, piece);
        storeWords<ACCESS / 4, ACCESS>(address + offset, piece);
      }
      __syncwarp(lanes);
      return;
    }
  }
  storeWords<BYTES / 4, ACCESS>(address, words);
}

// compute(row, i) gives the tile's i-th sample in a row, and alpha(row, i) an alpha that is not simply copied.
// An output that is not the last has a shape of its own.
template <class Stage = void, class Place, class Compute, class Alpha = int>
FS_DEVICE void storeTile(const Target& to, const Place& place, Compute compute, Alpha alpha = 0) {
  using Shape = If<SAME<Stage, void>, typename Place::OwnShape, Stage>;
  using Out = typename Shape::Output;
  using T = typename Out::T;
  constexpr int SAMPLES = Shape::SAMPLES, BYTES = SAMPLES * sizeof(T), ACCESS = accessFor(BYTES);
  int top = place.y - Shape::UP, first = Out::CHANNELS == Place::CHANNELS ? place.sample : place.x(0) * Out::CHANNELS;
  char* address = to.image.origin + top * to.image.step + (long long)first * sizeof(T);
  // Read ahead of the first store, which the compiler would not move them past.
  unsigned alphas[Shape::ROWS][BYTES / 4] = {};
  FS_UNROLL for (int row = 0; Out::COPIES_ALPHA && row < Shape::ROWS; row++) {
    if (!place.owns(top + row)) continue;
    const char* pixels = addressOf<typename Out::Plain>(to.alpha, place.x(0), top + row);
    if constexpr (Shape::ALIGNMENT == ALL_ALIGNED) loadWords<BYTES / 4, ACCESS, false>(pixels, alphas[row]);
    else loadUnaligned<BYTES, ACCESS, sizeof(T), false>(pixels, alphas[row]);
  }
  FS_UNROLL for (int row = 0; row < Shape::ROWS; row++, address += to.image.step) {
    Wide<T> samples[SAMPLES];
    FS_UNROLL for (int i = 0; i < SAMPLES; i++) {
      if constexpr (Out::AC4 && !Out::COPIES_ALPHA) samples[i] = i % 4 == 3 ? alpha(row, i) : rounded<T>(compute(row, i));
      else samples[i] = Out::AC4 && i % 4 == 3 ? sampleOf<T>(alphas[row], i) : rounded<T>(compute(row, i));
    }
    unsigned words[BYTES / 4];
    pack<T, SAMPLES>(samples, words);
    bool owned = place.owns(top + row);
    if constexpr (Out::ENCODED) {
      if (owned) Out::template storeSamples<SAMPLES>(to.image, place.x(0), top + row, place.channel(0), samples);
    } else if constexpr (Shape::ALIGNMENT == NONE_ALIGNED) {
      unsigned aligned[BYTES / 4], skip = alignWords<BYTES / 4, ACCESS, sizeof(T)>(0xffffffff, address, words, aligned);
      if (owned && !place.feeds()) storeWords<BYTES / 4, ACCESS>(address + skip - ACCESS, aligned);
    } else if (owned) {
      storeRowPart<BYTES>(address, words);
    }
  }
}

// Stores the part of a held image that has this shape.
template <class Shape, class Place, class Held> FS_DEVICE void storeHeld(const Target& to, const Place& place, const Held& held) {
  auto own = windowOn<FixedMask<0, 0, 1, 1, true>, Shape>(held);
  auto sample = [&](int row, int i) { return own.sample(row, i); };
  storeTile<Shape>(to, place, [&](int row, int i) { return Java<decltype(sample(0, 0))>(sample(row, i)); }, sample);
}

}  // namespace fs
