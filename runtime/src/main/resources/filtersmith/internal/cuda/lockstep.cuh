// What the pixel and block schedules share: a thread computes a few whole pixels through the kernel's lockstep form.

namespace fs {

// The samples that one call computes. Pixels::x(p) and y(p) count in the output, and `position` makes them @X and @Y.
template <class Pixels> struct Places {
  const Pixels& pixels;
  Position position;
  int firstChannel;

  FS_DEVICE jint x(int p, int) const { return position.x + pixels.x(p); }
  FS_DEVICE jint y(int p, int) const { return position.y + pixels.y(p); }
  FS_DEVICE jint channel(int, int c) const { return firstChannel + c; }
};
template <class Pixels> FS_DEVICE Places<Pixels> places(const Pixels& pixels, Position position, int firstChannel) {
  return {pixels, position, firstChannel};
}

// A value for each sample, computed ahead.
template <class T, int PIXELS, int CHANNELS> struct Ahead {
  T values[PIXELS][CHANNELS];
  FS_DEVICE T operator()(int p, int c) const { return values[p][c]; }
};
template <class R, int PIXELS, int CHANNELS, class Compute> FS_DEVICE auto ahead(R (&)[PIXELS][CHANNELS], Compute compute) {
  Ahead<decltype(compute(0, 0)), PIXELS, CHANNELS> all;
  FS_EACH(p, PIXELS) FS_EACH(c, CHANNELS) all.values[p][c] = compute(p, c);
  return all;
}

// compute(results, firstChannel) fills an array by pixel and channel. Channels take turns where it is too long to repeat.
template <bool TOGETHER, class R, int PIXELS, int CHANNELS, class Compute>
FS_DEVICE void computeChannels(R (&results)[PIXELS][CHANNELS], int first, Compute compute) {
  if constexpr (TOGETHER || CHANNELS == 1) compute(results, first);
  else {
    FS_NO_UNROLL for (int channel = 0; channel < CHANNELS; channel++) {
      R one[PIXELS][1];
      compute(one, first + channel);
      FS_EACH(p, PIXELS) FS_EACH(c, CHANNELS) results[p][c] = channel <= c ? one[p][0] : results[p][c];
    }
  }
}

template <class R, int CHANNELS> FS_DEVICE R channelOf(const R (&samples)[CHANNELS], int channel) {
  return choose<CHANNELS>(channel, [&](int c) { return samples[c]; });
}

// The cells of a window that needs no border.
template <class F, class M> struct InsideCells {
  const Picture& picture;
  int channel, left, top;

  FS_DEVICE InsideCells(const Picture& picture, M mask, int x, int y, int channel)
      : picture(picture), channel(channel), left((x >> F::HALF_SIZE) + mask.minDx()), top((y >> F::HALF_SIZE) + mask.minDy()) {}
  FS_DEVICE Wide<typename F::T> read(int i, int j, int c) const {
    if constexpr (F::COMPUTED) return readInside<F>(picture, left + i, top + j, c);
    else return readPixel<F>(addressOf<F>(picture, left, top) + j * picture.step + (long long)i * F::PIXEL_BYTES, c);
  }
};

// Stores compute(p, channel) for PIXELS pixels side by side, of which only the first must lie in the image.
template <class Out, int PIXELS, class Compute> FS_DEVICE void storePixels(const Target& to, int x, int y, Compute compute) {
  using T = typename Out::T;
  constexpr int C = Out::CHANNELS, BYTES = PIXELS * Out::PIXEL_BYTES, ACCESS = accessFor(BYTES);
  Wide<T> samples[PIXELS * C];
  FS_EACH(p, PIXELS) {
    FS_EACH(c, C - Out::AC4) samples[p * C + c] = rounded<T>(compute(p, c));
    int column = min(x + p, to.image.width - 1);
    if constexpr (Out::COPIES_ALPHA) samples[p * C + 3] = ((const T*)addressOf<typename Out::Plain>(to.alpha, column, y))[3];
    else if constexpr (Out::AC4) samples[p * C + 3] = Out::computedAlpha(to, column, y);
  }
  if constexpr (Out::ENCODED) {
    if (PIXELS == 1 || x + PIXELS <= to.image.width) return Out::template storeSamples<PIXELS * C>(to.image, x, y, 0, samples);
    FS_EACH(p, PIXELS - 1) {
      if (x + p < to.image.width) Out::template storeSamples<C>(to.image, x + p, y, 0, samples + p * C);
    }
    return;
  }
  char* address = addressOf<typename Out::Plain>(to.image, x, y);
  if constexpr (BYTES % 4 == 0 && PIXELS * C > 1 && ACCESS > sizeof(T)) {
    if ((PIXELS == 1 || x + PIXELS <= to.image.width) && (unsigned long long)address % ACCESS == 0) {
      unsigned words[BYTES / 4];
      pack<T, PIXELS * C>(samples, words);
      return storeWords<BYTES / 4, ACCESS>(address, words);
    }
  }
  FS_EACH(i, PIXELS * C) {
    if (i < C || x + i / C < to.image.width) ((T*)address)[i] = saturated<T>(samples[i]);
  }
}

}  // namespace fs
