// The pixel schedule: a thread computes one pixel in each of a few rows, reading through the cache. It takes any kernel,
// and is the choice for samplers, and for windows of which a kernel reads little or which no block holds.

namespace fs {

template <int ROWS> struct PixelPlace {
  int column, rows[ROWS];
  bool exists;

  FS_DEVICE PixelPlace(const Picture& image) : column(blockIdx.x * 32 + threadIdx.x) {
    unsigned y = blockRow() * blockDim.y * ROWS + threadIdx.y;
    exists = column < image.width && y < image.height;
    // Rows beyond the last repeat it.
    FS_EACH(p, ROWS) rows[p] = p == 0 ? y : min(y + p * blockDim.y, image.height - 1);
  }
  FS_DEVICE int x(int) const { return column; }
  FS_DEVICE int y(int p) const { return rows[p]; }
  FS_DEVICE int firstChannel() const { return 0; }

  // compute(p, channel) gives a sample.
  template <class Out, class Compute> FS_DEVICE void store(const Target& to, Compute compute) const {
    FS_EACH(p, ROWS) storePixels<Out, 1>(to, column, rows[p], [&](int, int channel) { return compute(p, channel); });
  }
};

// For a kernel that only moves samples. A thread stores four pixels side by side at once, and a warp covers 32x4 of
// them, which is few cache lines to read also where rows become columns.
struct MovingPlace {
  int column, row, last;
  bool exists;

  FS_DEVICE MovingPlace(const Picture& image) : last(image.width - 1) {
    unsigned x = 4 * (blockIdx.x * 32 + threadIdx.y % 4 * 8 + threadIdx.x % 8);
    unsigned y = blockRow() * blockDim.y + threadIdx.y / 4 * 4 + threadIdx.x / 8;
    exists = x < image.width && y < image.height;
    column = x, row = y;
  }
  FS_DEVICE int x(int p) const { return p == 0 ? column : min(unsigned(column) + p, unsigned(last)); }
  FS_DEVICE int y(int) const { return row; }
  FS_DEVICE int firstChannel() const { return 0; }

  template <class Out, class Compute> FS_DEVICE void store(const Target& to, Compute compute) const {
    storePixels<Out, 4>(to, column, row, compute);
  }
};

template <class M> FS_DEVICE bool needsNoBorder(const Picture& p, M mask, int x, int y) {
  int left = x + mask.minDx(), top = y + mask.minDy();
  return left >= p.left && left <= p.right - mask.width() && top >= p.top && top <= p.bottom - mask.height();
}

template <class F> __device__ __noinline__ Wide<typename F::T> readByCall(const Picture& p, int x, int y, int channel) {
  return readAnywhere<F>(p, x, y, channel);
}

// The cells of a window at the image's edge. A call for each read keeps a long kernel quick to compile.
template <class F, class M, bool BY_CALL> struct EdgeCells : InsideCells<F, M> {
  using InsideCells<F, M>::InsideCells;
  FS_DEVICE Wide<typename F::T> read(int i, int j, int c) const {
    if constexpr (BY_CALL) return readByCall<F>(this->picture, this->left + i, this->top + j, c);
    else return readAnywhere<F>(this->picture, this->left + i, this->top + j, c);
  }
};

}  // namespace fs
