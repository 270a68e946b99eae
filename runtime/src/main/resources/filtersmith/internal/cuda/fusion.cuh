// Several filters in one kernel. Each stage's results are rounded and saturated as an image would store them, and stay
// in registers.

namespace fs {

// The cells of a window on an earlier stage's results, which earlier(x, y, channel) computes where the border leads.
// They are computed ahead, so that a kernel that reads one twice does not repeat the earlier stage's code.
template <class F, class M, bool ALL_CHANNELS> struct StagedCells {
  using T = typename F::T;
  static constexpr int CELLS = M::WIDTH * M::HEIGHT, KEPT = ALL_CHANNELS ? F::CHANNELS : 1;
  int channel;
  Wide<T> samples[CELLS][KEPT];

  template <class Earlier>
  FS_DEVICE StagedCells(const Picture& picture, const Earlier& earlier, int x, int y, int channel) : channel(channel) {
    int columns[M::WIDTH], rows[M::HEIGHT];
    FS_UNROLL for (int i = 0; i < M::WIDTH; i++) columns[i] = i == M::LEFT ? x : columnFor(picture, x + i - M::LEFT);
    FS_UNROLL for (int j = 0; j < M::HEIGHT; j++) rows[j] = j == M::UP ? y : rowFor(picture, y + j - M::UP);
    FS_UNROLL for (int n = 0; n < CELLS * KEPT; n++) {
      int cell = n / KEPT, c = ALL_CHANNELS ? n % KEPT : F::place(channel);
      int column = columns[cell % M::WIDTH], row = rows[cell / M::WIDTH];
      bool beyond = CELLS > 1 && (column == NOWHERE || row == NOWHERE);
      Wide<T> sample = saturated<T>(earlier(beyond ? x : column, beyond ? y : row, c));
      samples[cell][n % KEPT] = beyond ? ((const T*)picture.constants)[c] : sample;
    }
  }
  FS_DEVICE Wide<T> read(int i, int j, int c) const {
    return choose<KEPT>(c, [&](int k) { return samples[CELLS == 1 ? 0 : j * M::WIDTH + i][k]; });
  }
};

// One stage of a tile. The windows of later stages reach beyond the tile, so it computes as many more pixels.
template <class Final, class Out, int MORE_LEFT, int MORE_RIGHT, int MORE_UP, int MORE_DOWN> struct StageShape : Final {
  using Output = Out;
  static constexpr int LEFT = MORE_LEFT, RIGHT = MORE_RIGHT, UP = MORE_UP, ROWS = Final::ROWS + MORE_UP + MORE_DOWN;
  static constexpr int CORE = Final::FLAT ? Final::SAMPLES : Final::SAMPLES / Final::Output::CHANNELS * Out::CHANNELS;
  static constexpr int SAMPLES = CORE + (LEFT + RIGHT) * Out::CHANNELS;

  template <class Place> static FS_DEVICE int x(const Place& place, int i) {
    return (Final::FLAT ? place.x(i) : place.x(0) + i / Out::CHANNELS) - LEFT;
  }
  template <class Place> static FS_DEVICE int channel(const Place& place, int i) {
    return Final::FLAT ? place.channel(i) : i % Out::CHANNELS;
  }
};

// Rounds a result that only a later stage reads. Only copySign can tell one NaN from another, so floats stay as they are.
template <class T, class Result> FS_DEVICE Wide<T> staged(Result result) {
  if constexpr (SAME<T, Result>) return result;
  else return rounded<T>(result);
}

}  // namespace fs
