// The frame that tiles leave, for a graph of stages. A block takes a piece of it through the stages one by one, a thread
// a sample, and keeps their results in shared memory. So each stage's code is there once, and meets its own border.

namespace fs {

// The top, bottom, left or right part of the frame, in pixels, and its pieces. StagedFrameText.java fills this in.
struct FramePart { int left, top, right, bottom, pieceColumns, pieceRows; unsigned piecesAcross, firstPiece; };

using FrameParts = FramePart[4];

struct FramePiece {
  int left, top, right, bottom;

  static FS_DEVICE FramePiece numbered(const FrameParts& parts, unsigned index) {
    const FramePart& part = parts[(index >= parts[1].firstPiece) + (index >= parts[2].firstPiece) + (index >= parts[3].firstPiece)];
    index -= part.firstPiece;
    int left = part.left + index % part.piecesAcross * part.pieceColumns, top = part.top + index / part.piecesAcross * part.pieceRows;
    return {left, top, min(left + part.pieceColumns, part.right), min(top + part.pieceRows, part.bottom)};
  }

  FS_DEVICE bool exists() const { return left < right && top < bottom; }
  FS_DEVICE FramePiece grown(int across, int down) const { return {left - across, top - down, right + across, bottom + down}; }
  FS_DEVICE FramePiece within(const Picture& p) const { return {max(left, p.left), max(top, p.top), min(right, p.right), min(bottom, p.bottom)}; }

  template <int C, class Visit> FS_DEVICE void forEachSample(Visit visit) const {
    unsigned columns = right - left, samples = exists() ? columns * (bottom - top) * C : 0;
    // Exact for so few samples, and much shorter than a division.
    float perColumn = __fdividef(1, columns);
    FS_NO_UNROLL for (unsigned i = threadIdx.y * blockDim.x + threadIdx.x; i < samples; i += TILE_THREADS) {
      unsigned pixel = i / C, row = (pixel + .5f) * perColumn;
      visit(left + int(pixel - row * columns), top + int(row), int(i % C));
    }
    __syncthreads();
  }
};

// Asks for all that a piece reads of a stored image at once, so that its stages do not each wait for the memory.
template <class F> FS_DEVICE void prefetch(const Picture& picture, FramePiece area) {
  constexpr int SECTOR = 32;
  area = area.within(picture);
  unsigned bytes = (area.right - area.left) * F::PIXEL_BYTES, across = ceilDiv(bytes, SECTOR) + 1;
  FS_NO_UNROLL for (unsigned i = threadIdx.y * blockDim.x + threadIdx.x; area.exists() && i < across * (area.bottom - area.top); i += TILE_THREADS) {
    const char* address = addressOf<F>(picture, area.left, area.top + int(i / across)) + min(i % across * SECTOR, bytes - 1);
    asm volatile("prefetch.global.L1 [%0];" ::"l"(address));
  }
}

// One stage's results around a piece, with room for those beyond its edges.
template <class F> struct PieceImage {
  using T = typename F::T;
  T* samples;
  FramePiece area;

  FS_DEVICE T& sample(int x, int y, int channel) const {
    return samples[((y - area.top) * (area.right - area.left) + x - area.left) * F::CHANNELS + channel];
  }
  FS_DEVICE Java<Wide<T>> at(int x, int y, int channel) const { return Wide<T>(sample(x, y, channel)); }

  template <class Compute> FS_DEVICE void fill(const Picture& edges, Compute compute) const {
    area.within(edges).forEachSample<F::CHANNELS>([&](int x, int y, int channel) { sample(x, y, channel) = saturated<T>(compute(x, y, channel)); });
  }

  // Puts one reader's border beyond the edges, for its windows around these pixels. Whatever stands in for a cell lies
  // as near to the window's own pixel, unless the border wraps.
  FS_DEVICE void pad(const Picture& picture, FramePiece pixels, int across, int down) const {
    FramePiece cells = pixels.grown(across, down), inside = cells.within(picture);
    FS_NO_UNROLL for (int side = 0; side < 4 && pixels.exists(); side++) {
      FramePiece beyond = side == 0 ? FramePiece{cells.left, cells.top, cells.right, inside.top}
          : side == 1 ? FramePiece{cells.left, inside.bottom, cells.right, cells.bottom}
          : FramePiece{side == 2 ? cells.left : inside.right, inside.top, side == 2 ? inside.left : cells.right, inside.bottom};
      if (!beyond.exists()) continue;
      beyond.forEachSample<F::CHANNELS>([&](int x, int y, int channel) {
        int column = columnFor(picture, x), row = rowFor(picture, y);
        sample(x, y, channel) = column == NOWHERE || row == NOWHERE ? ((const T*)picture.constants)[channel] : sample(column, row, channel);
      });
    }
  }

  template <class M> struct Cells {
    const PieceImage& image;
    int x, y, channel;
    FS_DEVICE Wide<T> read(int i, int j, int c) const { return image.sample(x + i - M::LEFT, y + j - M::UP, c); }
  };
  template <class M> FS_DEVICE Cells<M> cells(int x, int y, int channel) const { return {*this, x, y, channel}; }
};

template <class Out, class Compute> FS_DEVICE void storePiece(const Target& to, const FramePiece& piece, Compute compute) {
  piece.within(to.image).forEachSample<Out::CHANNELS>([&](int x, int y, int channel) {
    Out::store(to, x, y, channel, [&] { return compute(x, y, channel); });
  });
}

}  // namespace fs
