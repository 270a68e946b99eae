// Tiles that walk down a strip. Each image keeps its last rows in registers, and gets its halo from the lanes beside,
// so a stage computes a sample only once, however many windows follow it. A stage runs as many rows ahead of the tile as
// those reach down. The outer lanes of a warp and the first rows of a strip only serve the others, and partly hold junk.

namespace fs {

// WalkKernel.java fills this in.
struct WalkGrid { unsigned warpsAcross; int stripRows; unsigned pieces; };

template <class Shape, int LEFT_LANES, int RIGHT_LANES, int EARLY_ROWS> struct WalkPlace : SamplePlace<Shape> {
  static constexpr int FEEDERS = Shape::ALIGNMENT == NONE_ALIGNED, LANES = 32 - LEFT_LANES - RIGHT_LANES;
  int top, bottom, lane, lanes;

  FS_DEVICE WalkPlace(const TileGrid& grid, const WalkGrid& walk, unsigned block) {
    // The shuffle shows the compiler that the warp's lanes agree.
    unsigned warp = block * (TILE_THREADS / 32) + __shfl_sync(0xffffffff, threadIdx.y, 0);
    int first = warp % walk.warpsAcross * (LANES - FEEDERS);
    top = min(grid.firstRow + (long long)(warp / walk.warpsAcross) * walk.stripRows, (long long)grid.frameBottom);
    bottom = top + min(walk.stripRows, grid.frameBottom - top);
    lane = int(threadIdx.x) - LEFT_LANES, lanes = min(LANES, grid.tileColumns - first);
    this->sample = grid.firstSample + (first + min(lane, lanes + RIGHT_LANES - 1)) * Shape::SAMPLES;
    this->y = top - EARLY_ROWS;
  }

  FS_DEVICE bool exists() const { return top < bottom; }
  FS_DEVICE bool owns(int row) const { return unsigned(lane) < unsigned(lanes) && row >= top && row < bottom; }
  FS_DEVICE bool feeds() const { return lane == 0; }

  // Whether some of the rows that a stage would compute now are needed, given how far up later windows reach.
  template <class Stage> FS_DEVICE bool hasReached(int up) const { return this->y - Stage::UP + Stage::ROWS > top - up; }

  // Keeps a stage that may fault from the samples that nothing needs.
  template <class Stage, int LEFT, int RIGHT, int UP, int DOWN, class Compute> FS_DEVICE auto guarded(Compute compute) const {
    return [=](int row, int i) {
      constexpr int C = Stage::Output::CHANNELS;
      int column = lane * Stage::CORE + i, y = this->y - Stage::UP + row;
      bool needed = column >= -LEFT * C && column < lanes * Stage::CORE + RIGHT * C && y >= top - UP && y < bottom + DOWN;
      return needed ? compute(row, i) : decltype(compute(row, i)){};
    };
  }
};

// The newest rows of an image, which are those of Shape, and KEPT more above them.
template <class F, int LEFT, int RIGHT, int KEPT, class Shape, int MARGIN = ceilDiv(LEFT * F::PIXEL_BYTES, 4) * 4>
struct Trail : Tile<F, FixedMask<-LEFT, -KEPT, LEFT + 1 + RIGHT, KEPT + 1, true>, Shape, true, MARGIN> {
  using T = typename F::T;

  FS_DEVICE void scroll() {
    FS_UNROLL for (int j = 0; j < KEPT; j++) {
      FS_UNROLL for (int w = 0; w < Trail::WORDS; w++) this->words[j][w] = this->words[j + Shape::ROWS][w];
    }
  }

  template <class Compute> FS_DEVICE void extend(Compute compute) {
    constexpr int OWN = ceilDiv(Trail::BYTES, 4);
    FS_UNROLL for (int row = 0; row < Shape::ROWS; row++) {
      Wide<T> samples[Shape::SAMPLES];
      FS_UNROLL for (int i = 0; i < Shape::SAMPLES; i++) samples[i] = compute(row, i);
      unsigned* own = this->words[KEPT + row] + MARGIN / 4;
      pack<T, Shape::SAMPLES>(samples, own);
      FS_UNROLL for (int w = 1; w <= MARGIN / 4; w++) own[-w] = __shfl_up_sync(0xffffffff, own[ceilDiv(w, OWN) * OWN - w], ceilDiv(w, OWN));
      FS_UNROLL for (int w = 0; w < ceilDiv(Trail::AFTER, 4); w++) own[OWN + w] = __shfl_down_sync(0xffffffff, own[w % OWN], 1 + w / OWN);
    }
  }
};

template <class F, int LEFT, int RIGHT, class Shape>
using StoredRow = Tile<F, FixedMask<-LEFT, 0, LEFT + 1 + RIGHT, 1, true>, TileShape<typename Shape::Output, Shape::SAMPLES, 1, Shape::ALIGNMENT, false>>;

// The same for a stored image, of which each lane loads its own halo.
template <class F, int LEFT, int RIGHT, int KEPT, class Shape>
struct StoredTrail : Trail<F, LEFT, RIGHT, KEPT, Shape, StoredRow<F, LEFT, RIGHT, Shape>::BEFORE> {
  template <class Place> FS_DEVICE StoredTrail(const Picture& picture, const Place& place) { loadRows<0>(picture, place, place.y); }

  // Loads the rows for the next turn, so that they arrive while the later stages do this one.
  template <class Place> FS_DEVICE void advance(const Picture& picture, const Place& place) {
    this->scroll();
    loadRows<KEPT>(picture, place, place.y + Shape::ROWS);
  }

  template <int FIRST, class Place> FS_DEVICE void loadRows(const Picture& picture, Place place, int y) {
    using Row = StoredRow<F, LEFT, RIGHT, Shape>;
    FS_UNROLL for (int j = FIRST; j < StoredTrail::ROWS; j++) {
      place.y = min(max(y + StoredTrail::TOP + j, picture.top), picture.bottom - 1);
      Row row(picture, place);
      FS_UNROLL for (int w = 0; w < (Row::WORDS < StoredTrail::WORDS ? Row::WORDS : StoredTrail::WORDS); w++) this->words[j][w] = row.words[0][w];
    }
  }
};

}  // namespace fs
