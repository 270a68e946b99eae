// Convolution of an integer tile by weights that fit a byte: one instruction takes four 8-bit or two 16-bit samples.

namespace fs {

// The samples of a word come from a column if DOWN, and else from a row. Neighbouring outputs share such words, so
// DotProducts.java supplies the weights for each phase at which a line of the mask can start within one.
template <bool DOWN, bool SIGNED_WEIGHTS> struct Dots { const int* weights; };

template <class T, bool SIGNED_WEIGHTS> FS_DEVICE int dot(unsigned samples, int weights, int sum) {
#define FS_DOT(INSTRUCTION)                                                                                     \
  if constexpr (SIGNED_WEIGHTS) asm(INSTRUCTION ".s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(samples), "r"(weights)); \
  else asm(INSTRUCTION ".u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(samples), "r"(weights));
  if constexpr (sizeof(T) == 1) { FS_DOT("dp4a.u32") }
  else if constexpr (SAME<T, short>) { FS_DOT("dp2a.lo.s32") }
  else { FS_DOT("dp2a.lo.u32") }
#undef FS_DOT
  return sum;
}

// Gathers a word of samples from (row, i) on. What lies beyond the tile has the weight 0, so any sample will do for it.
template <bool DOWN, class Tile> FS_DEVICE unsigned wordOfSamples(const Tile& tile, int row, int i) {
  constexpr int PER_WORD = 4 / sizeof(typename Tile::T);
  auto index = [&](int k) { return min(Tile::FIRST + i + (DOWN ? 0 : k * Tile::C), Tile::WORDS * PER_WORD - 1); };
  auto word = [&](int k) { return tile.words[min(row + (DOWN ? k : 0), Tile::ROWS - 1)][index(k) / PER_WORD]; };
  if constexpr (!DOWN && Tile::C == 1) return word(0);
  else if constexpr (PER_WORD == 2) return __byte_perm(word(0), word(1), 0x5410 + index(0) % 2 * 0x22 + index(1) % 2 * 0x2200);
  else {
    // Each half is made together with that of the next or last sample, which the compiler then shares.
    int odd = index(0) % 2;
    auto halves = [&](int k) {
      int bytes = (index(k) % 4 ^ odd) | (index(k + 1) % 4 ^ odd | 4) << 4;
      return __byte_perm(word(k), word(k + 1), bytes | (bytes ^ 0x11) << 8);
    };
    return __byte_perm(halves(0), halves(2), odd ? 0x7632 : 0x5410);
  }
}

template <bool DOWN, bool SIGNED_WEIGHTS, class Tile, class M>
FS_DEVICE auto reduceTile(Dots<DOWN, SIGNED_WEIGHTS> dots, const Tile& tile, M) {
  using T = typename Tile::T;
  constexpr int K = 4 / sizeof(T), LENGTH = DOWN ? M::HEIGHT : M::WIDTH, LINES = DOWN ? M::WIDTH : M::HEIGHT;
  constexpr int CHUNKS = ceilDiv(LENGTH + K - 1, K), SPARE = ceilDiv(LENGTH, K) * K - LENGTH;
  // Down a column, words are shared only as far as that costs no further instruction, unless the line is long.
  constexpr int PHASES = !DOWN || LENGTH > 4 * K || SPARE == K - 1 ? K : SPARE > 0 ? 2 : 1;
  constexpr int SKEW = Tile::C == 1 ? Tile::FIRST : 0;
  TileResults<int, Tile> results;
  FS_UNROLL for (int row = 0; row < Tile::OUTPUT_ROWS; row++) {
    FS_UNROLL for (int i = 0; i < Tile::SAMPLES; i++) {
      int phase = (DOWN ? row : i / Tile::C + SKEW) % PHASES, sum = 0;
      FS_UNROLL for (int n = 0; n < LINES * CHUNKS; n++) {
        int line = n / CHUNKS, start = n % CHUNKS * K - phase;
        if (start >= LENGTH) continue;
        unsigned samples = wordOfSamples<DOWN>(tile, row + (DOWN ? start : line), i + (DOWN ? line : start) * Tile::C);
        sum = dot<T, SIGNED_WEIGHTS>(samples, dots.weights[phase * LINES * CHUNKS + n], sum);
      }
      results.slots[row][i] = sum;
    }
  }
  return results;
}

}  // namespace fs
