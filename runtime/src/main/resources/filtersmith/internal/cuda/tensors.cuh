// Results that go into a tensor: in a plane for each channel, rounded to 16 bits, or both. See Encoding.java.

namespace fs {

FS_DEVICE unsigned short halfOf(float value) {
  unsigned short bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return value == value ? bits : 0x7e00;
}

template <class Out, bool PLANAR, bool HALF> struct Encoded : Out {
  using T = typename Out::T;
  using Element = If<HALF, unsigned short, T>;
  static constexpr int C = Out::CHANNELS;
  static constexpr bool ENCODED = true;

  static FS_DEVICE Element* elementAt(const Picture& p, int x, int y, int channel) {
    if constexpr (PLANAR) return (Element*)(p.origin + (channel * (p.bottom - p.top) + y) * p.step) + x;
    else return (Element*)(p.origin + y * p.step) + (x * C + channel);
  }

  static FS_DEVICE Element encoded(Wide<T> sample) {
    if constexpr (HALF) return halfOf(sample);
    else return saturated<T>(sample);
  }

  // Stores every STRIDE-th of the samples side by side, in words where the address allows.
  template <int COUNT, int STRIDE> static FS_DEVICE void storeElements(Element* address, const Wide<T>* samples) {
    constexpr int BYTES = COUNT * sizeof(Element), ACCESS = accessFor(BYTES);
    if constexpr (BYTES % 4 == 0 && ACCESS > sizeof(Element)) {
      if ((unsigned long long)address % ACCESS == 0) {
        unsigned words[BYTES / 4];
        if constexpr (HALF) {
          FS_UNROLL for (int i = 0; i < COUNT; i += 2) words[i / 2] = halfOf(samples[i * STRIDE]) | unsigned(halfOf(samples[(i + 1) * STRIDE])) << 16;
        } else {
          Wide<T> own[COUNT];
          FS_UNROLL for (int i = 0; i < COUNT; i++) own[i] = samples[i * STRIDE];
          pack<T, COUNT>(own, words);
        }
        return storeWords<BYTES / 4, ACCESS>((char*)address, words);
      }
    }
    FS_UNROLL for (int i = 0; i < COUNT; i++) address[i] = encoded(samples[i * STRIDE]);
  }

  // Stores consecutive samples of a row, which are rounded but not saturated. Planes take whole pixels.
  template <int COUNT> static FS_DEVICE void storeSamples(const Picture& p, int x, int y, int channel, const Wide<T>* samples) {
    if constexpr (!PLANAR) storeElements<COUNT, 1>(elementAt(p, x, y, channel), samples);
    else {
      static_assert(COUNT % C == 0);
      FS_UNROLL for (int c = 0; c < C; c++) storeElements<COUNT / C, C>(elementAt(p, x, y, c), samples + c);
    }
  }

  template <class Compute> static FS_DEVICE void store(const Target& to, int x, int y, int channel, Compute compute) {
    Element* element = elementAt(to.image, x, y, channel);
    if (!Out::AC4 || channel != 3) *element = encoded(rounded<T>(compute()));
    else if constexpr (Out::COPIES_ALPHA) *element = encoded(((const T*)addressOf<Out>(to.alpha, x, y))[3]);
    else if constexpr (Out::AC4) *element = encoded(Out::computedAlpha(to, x, y));
  }
};

}  // namespace fs
