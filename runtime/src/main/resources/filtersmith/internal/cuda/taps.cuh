// A reduction of a run that visits every cell of the mask.

namespace fs {

// A lane borrows from at most this many lanes to its right. RunShape.java knows it too.
constexpr int MOST_FEEDERS = 4;

// The one row of a mask that is left once its columns are reduced.
struct RowMask {
  int columns;
  FS_DEVICE int minDx() const { return 0; }
  FS_DEVICE int minDy() const { return 0; }
  FS_DEVICE int width() const { return columns; }
  FS_DEVICE int height() const { return 1; }
  FS_DEVICE bool on(int) const { return true; }
};

// Each lane loads and converts one run of a source row, and gets the runs that follow it from its neighbours. The
// whole warp must call this. With ONE_ROW the mask has one row, so that the rows of results share nothing.
template <class F, bool ONE_ROW, class Shape, class Reducer, class M>
FS_DEVICE auto reduceTaps(Reducer reducer, const Picture& source, M mask, const RunPlace<Shape>& place) {
  using A = typename Reducer::Accumulator;
  using Results = RunResults<A, F, Shape>;
  constexpr int P = Shape::PIXELS, SAMPLES = Results::SAMPLES, LOADED = ONE_ROW ? Shape::ROWS : 1;
  Results results;
  FS_UNROLL for (int i = 0; i < Shape::ROWS * SAMPLES; i++) results.values[i / SAMPLES][i % SAMPLES] = reducer.identity();
  FS_NO_UNROLL for (int j = 0; j < (ONE_ROW ? 1 : mask.height() + Shape::ROWS - 1); j++) {
    FS_NO_UNROLL for (int group = 0; group < mask.width(); group += MOST_FEEDERS * P) {
      Span<F, P, LOADED> span(source, place.x + mask.minDx() + group, place.y + mask.minDy() + j);
      A operands[LOADED][2 * SAMPLES];
      FS_UNROLL for (int i = 0; i < LOADED * SAMPLES; i++) {
        operands[i / SAMPLES][SAMPLES + i % SAMPLES] = reducer.lift(Results::operand(span, i / SAMPLES, i % SAMPLES));
      }
      FS_NO_UNROLL for (int first = group; first < min(mask.width(), group + MOST_FEEDERS * P); first += P) {
        FS_UNROLL for (int i = 0; i < LOADED * SAMPLES; i++) {
          A* line = operands[i / SAMPLES] + i % SAMPLES;
          line[0] = line[SAMPLES];
          line[SAMPLES] = __shfl_down_sync(0xffffffff, line[0], 1);
        }
        FS_UNROLL for (int row = 0; row < Shape::ROWS; row += LOADED) {
          if (unsigned(j - row) >= unsigned(mask.height())) continue;
          int cell = (j - row) * mask.width() + first, left = mask.width() - first;
          decltype(reducer.weight(0)) weights[P];
          bool on[P];
          FS_UNROLL for (int tap = 0; tap < P; tap++) {
            on[tap] = tap < left && mask.on(cell + tap);
            weights[tap] = tap < left ? reducer.weight(cell + tap) : 0;
          }
          FS_UNROLL for (int tap = 0; tap < P; tap++) {
            if (!on[tap]) continue;
            FS_UNROLL for (int i = 0; i < LOADED * SAMPLES; i++) {
              A& result = results.values[row + i / SAMPLES][i % SAMPLES];
              result = reducer.step(result, operands[i / SAMPLES][i % SAMPLES + tap * F::CHANNELS], weights[tap]);
            }
          }
        }
      }
    }
  }
  return results;
}

}  // namespace fs
