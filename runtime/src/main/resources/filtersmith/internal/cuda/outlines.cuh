// The first pass of an integer sum under a large mask of any shape. A thread slides the sum down a column of samples:
// each of the mask's vertical strokes gains a cell at its bottom, and loses one at its top.

namespace fs {

// OutlinePass.java knows these too.
constexpr int OUTLINE_THREADS = 128, OUTLINE_ROWS = 32;

struct Stroke { int dx, dy, length; };

// `strokes` holds three ints for each.
template <class F, class Op>
FS_DEVICE void sumByOutline(Op op, const Picture& source, const MemoryBytes& strokes, const Picture& results) {
  using A = typename Op::Accumulator;
  constexpr int BATCH = 8;
  unsigned sample = blockIdx.x * OUTLINE_THREADS + threadIdx.x;
  int x = sample / F::CHANNELS, channel = sample % F::CHANNELS, top = blockRow() * OUTLINE_ROWS;
  if (x >= results.right || top >= results.bottom) return;
  auto strokeAt = [&](int i) {
    const int* fields = (const int*)strokes.elements + 3 * i;
    return Stroke{load(fields), load(fields + 1), load(fields + 2)};
  };
  auto read = [&](int column, int y, A (&operands)[BATCH]) {
    if (column != NOWHERE && y >= source.top && y <= source.bottom - BATCH) {
      const char* address = addressOf<F>(source, column, y) + channel * sizeof(typename F::T);
      FS_UNROLL for (int j = 0; j < BATCH; j++, address += source.step) {
        operands[j] = op.lift(F::COMPUTED ? readInside<F>(source, column, y + j, channel) : load((const typename F::T*)address));
      }
    } else {
      FS_UNROLL for (int j = 0; j < BATCH; j++) operands[j] = op.lift(readStandIn<F>(source, column, rowFor(source, y + j), channel));
    }
  };

  A sum = 0, entering[BATCH], leaving[BATCH];
  FS_NO_UNROLL for (int i = 0; i < strokes.count; i++) {
    Stroke stroke = strokeAt(i);
    int column = columnFor(source, x + stroke.dx);
    FS_NO_UNROLL for (int first = 0; first < stroke.length; first += BATCH) {
      read(column, top + stroke.dy + first, entering);
      FS_UNROLL for (int j = 0; j < BATCH; j++) sum += first + j < stroke.length ? entering[j] : 0;
    }
  }
  FS_NO_UNROLL for (int y = top; y < min(top + OUTLINE_ROWS, results.bottom); y += BATCH) {
    A changes[BATCH] = {};
    FS_NO_UNROLL for (int i = 0; i < strokes.count; i++) {
      Stroke stroke = strokeAt(i);
      int column = columnFor(source, x + stroke.dx);
      read(column, y + stroke.dy + stroke.length, entering);
      read(column, y + stroke.dy, leaving);
      FS_UNROLL for (int j = 0; j < BATCH; j++) changes[j] += entering[j] - leaving[j];
    }
    FS_UNROLL for (int j = 0; j < BATCH; j++) {
      if (y + j < results.bottom) ((A*)(results.origin + (y + j) * results.step))[sample] = sum;
      sum += changes[j];
    }
  }
}

}  // namespace fs
