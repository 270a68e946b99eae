// The first pass of a median or percentile under a mask of any shape and up to 31 rows. The answer's bits are found from
// the top, with 32 cells in a word: each bit counts the cells that are still candidates and have it set, and keeps one
// side. The time does not depend on the picture.

namespace fs {

// PlanePass.java knows these too.
constexpr int PLANE_THREADS = 128, PLANE_ROWS = 16;

template <int WORDS> FS_DEVICE int countCommonBits(const unsigned* a, const unsigned* b) {
  // Counting is four times as slow as logic, so long masks first add three words into two.
  constexpr int TRIPLES = WORDS >= 12 ? WORDS / 4 : WORDS / 8;
  int ones = 0, twos = 0;
  FS_UNROLL for (int i = 0; i < 3 * TRIPLES; i += 3) {
    unsigned x = a[i] & b[i], y = a[i + 1] & b[i + 1], z = a[i + 2] & b[i + 2];
    ones += __popc(x ^ y ^ z);
    twos += __popc((x & y) | (z & (x | y)));
  }
  FS_UNROLL for (int i = 3 * TRIPLES; i < WORDS; i++) ones += __popc(a[i] & b[i]);
  return ones + 2 * twos;
}

// A plane holds one bit of every key, as a Field for each column, with the newest row in its lowest bit. So a window is
// WORDS consecutive words, which two pixels above each other share. `cells` marks the lower one's.
template <class F, int FIELD_BITS, int WORDS>
FS_DEVICE void selectByPlanes(const Picture& source, const MaskData& mask, const InlineArray<int, WORDS>& cells, int rank, const Picture& results) {
  using Field = If<FIELD_BITS == 8, unsigned char, If<FIELD_BITS == 16, unsigned short, unsigned>>;
  using T = typename F::T;
  using Bits = OrderedBits<T>;
  constexpr int BITS = 8 * sizeof(T), FIELDS = 4 / sizeof(Field), PITCH = PLANE_THREADS / FIELDS + WORDS + 1;
  __shared__ unsigned planes[BITS * PITCH];
  int channel = blockIdx.x % F::CHANNELS, left = blockIdx.x / F::CHANNELS * PLANE_THREADS, x = left + threadIdx.x;
  int top = blockRow() * PLANE_ROWS, bottom = min(top + PLANE_ROWS, results.bottom);
  int columns = min(PLANE_THREADS, results.right - left) + mask.width - 1, maxDy = mask.minDy + mask.height - 1;

  FS_NO_UNROLL for (int y = top - mask.height / 2 * 2; y < bottom && top < bottom; y += 2) {
    int upper = rowFor(source, max(y + maxDy, top + mask.minDy)), lower = rowFor(source, min(y + 1, bottom - 1) + maxDy);
    FS_NO_UNROLL for (int i = threadIdx.x; i < columns; i += PLANE_THREADS) {
      int column = columnFor(source, left + mask.minDx + i);
      Bits keys[] = {orderedBitsOf<T>(readStandIn<F>(source, column, upper, channel)), orderedBitsOf<T>(readStandIn<F>(source, column, lower, channel))};
      FS_UNROLL for (int bit = 0; bit < BITS; bit++) {
        Field& field = ((Field*)(planes + bit * PITCH))[i];
        unsigned bits = field;
        FS_UNROLL for (int k = 0; k < 2; k++) bits = __funnelshift_l(unsigned(keys[k] >> bit / 32 * 32) << (31 - bit % 32), bits, 1);
        field = bits;
      }
    }
    if (y < top) continue;
    __syncthreads();

    unsigned candidates[2][WORDS];
    FS_UNROLL for (int i = 0; i < WORDS; i++) candidates[0][i] = unsigned(cells.get(i)) << 1, candidates[1][i] = cells.get(i);
    int above[] = {mask.count - 1 - rank, mask.count - 1 - rank};
    Bits zeros[2] = {};
#pragma unroll(WORDS <= 4 ? 8 : WORDS <= 8 ? 2 : 1)
    for (int bit = BITS - 1; bit >= 0; bit--) {
      const unsigned* from = planes + bit * PITCH + threadIdx.x / FIELDS;
      unsigned window[WORDS];
      FS_UNROLL for (int i = 0; i < WORDS; i++) {
        window[i] = FIELDS == 1 ? from[i] : __funnelshift_r(from[i], from[i + 1], threadIdx.x % FIELDS * FIELD_BITS);
      }
      FS_UNROLL for (int k = 0; k < 2; k++) {
        int rest = above[k] - countCommonBits<WORDS>(candidates[k], window);
        unsigned isOne = rest >> 31;
        above[k] = min(unsigned(above[k]), unsigned(rest));
        zeros[k] = 2 * zeros[k] + 1 + int(isOne);
        FS_UNROLL for (int i = 0; i < WORDS; i++) candidates[k][i] &= ~(window[i] ^ isOne);
      }
    }
    FS_UNROLL for (int k = 0; k < 2; k++) {
      if (x < results.right && y + k < bottom) ((T*)addressOf<F>(results, x, y + k))[channel] = sampleOfOrdered<T>(~zeros[k]);
    }
    __syncthreads();
  }
}

}  // namespace fs
