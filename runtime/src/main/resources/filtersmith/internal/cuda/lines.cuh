// Reductions for several results in a line, with all of their cells in registers.

namespace fs {

// The cells before and after a pixel, whose numbers are compiled in only as a class.
template <int LEAST_BEFORE, int MOST_BEFORE, int LEAST_AFTER, int MOST_AFTER> struct Line {
  static constexpr int BEFORE = MOST_BEFORE, LONGEST = MOST_BEFORE + 1 + MOST_AFTER;
  // The cells of the longest line that every line has.
  static constexpr int FIRST = MOST_BEFORE - LEAST_BEFORE, SHORTEST = LEAST_BEFORE + 1 + LEAST_AFTER;
  int minOffset, length;

  static constexpr FS_DEVICE bool alwaysHas(int cell) { return cell >= FIRST && cell < FIRST + SHORTEST; }
  FS_DEVICE bool has(int cell) const {
    return alwaysHas(cell) || (cell < FIRST ? cell - BEFORE >= minOffset : cell - BEFORE < minOffset + length);
  }
};

// Van Herk and Gil-Werman: results whose LENGTH cells overlap share those, and add a tail before and a head after them.
template <int LENGTH, class Op, class A, int COUNT> FS_DEVICE void foldOverlapping(Op op, const A* cells, A (&results)[COUNT]) {
  FS_UNROLL for (int first = 0; first < COUNT; first += LENGTH) {
    int last = min(first + LENGTH, COUNT) - 1;
    A folded = op.identity();
    FS_UNROLL for (int i = first + LENGTH - 1; i >= first; i--) {
      folded = op.join(folded, cells[i]);
      if (i <= last) results[i] = folded;
    }
    FS_UNROLL for (int k = 1; k < LENGTH; k++) {
      if (first + k > last) break;
      folded = k == 1 ? cells[first + LENGTH] : op.join(folded, cells[first + LENGTH + k - 1]);
      results[first + k] = op.join(results[first + k], folded);
    }
  }
}

// read(i) gives the cells of the longest line, from the first result's on. Unless it REGROUPS, they are taken in order.
template <bool REGROUPS, class Reducer, class L, class Read, class A, int COUNT>
FS_DEVICE void reduceLine(Reducer reducer, L line, Read read, A (&results)[COUNT]) {
  A cells[COUNT + L::LONGEST - 1];
  FS_EACH(i, COUNT + L::LONGEST - 1) cells[i] = reducer.lift(widened<A>(read(i)));
  if constexpr (REGROUPS) foldOverlapping<L::SHORTEST>(reducer, cells + L::FIRST, results);
  else FS_EACH(k, COUNT) results[k] = reducer.identity();
  FS_EACH(cell, L::LONGEST) {
    if ((REGROUPS && L::alwaysHas(cell)) || !line.has(cell)) continue;
    auto weight = reducer.weight(cell);
    FS_EACH(k, COUNT) results[k] = reducer.step(results[k], cells[cell + k], weight);
  }
}

// For a small mask with cells that are off, whose tests and weights all the results then share. read(x, y) counts from
// the first result's pixel.
template <class Reducer, class M, class Read, class A, int COUNT>
FS_DEVICE void reduceShape(Reducer reducer, M mask, Read read, A (&results)[COUNT]) {
  constexpr int COLUMNS = COUNT + M::WIDTH - 1;
  A cells[M::HEIGHT * COLUMNS];
  FS_EACH(i, M::HEIGHT * COLUMNS) cells[i] = reducer.lift(widened<A>(read(i % COLUMNS - M::LEFT, i / COLUMNS - M::UP)));
  FS_EACH(k, COUNT) results[k] = reducer.identity();
  FS_EACH(cell, M::HEIGHT * M::WIDTH) {
    if (!mask.on(cell)) continue;
    auto weight = reducer.weight(cell);
    FS_EACH(k, COUNT) results[k] = reducer.step(results[k], cells[cell / M::WIDTH * COLUMNS + cell % M::WIDTH + k], weight);
  }
}

}  // namespace fs
