// What each reduction computes, and the plain way to compute it for one sample.

namespace fs {

template <class A> constexpr bool IS_FLOATING = SAME<A, float> || SAME<A, double>;

// Before Hopper, comparing lanes takes more instructions than comparing samples one by one.
using ComparedLanes = If<__CUDA_ARCH__ >= 900, Pair, int>;

// A fold has an associative `join`, so schedules may group its cells as they like; if it is EXACT, to the last bit.
// `lift` turns a sample into an operand.
template <class A> struct Sum {
  using Accumulator = A;
  static constexpr bool EXACT = !IS_FLOATING<A>;
  static FS_DEVICE A identity() { return 0; }
  template <class S> static FS_DEVICE A lift(S sample) { return A(sample); }
  static FS_DEVICE A join(A a, A b) { return a + b; }
};

template <class A> struct SumOfSquares : Sum<A> {
  template <class S> static FS_DEVICE A lift(S sample) { return A(sample) * A(sample); }
};

template <bool GREATER, bool SIGNED_LANES, class A> FS_DEVICE A extreme(A a, A b) {
  if constexpr (SAME<A, Pair> && SIGNED_LANES) return GREATER ? __vmaxs2(a, b) : __vmins2(a, b);
  else if constexpr (SAME<A, Pair>) return GREATER ? __vmaxu2(a, b) : __vminu2(a, b);
  else return GREATER ? max(a, b) : min(a, b);
}

// The minimum or maximum of pixels of type T. The instructions skip NaN, which makes NaN the floating identity.
template <class A, class T, bool GREATER> struct Extreme {
  using Accumulator = A;
  static constexpr bool EXACT = true;
  static FS_DEVICE A identity() {
    if constexpr (IS_FLOATING<A>) return A(floatOfBits(0x7fc00000));
    else {
      int limit = saturated<Lane<T>>(GREATER ? -0x8000 : 0xffff);
      return SAME<A, Pair> ? (limit & 0xffff) * 0x10001u : limit;
    }
  }
  template <class S> static FS_DEVICE A lift(S sample) { return A(sample); }
  static FS_DEVICE A join(A a, A b) { return extreme<GREATER, SAME<T, short>>(a, b); }
};

// The same fold over results that it has already lifted.
template <class Op> struct Again : Op {
  template <class S> static FS_DEVICE auto lift(S partial) { return typename Op::Accumulator(partial); }
};

// A reducer takes cells in source order: accumulator = step(accumulator, lift(sample), weight(cell)).
template <class Op> struct Fold : Op {
  static constexpr bool REGROUPS = Op::EXACT, WEIGHS = false;
  FS_DEVICE int weight(int) const { return 0; }
  template <class A> static FS_DEVICE A step(A accumulator, A operand, int) { return Op::join(accumulator, operand); }
};

template <class A, class Weights> struct Convolution : Sum<A> {
  // A long convolution multiplies 32 bits by 32, which is one instruction.
  using Weight = If<SAME<A, long long>, int, A>;
  static constexpr bool REGROUPS = false, WEIGHS = true;
  const Weights& weights;

  FS_DEVICE Convolution(const Weights& weights) : weights(weights) {}
  FS_DEVICE Weight weight(int cell) const { return Weight(weights.get(weights.length() - 1 - cell)); }
  static FS_DEVICE A step(A accumulator, A operand, Weight weight) {
    if constexpr (IS_FLOATING<A>) return math::fma(operand, weight, accumulator);
    else if constexpr (SAME<A, long long>) return (jlong(operand) * jlong(weight) + jlong(accumulator)).value;
    else return A(unsigned(operand) * unsigned(weight) + unsigned(accumulator));
  }
};

// For the floating weights of a separable convolution, if some are 0.
template <class A, class Weights> struct SkippingConvolution : Convolution<A, Weights> {
  FS_DEVICE SkippingConvolution(const Weights& weights) : Convolution<A, Weights>(weights) {}
  static FS_DEVICE A step(A accumulator, A operand, A weight) { return weight == 0 ? accumulator : math::fma(operand, weight, accumulator); }
};

// A reduction of a full rectangle that goes down each column first, and then along those results.
template <class Down, class Along> struct Separable {
  using Accumulator = typename Along::Accumulator;
  Down down;
  Along along;
};
template <class Down, class Along> FS_DEVICE Separable<Down, Along> separable(Down down, Along along) { return {down, along}; }

// `read(i, j)` gives the sample in column i and row j of the mask.
template <class Reducer, class M, class Read> FS_DEVICE auto reduceCells(Reducer reducer, M mask, Read read) {
  auto result = reducer.identity();
#pragma unroll(M::UNROLL_ROWS)
  for (int j = 0; j < mask.height(); j++) {
#pragma unroll(M::UNROLL_COLUMNS)
    for (int i = 0; i < mask.width(); i++) {
      int cell = j * mask.width() + i;
      if (mask.on(cell)) result = reducer.step(result, reducer.lift(read(i, j)), reducer.weight(cell));
    }
  }
  return result;
}

template <class Down, class Along, class M, class Read>
FS_DEVICE auto reduceCells(Separable<Down, Along> reducer, M mask, Read read) {
  auto result = reducer.along.identity();
#pragma unroll(M::UNROLL_ROWS > 1 || M::UNROLL_COLUMNS <= 2 ? M::UNROLL_COLUMNS : 1)
  for (int i = 0; i < mask.width(); i++) {
    auto column = reducer.down.identity();
#pragma unroll(M::UNROLL_ROWS)
    for (int j = 0; j < mask.height(); j++) column = reducer.down.step(column, reducer.down.lift(read(i, j)), reducer.down.weight(j));
    result = reducer.along.step(result, reducer.along.lift(column), reducer.along.weight(i));
  }
  return result;
}

template <class Result, class A> FS_DEVICE Reduced<Result> reduced(Faults faults, bool exists, A value) {
  if constexpr (IS_FLOATING<Result>) return {faults, exists, Result(value)};
  else if constexpr (SAME<Result, jlong>) return {faults, exists, jlong(value)};
  else if constexpr (SAME<Result, Total<SIGNED_64>>) return {faults, exists, {jlong(value)}};
  else return {faults, exists, Result{jint(int(value))}};
}

template <class Result, class Reducer, class W> FS_DEVICE Reduced<Result> reduceWindow(Reducer reducer, const W& window) {
  using F = typename W::Source;
  bool exists = F::has(window.cells.channel);
  int channel = exists ? F::place(window.cells.channel) : 0;
  auto read = [&](int i, int j) { return window.cells.read(i, j, channel); };
  return reduced<Result>(window.faults, exists, reduceCells(reducer, window.mask, read));
}

}  // namespace fs
