// Reductions of a whole tile at once, so that neighbouring samples share partial results.

namespace fs {

// One reduction's results for a tile. With Pair as the accumulator, a slot holds two samples.
template <class A, class Tile> struct TileResults {
  using T = typename Tile::T;
  static constexpr bool PAIRED = SAME<A, Pair>;
  static constexpr int SLOTS = Tile::SAMPLES / (PAIRED ? 2 : 1), ROWS = Tile::OUTPUT_ROWS;
  A slots[ROWS][SLOTS];

  static FS_DEVICE int firstSampleOf(int slot) { return PAIRED ? 2 * slot : slot; }
  static FS_DEVICE auto operand(const Tile& tile, int row, int i) {
    if constexpr (PAIRED) return tile.pair(row, i);
    else return tile.sample(row, i);
  }

  // The result under the output's i-th sample in a row.
  template <class Result> FS_DEVICE Reduced<Result> at(Faults faults, int row, int i) const {
    using F = typename Tile::Source;
    bool exists = F::has(Tile::channelUnder(i));
    int sample = Tile::pixelUnder(i) + (exists ? F::place(Tile::channelUnder(i)) : 0);
    const A* results = slots[row >> Tile::HALF];
    if constexpr (PAIRED) return reduced<Result>(faults, exists, sampleOf<Lane<T>>(results, sample));
    else return reduced<Result>(faults, exists, results[sample]);
  }
};

// Cell by cell, so that a cell that is off costs one branch for the whole tile.
template <class Reducer, class Tile, class M> FS_DEVICE auto reduceTile(Reducer reducer, const Tile& tile, M mask) {
  using Results = TileResults<typename Reducer::Accumulator, Tile>;
  Results results;
  FS_UNROLL for (int i = 0; i < Results::ROWS * Results::SLOTS; i++) results.slots[i / Results::SLOTS][i % Results::SLOTS] = reducer.identity();
  FS_UNROLL for (int cell = 0; cell < M::WIDTH * M::HEIGHT; cell++) {
    if (!mask.on(cell)) continue;
    auto weight = reducer.weight(cell);
    FS_UNROLL for (int row = 0; row < Results::ROWS; row++) {
      FS_UNROLL for (int slot = 0; slot < Results::SLOTS; slot++) {
        auto operand = Results::operand(tile, row + cell / M::WIDTH, Results::firstSampleOf(slot) + cell % M::WIDTH * Tile::C);
        results.slots[row][slot] = reducer.step(results.slots[row][slot], reducer.lift(operand), weight);
      }
    }
  }
  return results;
}

// Values for every column that a row of results reads, halo included, and the means to find a slot's i-th column.
template <class Results, class Tile, class M> struct TileColumns {
  static constexpr int SAMPLES = Tile::SAMPLES + (M::WIDTH - 1) * Tile::C;
  static constexpr int SKEW = Results::PAIRED ? Tile::FIRST % 2 : 0, COUNT = Results::PAIRED ? ceilDiv(SKEW + SAMPLES, 2) : SAMPLES;

  // Pairs are those that lie within a word, which cost the least to make.
  static FS_DEVICE auto operand(const Tile& tile, int row, int column) {
    return Results::operand(tile, row, Results::firstSampleOf(column) - SKEW);
  }
  template <class A> static FS_DEVICE A under(const A* columns, int slot, int i) {
    int sample = SKEW + Results::firstSampleOf(slot) + i * Tile::C;
    if constexpr (Results::PAIRED) return pairOf<short>(columns, sample);
    else return columns[sample];
  }
};

// Reduces the cells from `first` up to `end`. A fold starts from its first cell, since the compiler cannot drop a
// comparison with the identity. A floating sum may do so only for a COLUMN, where the sign of a zero is lost later.
template <bool COLUMN = false, class Reducer, class Read> FS_DEVICE auto reduceLine(Reducer reducer, int first, int end, Read read) {
  auto result = reducer.identity();
  FS_UNROLL for (int i = first; i < end; i++) {
    auto operand = reducer.lift(read(i));
    result = (Reducer::REGROUPS || (COLUMN && !Reducer::WEIGHS)) && i == first ? operand : reducer.step(result, operand, reducer.weight(i));
  }
  return result;
}

// Reduces one column for each of ROWS windows. A fold shares the rows that they all hold.
template <int ROWS, int HEIGHT, class Down, class A, class Read> FS_DEVICE void reduceDown(Down down, A* results, int stride, Read read) {
  if constexpr (Down::REGROUPS && HEIGHT > ROWS) {
    A tail = reduceLine(down, ROWS - 1, HEIGHT, read);
    FS_UNROLL for (int row = ROWS - 1; row >= 0; row--) {
      if (row < ROWS - 1) tail = down.join(tail, down.lift(read(row)));
      results[row * stride] = row == 0 ? tail : down.join(tail, reduceLine(down, HEIGHT, HEIGHT + row, read));
    }
  } else {
    FS_UNROLL for (int row = 0; row < ROWS; row++) results[row * stride] = reduceLine<true>(down, 0, HEIGHT, [&](int j) { return read(row + j); });
  }
}

template <class Down, class Along, class Tile, class M>
FS_DEVICE auto reduceTile(Separable<Down, Along> reducer, const Tile& tile, M) {
  using Results = TileResults<typename Along::Accumulator, Tile>;
  using Columns = TileColumns<Results, Tile, M>;
  typename Down::Accumulator columns[Results::ROWS * Columns::COUNT];
  FS_UNROLL for (int column = 0; column < Columns::COUNT; column++) {
    auto read = [&](int row) { return Columns::operand(tile, row, column); };
    reduceDown<Results::ROWS, M::HEIGHT>(reducer.down, columns + column, Columns::COUNT, read);
  }
  Results results;
  FS_UNROLL for (int row = 0; row < Results::ROWS; row++) {
    FS_UNROLL for (int slot = 0; slot < Results::SLOTS; slot++) {
      auto read = [&](int i) { return Columns::under(columns + row * Columns::COUNT, slot, i); };
      results.slots[row][slot] = reduceLine(reducer.along, 0, M::WIDTH, read);
    }
  }
  return results;
}

template <class A, class T, class Tile, class M> FS_DEVICE auto reduceTile(Median<A, T>, const Tile& tile, M) {
  using Results = TileResults<A, Tile>;
  using Columns = TileColumns<Results, Tile, M>;
  using Key = decltype(keyOf(A()));
  constexpr int W = M::WIDTH, H = M::HEIGHT;
  Results results;
  FS_UNROLL for (int row = 0; row < Results::ROWS; row++) {
    Key columns[H * Columns::COUNT];
    FS_UNROLL for (int column = 0; column < Columns::COUNT; column++) {
      FS_UNROLL for (int j = 0; j < H; j++) columns[j * Columns::COUNT + column] = keyOf(A(Columns::operand(tile, row + j, column)));
      Network<H, Columns::COUNT, SAME<T, short>>::sort(columns + column);
    }
    FS_UNROLL for (int slot = 0; slot < Results::SLOTS; slot++) {
      Key keys[W * H];
      FS_UNROLL for (int cell = 0; cell < W * H; cell++) keys[cell] = Columns::under(columns + cell / W * Columns::COUNT, slot, cell % W);
      results.slots[row][slot] = valueOf<A>(medianOfSortedColumns<W, H, SAME<T, short>>(keys));
    }
  }
  return results;
}

template <class A, class T, class Tile, class M> FS_DEVICE auto reduceTile(Percentile<A, T, true> percentile, const Tile& tile, M mask) {
  using Results = TileResults<A, Tile>;
  Results results;
  FS_UNROLL for (int row = 0; row < Results::ROWS; row++) {
    FS_UNROLL for (int slot = 0; slot < Results::SLOTS; slot++) {
      auto read = [&](int i, int j) { return Results::operand(tile, row + j, Results::firstSampleOf(slot) + i * Tile::C); };
      results.slots[row][slot] = reduceCells(percentile, mask, read);
    }
  }
  return results;
}

}  // namespace fs
