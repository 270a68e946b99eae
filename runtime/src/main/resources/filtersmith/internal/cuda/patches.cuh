// Tiles of whole pixels that a thread places by itself, and the lead-ins that are computed in those: graphs of points
// and small windows ahead of a sampler. Their image is never stored, and their Picture has edges but no pixels.

namespace fs {

// A patch, as a Tile wants to know it.
template <class Shape> struct PatchPlace {
  static constexpr int CHANNELS = Shape::Output::CHANNELS, PIXELS = Shape::SAMPLES / CHANNELS;
  int left, y, sample;

  FS_DEVICE PatchPlace(int left, int y) : left(left), y(y), sample(left * CHANNELS) {}
  FS_DEVICE int x(int i) const { return left + i / CHANNELS; }
  FS_DEVICE int channel(int i) const { return i % CHANNELS; }
};

// Whether a picture has a patch, and this much around it.
template <int LEFT, int RIGHT, int UP, int DOWN> FS_DEVICE bool holds(const Picture& p, int x, int y, int columns, int rows) {
  return (x >= p.left + LEFT) & (x <= p.right - RIGHT - columns) & (y >= p.top + UP) & (y <= p.bottom - DOWN - rows);
}

// The format of such a lead-in's results. A patch goes through all stages in registers, unless some need their border.
// Then each sample is a call that computes anew whatever it reads.
template <class Stored, class LeadIn> struct Patched : Stored {
  using T = typename Stored::T;
  static constexpr int C = Stored::CHANNELS;
  static constexpr bool COMPUTED = true, BY_PATCHES = true;

  // The first pixel must exist. Those beyond the picture repeat its last.
  template <int COLUMNS, int ROWS> static FS_DEVICE auto patchAt(const Picture& picture, int x, int y) {
    using Shape = TileShape<typename LeadIn::Results, COLUMNS * C, ROWS, NONE_ALIGNED, false>;
    if ((!LeadIn::HAS_WINDOWS && COLUMNS * ROWS == 1) || LeadIn::needsNoBorder(picture, x, y, COLUMNS, ROWS)) {
      return LeadIn::template patch<Stored, Shape>(picture, PatchPlace<Shape>(x, y));
    }
    return stageTile<Stored, Shape>([&](int row, int i) {
      return LeadIn::sample(picture, min(x + i / C, picture.right - 1), min(y + row, picture.bottom - 1), i % C);
    });
  }
  static FS_DEVICE Wide<T> sampleAt(const Picture& picture, int x, int y, int channel) {
    auto pixel = patchAt<1, 1>(picture, x, y);
    return choose<C>(channel, [&](int c) { return pixel.sample(0, c); });
  }
  template <int COUNT> static FS_DEVICE void samplesAt(const Picture& picture, int x, int y, int, unsigned* words) {
    static_assert(COUNT % C == 0);
    auto row = patchAt<COUNT / C, 1>(picture, x, y);
    FS_UNROLL for (int w = 0; w < ceilDiv(COUNT * sizeof(T), 4); w++) words[w] = row.words[0][w];
  }
};

}  // namespace fs
