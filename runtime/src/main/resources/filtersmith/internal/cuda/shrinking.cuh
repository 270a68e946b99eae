// Small windows and the resampling that follows them. A block walks down the picture under its patch. In each turn it puts
// what the windows read on a sheet in shared memory, through their border. Its threads compute a tile each from that
// into a ring of rows, and its warps then resample the rows whose taps are there. ShrinkLayout.java has the same sizes.

namespace fs {

// ShrinkKernel.java fills this in. A sheet starts a whole number of tiles from the column `origin`.
struct Staging { int origin, keptRows; };

struct Bounds { int left, top, right, bottom; };

// Tiles reach beyond the pixels that are needed. This keeps a stage that may fault from the others.
template <class Stage, class Place, class Compute> FS_DEVICE auto guarded(const Bounds& needed, const Place& place, Compute compute) {
  return [=](int row, int i) {
    int x = Stage::x(place, i);
    return x >= needed.left && x < needed.right && place.y + row < needed.bottom ? compute(row, i) : decltype(compute(row, i)){};
  };
}

// The cells of the windows M under ACROSS x DOWN tiles of this shape. With ALIGNED, those of a stored image lie in memory
// as they do here. Cells that no needed pixel reads may hold anything.
template <class F, class M, class Shape, int ACROSS, int DOWN, bool ALIGNED> struct SourceSheet {
  using T = typename F::T;
  using TileShape = Shape;
  using Cells = Tile<F, M, Shape, F::COMPUTED>;
  static constexpr int C = F::CHANNELS, PIXELS = Shape::SAMPLES / Shape::Output::CHANNELS, LEFT = M::LEFT;
  static constexpr int TILES_ACROSS = ACROSS, THREADS = ACROSS * DOWN, TURN = DOWN * Shape::ROWS, ROWS = TURN + M::HEIGHT - 1;
  // A chunk is as wide as a tile.
  static constexpr int CHUNKS = ACROSS + ceilDiv(M::WIDTH - 1, PIXELS), CHUNK_BYTES = PIXELS * F::PIXEL_BYTES, ACCESS = accessFor(CHUNK_BYTES);
  static constexpr int PITCH = CHUNKS * CHUNK_BYTES, BYTES = ceilDiv(ROWS * PITCH, 16) * 16;
  static constexpr bool COMPUTED = F::COMPUTED;
#if __CUDA_ARCH__ >= 800
  static constexpr bool COPIES = ALIGNED && !F::COMPUTED;
#else
  static constexpr bool COPIES = false;
#endif
  struct alignas(ACCESS) Chunk { unsigned words[CHUNK_BYTES / 4]; };

  // Starts to fill it for tiles from the column `x` on. Chunks that the picture has go whole, and the rest by samples.
  static FS_DEVICE void fill(const Picture& picture, int x, Bounds needed, int warp) {
    int left = x - M::LEFT;
    Bounds cells{needed.left - M::LEFT, needed.top - M::UP, needed.right + M::WIDTH - 1 - M::LEFT, needed.bottom + M::HEIGHT - 1 - M::UP};
    Bounds whole{left + (max(picture.left - left, 0) + PIXELS - 1 & -PIXELS), cells.top,
                 left + (min(picture.right, cells.right + PIXELS - 1) - left & -PIXELS), cells.bottom};
    if (picture.border == CONSTANT) whole.top = max(whole.top, picture.top), whole.bottom = min(whole.bottom, picture.bottom);
    if (whole.left < whole.right && whole.top < whole.bottom) {
      if constexpr (COPIES) copyRows(picture, left, cells.top, whole, warp);
      else loadChunks(picture, left, cells.top, whole);
    } else whole = {cells.left, cells.top, cells.left, cells.bottom};
    if (whole.left > cells.left || whole.right < cells.right || whole.top > cells.top || whole.bottom < cells.bottom) fillAround(picture, left, cells, whole);
  }

  // A barrier must follow.
  static FS_DEVICE void finish() {
    if constexpr (COPIES) asm volatile("cp.async.wait_all;" ::: "memory");
  }

  // A warp takes a row at a time, and does not wait for it.
  static FS_DEVICE void copyRows(const Picture& picture, int left, int top, Bounds whole, int warp) {
    constexpr int ROUNDS = ceilDiv(PITCH, 32 * ACCESS);
    int own = threadIdx.x * ACCESS, y = whole.top + warp;
    int bytes = (whole.right - whole.left) * F::PIXEL_BYTES - own;
    const char* column = addressOf<F>(picture, whole.left, 0) + own;
    unsigned to = __cvta_generic_to_shared(resamplingMemory) + (y - top) * PITCH + (whole.left - left) * F::PIXEL_BYTES + own;
    auto copy = [&](const char* from) {
      FS_EACH(k, ROUNDS) if (int at = k * 32 * ACCESS; at < bytes) {
        if constexpr (ACCESS == 16) asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to + at), "l"(from + at) : "memory");
        else asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(to + at), "l"(from + at), "n"(ACCESS) : "memory");
      }
      y += THREADS / 32, to += THREADS / 32 * PITCH;
    };
    if (whole.top >= picture.top && whole.bottom - top == ROWS && whole.top == top && whole.bottom <= picture.bottom) {
      const char* from = column + y * picture.step;
      FS_EACH(j, ceilDiv(ROWS, THREADS / 32)) if (j < ROWS / (THREADS / 32) || y < whole.bottom) copy(from), from += THREADS / 32 * picture.step;
    } else FS_NO_UNROLL while (y < whole.bottom) copy(column + rowFor(picture, y) * picture.step);
  }

  // A thread whose chunk is not wanted repeats another, so that no branch lies between the loads.
  static FS_DEVICE void loadChunks(const Picture& picture, int left, int top, Bounds whole) {
    constexpr int ROUNDS = ceilDiv(ROWS * CHUNKS, THREADS);
    unsigned thread = threadIdx.y * 32 + threadIdx.x;
    int xs[ROUNDS], ys[ROUNDS];
    bool wanted[ROUNDS];
    FS_EACH(k, ROUNDS) {
      int x = left + (thread + k * THREADS) % CHUNKS * PIXELS, y = top + (thread + k * THREADS) / CHUNKS;
      xs[k] = min(max(x, whole.left), whole.right - PIXELS), ys[k] = min(max(y, whole.top), whole.bottom - 1);
      wanted[k] = xs[k] == x && ys[k] == y;
    }
    if (whole.top < picture.top || whole.bottom > picture.bottom) FS_EACH(k, ROUNDS) ys[k] = rowFor(picture, ys[k]);
    Chunk chunks[ROUNDS];
    FS_EACH(k, ROUNDS) {
      if constexpr (F::COMPUTED) F::template samplesAt<PIXELS * C>(picture, xs[k], ys[k], 0, chunks[k].words);
      else if constexpr (ALIGNED) loadWords<CHUNK_BYTES / 4, ACCESS>(addressOf<F>(picture, xs[k], ys[k]), chunks[k].words);
      else loadUnaligned<CHUNK_BYTES, ACCESS, sizeof(T)>(addressOf<F>(picture, xs[k], ys[k]), chunks[k].words);
    }
    FS_EACH(k, ROUNDS) if (wanted[k]) ((Chunk*)resamplingMemory)[thread + k * THREADS] = chunks[k];
  }

  // A thread a pixel: first those beside the chunks, and then the rows above and below them.
  static FS_DEVICE void fillAround(const Picture& picture, int left, Bounds cells, Bounds whole) {
    int innerLeft = min(max(whole.left, cells.left), cells.right), innerColumns = max(min(whole.right, cells.right) - innerLeft, 0);
    int columns = cells.right - cells.left, innerRows = whole.bottom - whole.top;
    int sides = (columns - innerColumns) * innerRows, pixels = sides + columns * (cells.bottom - cells.top - innerRows);
    FS_NO_UNROLL for (int i = threadIdx.y * 32 + threadIdx.x; i < pixels; i += THREADS) {
      bool beside = i < sides;
      unsigned pixel = i - (beside ? 0 : sides), width = columns - (beside ? innerColumns : 0);
      int x = cells.left + pixel % width, y = (beside ? whole.top : cells.top) + pixel / width;
      if (beside) x += x < innerLeft ? 0 : innerColumns;
      else y += y < whole.top ? 0 : innerRows;
      int column = columnFor(picture, x), row = rowFor(picture, y);
      T samples[C];
      FS_EACH(c, C) samples[c] = readStandIn<F>(picture, column, row, c);
      FS_EACH(c, C) ((T*)(resamplingMemory + (y - cells.top) * PITCH))[(x - left) * C + c] = samples[c];
    }
  }

  // Returns those under the tile that lies in this column and row of tiles, and at this place.
  static FS_DEVICE Cells under(const Picture& picture, int column, int row, const PatchPlace<Shape>& place) {
    constexpr int ROW_BYTES = Cells::BEFORE + Cells::BYTES + Cells::AFTER;
    Cells cells;
    cells.source = &picture, cells.firstSample = place.left * C, cells.firstRow = place.y;
    FS_EACH(j, Cells::ROWS) {
      unsigned words[ceilDiv(ROW_BYTES, ACCESS) * ACCESS / 4];
      loadWords<sizeof(words) / 4, ACCESS, false>(resamplingMemory + (row * Shape::ROWS + j) * PITCH + column * CHUNK_BYTES, words);
      FS_EACH(w, ceilDiv(ROW_BYTES, 4)) cells.words[j][w] = words[w];
    }
    return cells;
  }
};

// The tiles give the format F. A warp resamples ABREAST rows at a time.
template <class Real, class F, ResizeMethod METHOD, class Sheet, int ABREAST> struct Shrinking {
  using T = typename F::T;
  using Shape = typename Sheet::TileShape;
  using S = Summing<Real, F, true>;
  using Sums = PixelSums<Real, F>;
  using Taps = PatchTaps<Real, S, METHOD, 0>;
  static constexpr int C = F::CHANNELS, WARPS = Sheet::THREADS / 32, PIXELS = Sheet::PIXELS, TURN = Sheet::TURN;
  static constexpr int SAMPLES = Sheet::TILES_ACROSS * Shape::SAMPLES, PITCH = SAMPLES * sizeof(T);
  static constexpr int RING_AT = Sheet::BYTES + WARPS * ABREAST * SAMPLES * sizeof(Real);
  const Picture& source;
  const Resampling& how;
  const Staging& staging;
  const Patch& patch;
  Position position;
  Bounds taps;  // those of the patch, from this turn's first row on
  int left;     // the first column of the tiles
  unsigned ringBytes, oldest = 0;  // where the first of the rows lies that are kept from earlier turns

  FS_DEVICE Shrinking(const Picture& source, const Resampling& how, const Staging& staging, const Patch& patch, Position position)
      : source(source), how(how), staging(staging), patch(patch), position(position), ringBytes((staging.keptRows + TURN) * PITCH) {
    // Each lane finds one side.
    bool down = threadIdx.x & 1, last = threadIdx.x & 2;
    AxisTaps<METHOD> side(down ? how.down : how.across,
                          down ? position.y + (last ? patch.bottom - 1 : patch.top) : position.x + (last ? patch.right - 1 : patch.left));
    auto of = [found = side.first + (last ? side.count : 0)](int lane) { return __shfl_sync(~0u, found, lane); };
    taps = {of(0), of(1), of(2), of(3)};
    left = taps.left - (taps.left - staging.origin - Sheet::LEFT & PIXELS - 1);
  }

  template <class Span> static FS_DEVICE int endOf(Span span) { return span.first + abs(span.count); }
  FS_DEVICE unsigned wrapped(unsigned at) const { return min(at, at - ringBytes); }
  FS_DEVICE unsigned unwrapped(int y) const { return oldest + (y - taps.top + staging.keptRows) * PITCH; }
  static FS_DEVICE char* ring(unsigned at) { return resamplingMemory + RING_AT + at; }

  // Calls store(x, y, sums) for each pixel of the patch. compute(cells, place, needed) gives a tile.
  template <class Compute, class Store> FS_DEVICE void forEachPixel(Compute compute, Store store) {
    if (position.x + patch.right <= how.across.first || position.x + patch.left >= how.across.end
        || position.y + patch.bottom <= how.down.first || position.y + patch.top >= how.down.end) {
      FS_NO_UNROLL for (int y = patch.top + threadIdx.y; y < patch.bottom; y += WARPS) {
        FS_NO_UNROLL for (int x = patch.left + threadIdx.x; x < patch.right; x += 32) store(x, y, Sums::fillOf(how));
      }
      return;
    }
    Taps weights(how, patch, ring(ringBytes));
    // The shuffle shows the compiler that a warp stays together.
    int warp = __shfl_sync(~0u, threadIdx.y, 0), row = warp * ABREAST, rows = patch.bottom - patch.top;
    // While a sheet arrives, the rows before it are resampled. The first leaves that time for the weights, unless a
    // thread could fault on it, and leave the others without them.
    if constexpr (Sheet::COMPUTED) weights.template workOut<Sheet::THREADS>(how, patch, position, left);
    taps.top -= TURN;
    FS_NO_UNROLL for (bool isFirst = true;; isFirst = false) {
      int next = taps.top + TURN;
      if (next < taps.bottom) Sheet::fill(source, left, {taps.left, next, taps.right, min(next + TURN, taps.bottom)}, warp);
      if (isFirst && !Sheet::COMPUTED) weights.template workOut<Sheet::THREADS>(how, patch, position, left);
      FS_NO_UNROLL for (; !isFirst && row < rows && endOf(weights.rows[min(row + ABREAST, rows) - 1]) <= next; row += WARPS * ABREAST) {
        resample(weights, row, min(ABREAST, rows - row), store);
      }
      if (next >= taps.bottom) return;
      taps.top = next, oldest = wrapped(oldest + TURN * PITCH);
      Sheet::finish();
      __syncthreads();
      computeTile(compute);
      __syncthreads();
    }
  }

  template <class Compute> FS_DEVICE void computeTile(Compute compute) const {
    constexpr int BYTES = PITCH / Sheet::TILES_ACROSS;
    unsigned thread = threadIdx.y * 32 + threadIdx.x, column = thread % Sheet::TILES_ACROSS, row = thread / Sheet::TILES_ACROSS;
    PatchPlace<Shape> place(left + column * PIXELS, taps.top + row * Shape::ROWS);
    if (place.left >= taps.right || place.y >= taps.bottom) return;
    auto tile = compute(Sheet::under(source, column, row, place), place, taps);
    struct alignas(accessFor(BYTES)) Words { unsigned of[BYTES / 4]; };
    unsigned at = wrapped(unwrapped(place.y) + column * BYTES);
    FS_UNROLL for (int j = 0; j < Shape::ROWS; j++, at = wrapped(at + PITCH)) {
      Words words;
      FS_EACH(w, BYTES / 4) words.of[w] = tile.words[j][w];
      *(Words*)ring(at) = words;
    }
  }

  // Cells that no tap needs may hold anything. They get a weight of 0, and as integers they are finite.
  FS_DEVICE void sumColumns(const Taps& weights, int row, const int (&firstTaps)[ABREAST], Real* to) const {
    constexpr int N = SAMPLES % 128 == 0 ? 4 : 2, GROUPS = SAMPLES / (32 * N);
    struct alignas(accessFor(N * sizeof(T))) Group { unsigned words[N * sizeof(T) / 4]; };
    struct alignas(accessFor(N * sizeof(Real))) GroupSums { Real of[N]; } sums[ABREAST][GROUPS] = {};
    unsigned at[ABREAST], twosAt = (const char*)(weights.downWeights + row) - resamplingMemory;
    FS_EACH(r, ABREAST) at[r] = wrapped(unwrapped(firstTaps[r]) + threadIdx.x * unsigned(sizeof(Group)));
    int tap = 0;
    FS_NO_UNROLL do {
      FS_EACH(r, ABREAST) {
        auto two = ((const typename S::Two*)(resamplingMemory + twosAt))[r];
        FS_UNROLL for (int j = 0; j < 2; j++, at[r] = wrapped(at[r] + PITCH)) {
          FS_EACH(g, GROUPS) {
            Group group = ((const Group*)ring(at[r]))[32 * g];
            FS_EACH(i, N) sums[r][g].of[i] = S::added(sums[r][g].of[i], j ? two.second : two.first, S::real(sampleOf<T>(group.words, i)));
          }
        }
      }
      twosAt += patch.rows * unsigned(sizeof(typename S::Two));
    } while ((tap += 2) < how.down.mostTaps);
    FS_EACH(r, ABREAST) FS_EACH(g, GROUPS) ((GroupSums*)(to + r * SAMPLES))[32 * g + threadIdx.x] = sums[r][g];
  }

  template <class Store> FS_DEVICE void resample(const Taps& weights, int row, int rows, Store store) const {
    Real* sums = (Real*)(resamplingMemory + Sheet::BYTES) + threadIdx.y * ABREAST * SAMPLES;
    bool shows[ABREAST];
    int firstTaps[ABREAST];
    FS_EACH(r, ABREAST) {
      auto span = weights.rows[row + (r == 0 || r < rows ? r : 0)];
      shows[r] = span.count > 0, firstTaps[r] = span.first;
    }
    __syncwarp();
    sumColumns(weights, row, firstTaps, sums);
    __syncwarp();
    FS_NO_UNROLL for (int column = threadIdx.x; column < patch.right - patch.left; column += 32) {
      auto span = weights.columns[column];
      Sums pixels[ABREAST] = {};
      weights.template sumAcross<C, SAMPLES>(sums + (span.first - left) * C, column, span.count, patch.columns, pixels);
      FS_EACH(r, ABREAST) {
        if (r == 0 || r < rows) store(patch.left + column, patch.top + row + r, span.count > 0 && shows[r] ? pixels[r].finished() : Sums::fillOf(how));
      }
    }
  }
};

}  // namespace fs
