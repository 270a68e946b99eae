// Java's arithmetic for generated functors. docs/contract.md lists what they may use.

#define FS_DEVICE __device__ __forceinline__
#define FS_UNROLL _Pragma("unroll")
#define FS_NO_UNROLL _Pragma("unroll 1")
#ifdef FS_KNOWN_SIZES
#define FS_UNROLL_MASK FS_UNROLL
#elif defined(FS_MANY_SAMPLES)
#define FS_UNROLL_MASK _Pragma("unroll 4")
#else
#define FS_UNROLL_MASK
#endif
#define FS_EACH(I, COUNT) FS_UNROLL for (int I = 0; I < (COUNT); I++)
#ifdef FS_MANY_SAMPLES
#define FS_FEW_OR_MANY(FEW, MANY) MANY
#else
#define FS_FEW_OR_MANY(FEW, MANY) FEW
#endif

namespace fs {

template <bool CONDITION, class Yes, class No> struct Choose { using Type = Yes; };
template <class Yes, class No> struct Choose<false, Yes, No> { using Type = No; };
template <bool CONDITION, class Yes, class No> using If = typename Choose<CONDITION, Yes, No>::Type;
template <class A, class B> constexpr bool SAME = false;
template <class A> constexpr bool SAME<A, A> = true;

// Signed overflow is undefined in C++, so whatever may overflow is done unsigned.
template <class Signed, class Unsigned> struct Wrapping {
  using Count = Wrapping<int, unsigned>;
  static constexpr int SHIFT_MASK = 8 * sizeof(Signed) - 1;
  Signed value;

  Wrapping() = default;
  FS_DEVICE constexpr Wrapping(Signed value) : value(value) {}

#define FS_ARITHMETIC(OP)                                                                      \
  friend FS_DEVICE Wrapping operator OP(Wrapping a, Wrapping b) {                              \
    return Signed(Unsigned(a.value) OP Unsigned(b.value));                                     \
  }                                                                                            \
  FS_DEVICE Wrapping& operator OP##=(Wrapping b) { return *this = *this OP b; }
  FS_ARITHMETIC(+) FS_ARITHMETIC(-) FS_ARITHMETIC(*) FS_ARITHMETIC(&) FS_ARITHMETIC(|) FS_ARITHMETIC(^)
#undef FS_ARITHMETIC
#define FS_COMPARISON(OP) \
  friend FS_DEVICE bool operator OP(Wrapping a, Wrapping b) { return a.value OP b.value; }
  FS_COMPARISON(==) FS_COMPARISON(!=) FS_COMPARISON(<) FS_COMPARISON(<=) FS_COMPARISON(>) FS_COMPARISON(>=)
#undef FS_COMPARISON

  friend FS_DEVICE Wrapping operator<<(Wrapping a, Count n) { return Signed(Unsigned(a.value) << (n.value & SHIFT_MASK)); }
  friend FS_DEVICE Wrapping operator>>(Wrapping a, Count n) { return a.value >> (n.value & SHIFT_MASK); }
  FS_DEVICE Wrapping& operator<<=(Count n) { return *this = *this << n; }
  FS_DEVICE Wrapping& operator>>=(Count n) { return *this = *this >> n; }
  FS_DEVICE Wrapping operator-() const { return Signed(Unsigned(0) - Unsigned(value)); }
  FS_DEVICE Wrapping operator+() const { return *this; }
  FS_DEVICE Wrapping operator~() const { return ~value; }
  FS_DEVICE Wrapping& operator++() { return *this += 1; }
  FS_DEVICE Wrapping& operator--() { return *this -= 1; }
  FS_DEVICE Wrapping operator++(int) { Wrapping old = *this; *this += 1; return old; }
  FS_DEVICE Wrapping operator--(int) { Wrapping old = *this; *this -= 1; return old; }
};

}  // namespace fs

using jint = fs::Wrapping<int, unsigned>;
using jlong = fs::Wrapping<long long, unsigned long long>;

namespace fs {

// The result of a kernel that returns a record.
template <class R, int N> struct Pixel {
  R channels[N];

  // An index would put the array into memory.
  FS_DEVICE R channel(int c) const { return c == 0 ? channels[0] : c == 1 ? channels[1] : c == 2 ? channels[2] : channels[N - 1]; }
};

FS_DEVICE float floatOfBits(unsigned bits) { return __uint_as_float(bits); }
FS_DEVICE double doubleOfBits(unsigned long long bits) { return __longlong_as_double(bits); }

FS_DEVICE jint ushr(jint a, jint n) { return int(unsigned(a.value) >> (n.value & 31)); }
FS_DEVICE jlong ushr(jlong a, jint n) { return (long long)((unsigned long long)a.value >> (n.value & 63)); }

// The instructions saturate as Java does. They are spelt out because the optimiser may treat a C cast that overflows
// as undefined. Only float to int turns NaN into 0 by itself.
FS_DEVICE jint toInt(jint a) { return a; }
FS_DEVICE jint toInt(jlong a) { return int(a.value); }
FS_DEVICE jint toInt(float a) { int r; asm("cvt.rzi.s32.f32 %0, %1;" : "=r"(r) : "f"(a)); return r; }
FS_DEVICE jint toInt(double a) { int r; asm("cvt.rzi.s32.f64 %0, %1;" : "=r"(r) : "d"(a)); return a == a ? r : 0; }
FS_DEVICE jlong toLong(jint a) { return (long long)a.value; }
FS_DEVICE jlong toLong(jlong a) { return a; }
FS_DEVICE jlong toLong(float a) { long long r; asm("cvt.rzi.s64.f32 %0, %1;" : "=l"(r) : "f"(a)); return a == a ? r : 0; }
FS_DEVICE jlong toLong(double a) { long long r; asm("cvt.rzi.s64.f64 %0, %1;" : "=l"(r) : "d"(a)); return a == a ? r : 0; }
FS_DEVICE float toFloat(jint a) { return float(a.value); }
FS_DEVICE float toFloat(jlong a) { return float(a.value); }
FS_DEVICE float toFloat(float a) { return a; }
FS_DEVICE float toFloat(double a) { return float(a); }
FS_DEVICE double toDouble(jint a) { return double(a.value); }
FS_DEVICE double toDouble(jlong a) { return double(a.value); }
FS_DEVICE double toDouble(float a) { return a; }
FS_DEVICE double toDouble(double a) { return a; }
FS_DEVICE jint toByte(jint a) { return int((signed char)a.value); }
FS_DEVICE jint toShort(jint a) { return int(short(a.value)); }
FS_DEVICE jint toChar(jint a) { return a.value & 0xffff; }

// MIN_VALUE / -1 overflows in C++.
FS_DEVICE jint divide(jint a, jint b) { return b == -1 ? -a : jint(a.value / b.value); }
FS_DEVICE jlong divide(jlong a, jlong b) { return b == -1 ? -a : jlong(a.value / b.value); }
FS_DEVICE jint remainder(jint a, jint b) { return b == -1 ? 0 : a.value % b.value; }
FS_DEVICE jlong remainder(jlong a, jlong b) { return b == -1 ? 0 : a.value % b.value; }
FS_DEVICE float remainder(float a, float b) { return ::fmodf(a, b); }
FS_DEVICE double remainder(double a, double b) { return ::fmod(a, b); }

// Rounds the truncated quotient `q` of two magnitudes to nearest, ties to even.
template <class Unsigned> FS_DEVICE Unsigned nearest(Unsigned q, Unsigned n, Unsigned d) {
  return q + (2 * (n - q * d) + (q & 1) > d);
}

template <class Signed, class Unsigned>
FS_DEVICE Wrapping<Signed, Unsigned> roundDiv(Wrapping<Signed, Unsigned> a, Wrapping<Signed, Unsigned> b) {
  Unsigned n = (a < 0 ? -a : a).value, d = (b < 0 ? -b : b).value;
  Wrapping<Signed, Unsigned> quotient = Signed(nearest(n / d, n, d));
  return (a ^ b) < 0 ? -quotient : quotient;
}

// The numbers are those of KernelFault.java.
enum Fault { OUTSIDE_WINDOW = 1, MISSING_CHANNEL = 2, OUTSIDE_ARRAY = 3, DIVISION_BY_ZERO = 4, OUTSIDE_FOOTPRINT = 5 };

struct Faults {
  int* record;

  // Ends the thread, since a loop that went on with a made-up value might never stop. The runtime searches the PTX for
  // the comment, to learn whether any check is left. The first fault stays, as later ones may come of its missing result.
  FS_DEVICE void require(bool condition, Fault fault) const {
    if (!condition) {
      if (*(volatile int*)record == 0) *(volatile int*)record = fault;
      asm volatile("exit; // fs-fault");
      __builtin_unreachable();
    }
  }

  FS_DEVICE int index(jint i, jint length) const {
    require(unsigned(i.value) < unsigned(length.value), OUTSIDE_ARRAY);
    return i.value;
  }

#define FS_CHECKED_DIVISION(T)                                                                                 \
  FS_DEVICE T divide(T a, T b) const { require(b != 0, DIVISION_BY_ZERO); return fs::divide(a, b); }           \
  FS_DEVICE T roundDiv(T a, T b) const { require(b != 0, DIVISION_BY_ZERO); return fs::roundDiv(a, b); }       \
  FS_DEVICE T remainder(T a, T b) const { require(b != 0, DIVISION_BY_ZERO); return fs::remainder(a, b); }     \
  FS_DEVICE T floorDiv(T a, T b) const { T q = divide(a, b); return (a ^ b) < 0 && q * b != a ? q - 1 : q; }   \
  FS_DEVICE T floorMod(T a, T b) const { T r = remainder(a, b); return (r ^ b) < 0 && r != 0 ? r + b : r; }
  FS_CHECKED_DIVISION(jint) FS_CHECKED_DIVISION(jlong)
#undef FS_CHECKED_DIVISION
};

// An element of a local array that has computed indexes. The compiler would put it into global memory, where each store is
// slow, so a schedule that has room gives it shared memory, with a bank for each thread of a warp.
#ifdef FS_SCRATCH_THREADS
#define FS_SCRATCH __shared__
template <class T> struct Scratch {
  T ofThreads[FS_SCRATCH_THREADS];
  FS_DEVICE T& own() { return ofThreads[threadIdx.y * 32 + threadIdx.x]; }
};
#else
#define FS_SCRATCH
template <class T> struct Scratch {
  T value;
  FS_DEVICE T& own() { return value; }
};
#endif

// Reads an array value at an index that the processor proved to lie from 0 up to END.
template <int END, class Array> FS_DEVICE auto element(const Array& array, jint index) { return array.template below<END>(index); }

namespace math {

template <class T> FS_DEVICE T select(bool first, T a, T b) { return first ? a : b; }
FS_DEVICE bool select(bool first, bool a, bool b) { return (first & a) | (!first & b); }

#define FS_INTEGER_MATH(T)                                \
  FS_DEVICE T abs(T a) { return a < 0 ? -a : a; }         \
  FS_DEVICE T min(T a, T b) { return a < b ? a : b; }     \
  FS_DEVICE T max(T a, T b) { return a > b ? a : b; }
FS_INTEGER_MATH(jint) FS_INTEGER_MATH(jlong)
#undef FS_INTEGER_MATH

// Java's min and max pass NaN on and put -0 below +0. C's skip NaN, and the optimiser may fold them to either zero.
#define FS_EXTREME(NAME)                                                                                         \
  FS_DEVICE double NAME(double a, double b) {                                                                    \
    double r; asm(#NAME ".f64 %0, %1, %2;" : "=d"(r) : "d"(a), "d"(b)); return a != a || b != b ? a + b : r;     \
  }                                                                                                              \
  FS_DEVICE float NAME(float a, float b) {                                                                       \
    float r;                                                                                                     \
    if constexpr (__CUDA_ARCH__ >= 800) { asm(#NAME ".NaN.f32 %0, %1, %2;" : "=f"(r) : "f"(a), "f"(b)); return r; } \
    asm(#NAME ".f32 %0, %1, %2;" : "=f"(r) : "f"(a), "f"(b)); return a != a || b != b ? a + b : r;               \
  }
FS_EXTREME(min) FS_EXTREME(max)
#undef FS_EXTREME

// Java's round takes ties upwards.
#define FS_FLOATING_MATH(T, F, TO_INTEGER)                                                         \
  FS_DEVICE bool isNaN(T a) { return a != a; }                                                     \
  FS_DEVICE T abs(T a) { return ::fabs##F(a); }                                                    \
  FS_DEVICE bool isInfinite(T a) { return abs(a) == T(floatOfBits(0x7f800000)); }                  \
  FS_DEVICE bool isFinite(T a) { return abs(a) < T(floatOfBits(0x7f800000)); }                     \
  FS_DEVICE T fma(T a, T b, T c) { return ::fma##F(a, b, c); }                                     \
  FS_DEVICE T copySign(T a, T b) { return ::copysign##F(a, b); }                                   \
  FS_DEVICE T signum(T a) { return a > 0 ? T(1) : a < 0 ? T(-1) : a; }                             \
  FS_DEVICE auto round(T a) { T down = ::floor##F(a); return TO_INTEGER(a - down >= T(0.5) ? down + 1 : down); }
FS_FLOATING_MATH(float, f, toInt) FS_FLOATING_MATH(double, , toLong)
#undef FS_FLOATING_MATH

#define FS_AS_IN_C(NAME) FS_DEVICE double NAME(double a) { return ::NAME(a); }
FS_AS_IN_C(floor) FS_AS_IN_C(ceil) FS_AS_IN_C(rint) FS_AS_IN_C(sqrt) FS_AS_IN_C(cbrt)
FS_AS_IN_C(exp) FS_AS_IN_C(expm1) FS_AS_IN_C(log) FS_AS_IN_C(log10) FS_AS_IN_C(log1p)
FS_AS_IN_C(sin) FS_AS_IN_C(cos) FS_AS_IN_C(tan) FS_AS_IN_C(asin) FS_AS_IN_C(acos) FS_AS_IN_C(atan)
FS_AS_IN_C(sinh) FS_AS_IN_C(cosh) FS_AS_IN_C(tanh)
#undef FS_AS_IN_C

#define FS_IN_FLOAT(NAME) FS_DEVICE float NAME(float a) { return ::NAME##f(a); }
FS_IN_FLOAT(floor) FS_IN_FLOAT(ceil) FS_IN_FLOAT(rint) FS_IN_FLOAT(sqrt)
#undef FS_IN_FLOAT

FS_DEVICE double atan2(double y, double x) { return ::atan2(y, x); }
FS_DEVICE double hypot(double x, double y) { return ::hypot(x, y); }
FS_DEVICE double toRadians(double degrees) { return degrees * 0.017453292519943295; }
FS_DEVICE double toDegrees(double radians) { return radians * 57.29577951308232; }

// C gives 1 for pow(1, NaN) and pow(-1, infinity). Java promises exact results where whole numbers have them, and
// CUDA's pow may be two units off.
FS_DEVICE double pow(double base, double exponent) {
  if (abs(base) == 1 && !isFinite(exponent)) return exponent - exponent;
  if (exponent == 2) return base * base;
  if (exponent == 1) return base;
  double power = ::pow(base, exponent);
  return base == ::rint(base) && exponent == ::rint(exponent) && exponent > 0 ? ::rint(power) : power;
}

FS_DEVICE jint floatToIntBits(float a) { return a != a ? 0x7fc00000 : __float_as_int(a); }
FS_DEVICE jlong doubleToLongBits(double a) { return a != a ? 0x7ff8000000000000LL : __double_as_longlong(a); }
FS_DEVICE float intBitsToFloat(jint bits) { return floatOfBits(bits.value); }
FS_DEVICE double longBitsToDouble(jlong bits) { return doubleOfBits(bits.value); }

FS_DEVICE jint bitCount(jint a) { return __popc(a.value); }
FS_DEVICE jint numberOfLeadingZeros(jint a) { return __clz(a.value); }
FS_DEVICE jint numberOfTrailingZeros(jint a) { return __clz(__brev(a.value)); }

}  // namespace math

// What is known about an integer reduction. The names are those of SumRange.java.
enum SumRange { UNSIGNED_16, UNSIGNED_24, UNSIGNED_30, SIGNED_25, SIGNED_32, SIGNED_64 };

template <SumRange RANGE> struct Total { If<RANGE == SIGNED_64, jlong, jint> sum; };
template <SumRange RANGE> FS_DEVICE jint toInt(Total<RANGE> a) { return toInt(a.sum); }
template <SumRange RANGE> FS_DEVICE jlong toLong(Total<RANGE> a) { return toLong(a.sum); }
template <SumRange RANGE> FS_DEVICE float toFloat(Total<RANGE> a) { return toFloat(a.sum); }
template <SumRange RANGE> FS_DEVICE double toDouble(Total<RANGE> a) { return toDouble(a.sum); }

// A divisor that is the same for the whole image, prepared by Reciprocal.java.
struct Reciprocal { int divisor; unsigned shift, forShorts, forInts; };
enum DivisorKind { ZERO, POWER_OF_TWO, SMALL_ODD, POSITIVE, NEGATIVE };

template <DivisorKind KIND> struct Divisor {
  Faults faults;
  Reciprocal by;
  static constexpr bool MULTIPLIES = KIND == SMALL_ODD || KIND == POSITIVE;

  // Divides a magnitude of up to 2^31 by the divisor's.
  FS_DEVICE unsigned into(unsigned n) const {
    faults.require(KIND != ZERO, DIVISION_BY_ZERO);
    if (KIND == POWER_OF_TWO) return n >> by.shift;
    if (MULTIPLIES) return __umulhi(n, by.forInts) >> (by.shift - 1);
    return unsigned((unsigned long long)n * by.forInts >> (31 + by.shift));
  }

  static FS_DEVICE unsigned highWord(unsigned a, unsigned b, unsigned long long plus) { return ((unsigned long long)a * b + plus) >> 32; }

  // The bits of a number below 2^24 are that many times the least float, so one multiplication shifts and rounds them.
  static FS_DEVICE unsigned shiftedToNearest(unsigned n, unsigned shift) {
    return __float_as_uint(floatOfBits(n) * floatOfBits((127 - shift) << 23));
  }

  // The same, rounded to nearest, for a magnitude below 2^BITS. An odd divisor has no ties, so it only adds a half.
  template <int BITS> FS_DEVICE unsigned nearestInto(unsigned n) const {
    if (KIND == POWER_OF_TWO && BITS <= 24) return shiftedToNearest(n, by.shift);
    if (KIND == SMALL_ODD && BITS <= 16) return highWord(n, by.forShorts, 1u << 31);
    if (KIND == SMALL_ODD && BITS <= 30) return highWord(n, by.forInts, 1ULL << (30 + by.shift)) >> (by.shift - 1);
    // This quotient has enough bits after the point to tell a tie from its neighbours.
    if (KIND == POSITIVE && BITS <= 16) return shiftedToNearest(__umulhi(4 * n, by.forInts), by.shift + 1);
    if (KIND == POSITIVE && BITS <= 30) {
      unsigned up = highWord(n, by.forInts, 1ULL << (30 + by.shift)) >> (by.shift - 1);
      return n - up * by.divisor == (by.divisor % 2 == 0 ? 0 - unsigned(by.divisor) / 2 : 1u << 31) ? up & ~1 : up;
    }
    return nearest(into(n), n, KIND == NEGATIVE ? 0 - unsigned(by.divisor) : unsigned(by.divisor));
  }
};

constexpr FS_DEVICE unsigned ceilLog2(unsigned long long n) { return n <= 1 ? 0 : 1 + ceilLog2((n + 1) / 2); }

// Prepares a constant as Reciprocal.java prepares a value.
template <long long D> FS_DEVICE auto constantDivisor(Faults faults) {
  constexpr unsigned long long M = D < 0 ? -D : D == 0 ? 1 : D;
  constexpr unsigned SHIFT = ceilLog2(M);
  constexpr DivisorKind KIND = D == 0 ? ZERO : D < 0 ? NEGATIVE : M == 1ULL << SHIFT ? POWER_OF_TWO
      : M % 2 == 1 && M < 1 << 15 ? SMALL_ODD : POSITIVE;
  return Divisor<KIND>{faults, {int(D), SHIFT, unsigned(((1ULL << 32) + M - 1) / M), unsigned(((1ULL << (31 + SHIFT)) + M - 1) / M)}};
}

template <DivisorKind KIND> FS_DEVICE jint divide(jint a, Divisor<KIND> divisor) {
  jint quotient = int(divisor.into(math::abs(a).value));
  return (a < 0) != (KIND == NEGATIVE) ? -quotient : quotient;
}

template <DivisorKind KIND> FS_DEVICE jlong divide(jlong a, Divisor<KIND> divisor) {
  divisor.faults.require(KIND != ZERO, DIVISION_BY_ZERO);
  bool fitsInt = a == toLong(toInt(a)) && (KIND != NEGATIVE || a != -0x80000000LL);
  return fitsInt ? toLong(divide(toInt(a), divisor)) : divide(a, jlong(divisor.by.divisor));
}

template <SumRange RANGE, DivisorKind KIND> FS_DEVICE jlong divide(Total<RANGE> a, Divisor<KIND> divisor) {
  if constexpr (RANGE == UNSIGNED_16 && Divisor<KIND>::MULTIPLIES) return toLong(jint(__umulhi(a.sum.value, divisor.by.forShorts)));
  else if constexpr (RANGE <= UNSIGNED_30 && KIND != NEGATIVE) return toLong(jint(divisor.into(a.sum.value)));
  else if constexpr (RANGE <= SIGNED_32) return toLong(divide(a.sum, divisor));
  else return divide(a.sum, divisor);
}

template <int BITS = 32, DivisorKind KIND> FS_DEVICE jint roundDiv(jint a, Divisor<KIND> divisor) {
  jint quotient = int(divisor.template nearestInto<BITS>(math::abs(a).value));
  return (a < 0) != (KIND == NEGATIVE) ? -quotient : quotient;
}

template <DivisorKind KIND> FS_DEVICE jlong roundDiv(jlong a, Divisor<KIND> divisor) {
  divisor.faults.require(KIND != ZERO, DIVISION_BY_ZERO);
  bool fitsInt = a == toLong(toInt(a)) && (KIND != NEGATIVE || a != -0x80000000LL);
  return fitsInt ? toLong(roundDiv(toInt(a), divisor)) : roundDiv(a, jlong(divisor.by.divisor));
}

template <SumRange RANGE, DivisorKind KIND> FS_DEVICE jlong roundDiv(Total<RANGE> a, Divisor<KIND> divisor) {
  constexpr int BITS = RANGE == UNSIGNED_16 ? 16 : RANGE == UNSIGNED_24 || RANGE == SIGNED_25 ? 24 : RANGE == UNSIGNED_30 ? 30 : 32;
  if constexpr (RANGE <= UNSIGNED_30 && KIND != NEGATIVE) return toLong(jint(divisor.template nearestInto<BITS>(a.sum.value)));
  else if constexpr (RANGE <= SIGNED_32) return toLong(roundDiv<BITS>(a.sum, divisor));
  else return roundDiv(a.sum, divisor);
}

}  // namespace fs
