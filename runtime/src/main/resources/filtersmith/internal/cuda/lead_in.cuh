// Point operations ahead of a window that no tile holds, or of a sampler. Their image is never stored: each read of it
// computes the samples. Its Picture has edges and a border, but no pixels.

namespace fs {

// COUNT consecutive samples in a row of an image with C channels. A whole number of pixels starts with a pixel.
template <int COUNT, int C> struct RowPlace {
  static constexpr int SAMPLES = COUNT, CHANNELS = C;
  static constexpr bool WHOLE = COUNT % C == 0;
  int firstX, y, firstChannel;

  FS_DEVICE int x(int i) const { return firstX + (WHOLE || i == 0 ? i / C : int(unsigned(firstChannel + i) / C)); }
  FS_DEVICE int channel(int i) const { return WHOLE ? i % C : i == 0 ? firstChannel : unsigned(firstChannel + i) % C; }
};

// What lies under a RowPlace in one stored input. With MIXES, a sample may need the other channels of its pixel.
// Over a half-size input, several samples are an even number of whole pixels, which start at an even column.
template <class F, class Place, bool MIXES> struct RowPart {
  using T = typename F::T;
  static constexpr int C = F::CHANNELS, HALF = F::HALF_SIZE;
  static_assert(!HALF || Place::SAMPLES == 1 || Place::SAMPLES % (2 * Place::CHANNELS) == 0);
  static constexpr int BYTES = (Place::WHOLE ? (Place::SAMPLES / Place::CHANNELS + HALF >> HALF) * C : Place::SAMPLES) * sizeof(T);
  static constexpr bool IN_WORDS = Place::SAMPLES > 1 && BYTES % 4 == 0 && (Place::WHOLE || (!MIXES && C == Place::CHANNELS));
  const Picture& picture;
  Place place;
  unsigned words[ceilDiv(BYTES, 4)];

  FS_DEVICE RowPart(const Picture& picture, Place place) : picture(picture), place(place) {
    const char* address = addressOf<F>(picture, place.x(0) >> HALF, place.y >> HALF) + place.channel(0) * sizeof(T);
    if constexpr (IN_WORDS) loadUnaligned<BYTES, accessFor(BYTES), sizeof(T)>(address, words);
  }

  struct Cells {
    const RowPart& part;
    int i, channel;
    FS_DEVICE Wide<T> read(int, int, int c) const {
      int pixel = i / Place::CHANNELS >> HALF;
      if constexpr (!IN_WORDS && HALF) return readInside<F>(part.picture, (part.place.x(0) >> 1) + pixel, part.place.y >> 1, c);
      else if constexpr (!IN_WORDS) return readInside<F>(part.picture, part.place.x(i), part.place.y, c);
      else if constexpr (!Place::WHOLE) return sampleOf<T>(part.words, i);
      else return choose<C>(c, [&](int k) { return sampleOf<T>(part.words, pixel * C + k); });
    }
  };
  FS_DEVICE Cells cells(int i, int channel) const { return {*this, i, channel}; }
};

// The format of the operations' results. LeadIn::compute(picture, place, samples) gives them rounded, but not saturated.
template <class Stored, class LeadIn> struct Computed : Stored {
  using T = typename Stored::T;
  static constexpr bool COMPUTED = true;

  static FS_DEVICE Wide<T> sampleAt(const Picture& picture, int x, int y, int channel) {
    Wide<T> sample;
    LeadIn::compute(picture, RowPlace<1, Stored::CHANNELS>{x, y, channel}, &sample);
    return saturated<T>(sample);
  }
  template <int COUNT> static FS_DEVICE void samplesAt(const Picture& picture, int x, int y, int channel, unsigned* words) {
    Wide<T> samples[COUNT];
    LeadIn::compute(picture, RowPlace<COUNT, Stored::CHANNELS>{x, y, channel}, samples);
    pack<T, COUNT>(samples, words);
  }
};

// Schedules hand only the Picture on, so the operations find their own inputs and values from its place among them.
template <class Arguments, int OFFSET> FS_DEVICE const Arguments& argumentsAround(const Picture& picture) {
  return *(const Arguments*)((const char*)&picture - OFFSET);
}

}  // namespace fs
