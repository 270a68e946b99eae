// The block schedule: a block copies what its windows cover into shared memory, and so pays for the border and the
// conversion once for each sample. A thread then computes a few pixels side by side, which share their reads.

namespace fs {

constexpr int BLOCK_SIDE = 32;
extern __shared__ __align__(16) char blockMemory[];

// To the compiler this is a function of a 32-bit address, so it merges equal reads whatever lies between them. The
// address must come from a statement after the barrier, which keeps the read behind it.
template <class T> FS_DEVICE Wide<T> loadShared(unsigned address) {
  Wide<T> value;
  if constexpr (SAME<T, unsigned char>) asm("ld.shared.u8 %0, [%1];" : "=r"(value) : "r"(address));
  else if constexpr (SAME<T, unsigned short>) asm("ld.shared.u16 %0, [%1];" : "=r"(value) : "r"(address));
  else if constexpr (SAME<T, short>) asm("ld.shared.s16 %0, [%1];" : "=r"(value) : "r"(address));
  else if constexpr (SAME<T, int>) asm("ld.shared.s32 %0, [%1];" : "=r"(value) : "r"(address));
  else if constexpr (SAME<T, float>) asm("ld.shared.f32 %0, [%1];" : "=f"(value) : "r"(address));
  else asm("ld.shared.f64 %0, [%1];" : "=d"(value) : "r"(address));
  return value;
}

// A block's pixels. The last of a row moves left, until it has enough for one thread. With several PARTS, each
// channel has blocks of its own.
template <int PIXEL_COUNT, int WARP_COUNT, int PART_COUNT> struct BlockArea {
  static constexpr int PIXELS = PIXEL_COUNT, WARPS = WARP_COUNT, PARTS = PART_COUNT;
  int left, top, columns, rows, channel;
  bool exists;

  FS_DEVICE BlockArea(const Picture& image) : left(blockIdx.x / PARTS * BLOCK_SIDE), top(blockRow() * BLOCK_SIDE), channel(blockIdx.x % PARTS) {
    exists = left < image.width && top < image.height;
    left = max(0, min(left, image.width - PIXELS));
    columns = min(BLOCK_SIDE, image.width - left), rows = min(BLOCK_SIDE, image.height - top);
  }
};

// A thread's pixels. A warp covers as many rows as a thread has pixels, so that its reads fall into different banks.
template <class Area> struct BlockPlace {
  static constexpr int PIXELS = Area::PIXELS;
  const Area& area;
  unsigned memory;  // the address of blockMemory, once it is filled
  int column, row;

  // An image may be narrower than a thread's pixels.
  FS_DEVICE int x(int p) const { return area.left + min(column + p, area.columns - 1); }
  FS_DEVICE int y(int) const { return area.top + row; }
  FS_DEVICE int firstChannel() const { return area.channel; }
  // Whether a pixel exists, and is not one that an earlier thread has too.
  FS_DEVICE bool owns(int p) const {
    return column + p < area.columns && x(p) >= int(blockIdx.x / Area::PARTS * BLOCK_SIDE + threadIdx.x / PIXELS * PIXELS);
  }

  template <class Out, class Compute> FS_DEVICE void store(const Target& to, Compute compute) const {
    if constexpr (Area::PARTS == 1) storePixels<Out, PIXELS>(to, area.left + column, y(0), compute);
    else FS_EACH(p, PIXELS) {
      if (column + p >= area.columns) break;
      Out::store(to, x(p), y(p), area.channel, [&] { return compute(p, area.channel); });
      if (Out::AC4 && area.channel == 0) Out::store(to, x(p), y(p), 3, [] { return jint(0); });
    }
  }
};

template <class Area, class Compute> FS_DEVICE void forEachPlace(const Area& area, Compute compute) {
  constexpr int PIXELS = Area::PIXELS;
  __syncthreads();
  unsigned memory;
  asm volatile("mov.u32 %0, %1;" : "=r"(memory) : "r"(unsigned(__cvta_generic_to_shared(blockMemory))) : "memory");
  int column = threadIdx.x / PIXELS * PIXELS;
  if (column >= area.columns) return;
  FS_NO_UNROLL for (int row = threadIdx.y * PIXELS + threadIdx.x % PIXELS; row < area.rows; row += Area::WARPS * PIXELS) {
    compute(BlockPlace<Area>{area, memory, max(0, min(column, area.columns - PIXELS)), row});
    if (Area::WARPS * PIXELS == BLOCK_SIDE) break;
  }
}

// One input in shared memory, as a plane of Cell for each of PLANES channels, from the area's first.
// BlockSchedule.java has the same sizes.
template <class Cell, class F, class M, int PLANES> struct Block {
  Cell* first;
  int pitch, plane;

  template <class Area> FS_DEVICE Block(char* memory, const Picture& p, M mask, const Area& area) : first((Cell*)memory) {
    // A row is an odd number of these units, which keeps a warp's rows apart in the banks.
    constexpr int UNIT = sizeof(Cell) == 1 ? 32 : sizeof(Cell) == 2 ? 2 : 1;
    pitch = (ceilDiv(BLOCK_SIDE + mask.width() - 1, UNIT) | 1) * UNIT, plane = pitch * (BLOCK_SIDE + mask.height() - 1);
    int left = area.left + mask.minDx(), columns = area.columns + mask.width() - 1;
    int top = area.top + mask.minDy(), rows = area.rows + mask.height() - 1;
    int channel = F::place(area.channel);
    bool inside = left >= p.left && left <= p.right - columns && top >= p.top && top <= p.bottom - rows;
    FS_NO_UNROLL for (int i = threadIdx.x; i < columns; i += 32) {
      if (inside) copyColumn<Area::WARPS>(addressOf<F>(p, left + i, top) + channel * sizeof(typename F::T), p.step, first + i, rows);
      else {
        int column = columnFor(p, left + i);
        FS_NO_UNROLL for (int j = threadIdx.y; j < rows; j += Area::WARPS) {
          int row = rowFor(p, top + j);
          FS_EACH(c, PLANES) first[c * plane + j * pitch + i] = widened<Cell>(readStandIn<F>(p, column, row, channel + c));
        }
      }
    }
  }

  // Several rows at a time, so that their loads are in flight together.
  template <int WARPS> FS_DEVICE void copyColumn(const char* from, long long step, Cell* to, int rows) const {
    constexpr int AT_ONCE = PLANES == 1 ? 6 : 3;
    from += threadIdx.y * step, to += threadIdx.y * pitch;
    FS_NO_UNROLL for (int j = threadIdx.y; j < rows; j += AT_ONCE * WARPS) {
      Wide<typename F::T> samples[AT_ONCE][PLANES];
      FS_UNROLL for (int k = 0; k < AT_ONCE; k++, from += WARPS * step) {
        if (j + k * WARPS < rows) FS_EACH(c, PLANES) samples[k][c] = readPixel<F>(from, c);
      }
      FS_UNROLL for (int k = 0; k < AT_ONCE; k++, to += WARPS * pitch) {
        if (j + k * WARPS < rows) FS_EACH(c, PLANES) to[c * plane] = widened<Cell>(samples[k][c]);
      }
    }
  }

  FS_DEVICE char* end() const { return (char*)first + ceilDiv(PLANES * plane * sizeof(Cell), 16) * 16; }

  // The windows of a thread's pixels.
  template <int PIXELS> struct Windows {
    unsigned corner;
    int pitch, plane;
    // Loops often compare with these under a condition, where the compiler would read them again in every turn.
    Wide<Cell> centres[PIXELS][PLANES];

    FS_DEVICE Wide<Cell> read(int p, int i, int j, int c) const {
      constexpr unsigned SIZE = sizeof(Cell);
      unsigned row = corner + unsigned((PLANES == 1 ? 0 : c) * plane + j * pitch) * SIZE;
      // Hiding how the row's address came about leaves the compiler to add a constant for each cell of it.
      if constexpr (!M::FIXED) asm("mov.u32 %0, %0;" : "+r"(row));
      Wide<Cell> cell = loadShared<Cell>(row + (unsigned(i) + p) * SIZE);
      using T = typename F::T;
      // The compiler then drops checks of table indexes, and the sign's part in a division.
      if constexpr (SAME<Wide<Cell>, int> && !SAME<T, short>) __builtin_assume(unsigned(cell) <= T(-1));
      return cell;
    }

    struct Cells {
      const Windows& windows;
      int p, channel;
      FS_DEVICE Wide<Cell> read(int i, int j, int c) const { return windows.read(p, i, j, c); }
      FS_DEVICE Wide<Cell> centre(int c) const { return channelOf(windows.centres[p], c); }
    };
    FS_DEVICE Cells cells(int p, int channel) const { return {*this, p, channel}; }
  };
  template <class Place> FS_DEVICE auto windows(const Place& place, M mask) const {
    unsigned offset = (char*)(first + place.row * pitch + place.column) - blockMemory;
    Windows<Place::PIXELS> all{place.memory + offset, pitch, plane};
    FS_EACH(p, Place::PIXELS) FS_EACH(c, PLANES) all.centres[p][c] = all.read(p, -mask.minDx(), -mask.minDy(), c);
    return all;
  }
};

}  // namespace fs
