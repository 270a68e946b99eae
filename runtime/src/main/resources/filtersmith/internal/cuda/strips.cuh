// The strip schedule, for measuring kernels: a thread walks a column of patches, in which neighbours often share a bin.
// There are only as many threads as the GPU runs at once, since every block must hand on its totals.

namespace fs {

// Patches start at `left` and `top`, where no window needs its border. StripKernel.java fills this in.
struct StripGrid { int left, top, columns, rows, rowsOfStrip; };

template <class Shape, class Measure> FS_DEVICE void forEachPatch(const StripGrid& grid, Measure measure) {
  if (grid.columns == 0) return;
  unsigned thread = blockIdx.x * blockDim.x + threadIdx.x, strip = thread / grid.columns;
  long long first = (long long)strip * grid.rowsOfStrip;
  if (first >= grid.rows) return;
  int x = grid.left + (thread - strip * grid.columns) * PatchPlace<Shape>::PIXELS;
  FS_NO_UNROLL for (int row = min(grid.rowsOfStrip, grid.rows - int(first)) - 1; row >= 0; row--) {
    measure(PatchPlace<Shape>(x, grid.top + (int(first) + row) * Shape::ROWS));
  }
}

// Calls measure(x, y) for this thread's share of the pixels around the patches.
template <class Shape, class Measure> FS_DEVICE void forEachInFrame(const StripGrid& grid, const Picture& image, Measure measure) {
  unsigned columns = grid.columns * PatchPlace<Shape>::PIXELS, rows = grid.rows * Shape::ROWS;
  Cell inBands = Cell(image.height - rows) * image.width, count = inBands + Cell(rows) * (image.width - columns);
  // Neighbouring warps go to different blocks, so that a thin frame is spread over all.
  Cell first = (threadIdx.x / 32 * gridDim.x + blockIdx.x) * 32 + threadIdx.x % 32;
  FS_NO_UNROLL for (Cell i = first; i < count; i += gridDim.x * blockDim.x) {
    bool band = i < inBands;
    Cell index = band ? i : i - inBands;
    unsigned perRow = band ? image.width : image.width - columns;
    int y = index / perRow, x = index - Cell(y) * perRow;
    measure(band || x < grid.left ? x : x + columns, !band ? y + grid.top : y < grid.top ? y : y + rows);
  }
}

// The tile of an input that a lead-in computes.
template <class F, class M, class Shape> struct ComputedTile : Tile<F, M, Shape, true> {
  FS_DEVICE ComputedTile(const Picture& picture, const PatchPlace<Shape>& place) {
    constexpr int SAMPLES = (PatchPlace<Shape>::PIXELS + M::WIDTH - 1) * F::CHANNELS;
    FS_EACH(j, Shape::ROWS + M::HEIGHT - 1) F::template samplesAt<SAMPLES>(picture, place.left - M::LEFT, place.y - M::UP + j, 0, this->words[j]);
  }
};

}  // namespace fs
