// A fold of a run over one row of cells, at a cost that hardly depends on their number and without ever subtracting.

namespace fs {

// The window of a run's j-th pixel is the run's own tail from j, the totals of the runs that follow, and the head of
// one more run. The block's threads exchange heads and totals. The whole block must call this, with one row of threads
// and a `length` above PIXELS. RunShape.java sizes the shared memory.
template <class F, class Shape, class Op>
FS_DEVICE auto reduceSliding(Op op, const Picture& source, int minDx, int length, int outputWidth, const RunPlace<Shape>& place) {
  using A = typename Op::Accumulator;
  using Results = RunResults<A, F, Shape>;
  constexpr int P = Shape::PIXELS, C = F::CHANNELS, LINES = Results::SLOT_ROWS * C, GROUP = 8, HEAD_RUNS = RUN_THREADS + 1;
  // The first pixel's window ends `reach` runs on, at pixel `last`.
  int reach = unsigned(length - 1) / P, last = unsigned(length - 1) % P, own = threadIdx.x;
  int runs = HEAD_RUNS + reach, groups = runs / GROUP;
  struct alignas(LINES * sizeof(A) % 16 == 0 ? 16 : sizeof(A)) Lines { A of[LINES]; };
  Lines* heads = (Lines*)sharedMemory;
  Lines* totals = heads + P * HEAD_RUNS;
  Lines* groupTotals = totals + runs;
  auto join = [&](Lines a, Lines b) {
    FS_UNROLL for (int line = 0; line < LINES; line++) a.of[line] = op.join(a.of[line], b.of[line]);
    return a;
  };

  // Last comes the thread's own run, whose tails it keeps.
  Lines tails[P];
  FS_NO_UNROLL for (int run = own + unsigned(runs - 1 - own) / RUN_THREADS * RUN_THREADS; run >= 0; run -= RUN_THREADS) {
    int x = place.x + (run - own) * P;
    if (x >= outputWidth + length) continue;
    Span<F, P, Shape::ROWS> span(source, x + minDx, place.y);
    Lines head;
    FS_UNROLL for (int j = 0; j < P; j++) {
      FS_UNROLL for (int line = 0; line < LINES; line++) tails[j].of[line] = op.lift(Results::operand(span, line / C, j * C + line % C));
      head = j == 0 ? tails[0] : join(head, tails[j]);
      if (run >= reach) heads[j * HEAD_RUNS + run - reach] = head;
    }
    totals[run] = head;
  }
  FS_UNROLL for (int j = P - 2; j >= 0; j--) tails[j] = join(tails[j], tails[j + 1]);
  __syncthreads();

  Lines core;
  FS_UNROLL for (int line = 0; line < LINES; line++) core.of[line] = op.identity();
  auto take = [&](const Lines* from, int first, int end) {
#pragma unroll 2
    for (int i = first; i < end; i++) core = join(core, from[i]);
  };
  int first = own + 1, end = own + reach;
  if (reach > 3 * GROUP) {
    FS_NO_UNROLL for (int group = own; group < groups; group += RUN_THREADS) {
      Lines total = totals[group * GROUP];
      FS_NO_UNROLL for (int member = 1; member < GROUP; member++) total = join(total, totals[group * GROUP + member]);
      groupTotals[group] = total;
    }
    __syncthreads();
    take(totals, first, ceilDiv(first, GROUP) * GROUP);
    take(groupTotals, ceilDiv(first, GROUP), end / GROUP);
    first = end / GROUP * GROUP;
  }
  take(totals, first, end);

  Results results;
  Lines longCore = join(core, totals[end]);
  FS_UNROLL for (int j = 0; j < P; j++) {
    bool inNextRun = last + j >= P;
    Lines head = heads[(last + j) % P * HEAD_RUNS + inNextRun + own];
    FS_UNROLL for (int line = 0; line < LINES; line++) {
      A middle = inNextRun ? longCore.of[line] : core.of[line];
      results.values[line / C][j * C + line % C] = op.join(op.join(tails[j].of[line], middle), head.of[line]);
    }
  }
  __syncthreads();
  return results;
}

}  // namespace fs
