// Samplers. Their border is compiled in and has no branch, so that reads share coordinates and are in flight together.

namespace fs {

// Divides by the period of a border that repeats. PeriodFields.java fills this in.
struct Period { unsigned length, inverse, first, unused; };
struct Periods { Period columns, rows; };

template <Border BORDER> FS_DEVICE int inside(int position, int first, int end, const Period& period) {
  if constexpr (BORDER == REPLICATE || BORDER == CONSTANT) return min(max(position, first), end - 1);
  else {
    // The compiler would not move __umulhi out of a loop.
    unsigned biased = unsigned(position) ^ 0x80000000, quotient = (unsigned long long)biased * period.inverse >> 32;
    unsigned rest = biased - quotient * period.length;
    rest = min(rest, rest - period.length);
    unsigned phase = rest - period.first + (rest < period.first ? period.length : 0);
    return first + int(BORDER == WRAP ? phase : min(phase, period.length - phase - (BORDER == REFLECT)));
  }
}

// Two instructions, where the compiler's 64-bit product takes five.
FS_DEVICE const char* rowAddress(const Picture& p, int y) {
  const char* address;
  int low = int(p.step), high = int((p.step - low) >> 32);
  asm("{.reg .b32 l, h; .reg .b64 w; mad.wide.s32 w, %1, %2, %4; mov.b64 {l, h}, w; mad.lo.s32 h, %1, %3, h; mov.b64 %0, {l, h};}"
      : "=l"(address) : "r"(y), "r"(low), "r"(high), "l"(p.origin));
  return address;
}

template <class Seen, class F, Border BORDER> struct Sampler {
  Faults faults;
  const Picture& picture;
  const Periods& periods;
  int channel;

  FS_DEVICE jint width() const { return picture.width; }
  FS_DEVICE jint height() const { return picture.height; }
  FS_DEVICE Java<Seen> at(jint x, jint y, jint c) const {
    faults.require(F::has(c.value), MISSING_CHANNEL);
    int column = inside<BORDER>(x.value, picture.left, picture.right, periods.columns);
    int row = inside<BORDER>(y.value, picture.top, picture.bottom, periods.rows);
    Wide<typename F::T> sample;
    if constexpr (F::COMPUTED) sample = readInside<F>(picture, column, row, F::place(c.value));
    else sample = readPixel<F>(rowAddress(picture, row) + (long long)column * F::PIXEL_BYTES, F::place(c.value));
    if constexpr (BORDER == CONSTANT) {
      Wide<typename F::T> constant = ((const typename F::T*)picture.constants)[F::place(c.value)];
      // If the compiler knew its range, it would choose between narrow integers, and widen each choice again.
      if constexpr (IS_INTEGER<typename F::T>) asm("" : "+r"(constant));
      sample = column == x.value && row == y.value ? sample : constant;
    }
    return widened<Seen>(sample);
  }
  FS_DEVICE Java<Seen> at(jint x, jint y) const { return at(x, y, channel); }
};

// The reads that a tile's part of a picture answers as the whole would. FenceFields.java fills this in.
struct Fence { int left, top, lastX, lastY; };

template <class Plain> struct Fenced : Plain {
  const Fence& fence;

  FS_DEVICE auto at(jint x, jint y, jint c) const {
    this->faults.require(x.value >= fence.left && x.value <= fence.lastX && y.value >= fence.top && y.value <= fence.lastY,
                         OUTSIDE_FOOTPRINT);
    return Plain::at(x, y, c);
  }
  FS_DEVICE auto at(jint x, jint y) const { return at(x, y, this->channel); }
};

}  // namespace fs
