// The first pass of a median or percentile under a mask of any shape and size. Each column of results keeps a histogram
// of the bins that ranks.cuh gave the samples, and slides it down: only the mask's upper and lower outline change.

namespace fs {

// HistogramPass.java knows these too.
constexpr int HISTOGRAM_WARPS = 4, CHANGES_AT_ONCE = 8;
constexpr int BIN_GROUP = 16;

// What a step down adds to the histogram for one cell, which is given by its offset from the first cell before the step.
struct Change { unsigned offset, addend; };
struct Changes {
  const Change* list;  // padded for whole batches
  long long count;
};

// Returns the index of the count at which the running total passes `rank`, and takes those before it from `rank`.
template <bool PAIRED> FS_DEVICE int findAmongCounts(const unsigned (*counts)[32], int half, int& rank) {
  int index = 0, rest = rank;
  FS_UNROLL for (int i = 0; i < BIN_GROUP - 1; i++) {
    unsigned count = counts[i][threadIdx.x];
    rest -= PAIRED ? count >> 16 * half & 0xffff : count;
    if (rest >= 0) index++, rank = rest;
  }
  return index;
}

// Goes through a bin's places in the order of their samples, and returns the one of that rank among those in the window.
// It reads up to two batches beyond that, for which the list has room.
template <class M> FS_DEVICE unsigned findInBin(const unsigned* places, M mask, unsigned corner, int rank) {
  constexpr int BATCH = 16;
  unsigned ahead[BATCH], width = mask.width(), height = mask.height();
  loadWords<BATCH, 16>((const char*)places, ahead);
  FS_NO_UNROLL for (;; places += BATCH) {
    unsigned offsets[BATCH], inWindow = 0;
    FS_UNROLL for (int k = 0; k < BATCH; k++) offsets[k] = ahead[k] - corner;
    loadWords<BATCH, 16>((const char*)(places + BATCH), ahead);
    FS_UNROLL for (int k = 0; k < BATCH; k++) {
      bool inside = offsets[k] << 16 < width << 16 && offsets[k] < height << 16;
      if (inside & mask.on(inside ? (offsets[k] >> 16) * width + (offsets[k] & 0xffff) : 0)) inWindow |= 1 << k;
    }
    if (rank < __popc(inWindow)) {
      FS_NO_UNROLL for (; rank > 0; rank--) inWindow &= inWindow - 1;
      return load(places + __ffs(inWindow) - 1);
    }
    rank -= __popc(inWindow);
  }
}

// The block's warps share the work on 32 histograms. If PAIRED, the halves of a count serve two neighbouring columns,
// which have most of their changes in common.
template <class F, bool PAIRED, class M>
FS_DEVICE void selectByHistograms(const Picture& source, M mask, const Changes& changes, int rank, const TileJob& job, const Picture& results) {
  using T = typename F::T;
  constexpr int HALVES = PAIRED ? 2 : 1, TURNS = HISTOGRAM_WARPS / HALVES;
  __shared__ unsigned counts[BINS][32], groups[BINS / BIN_GROUP][32];
  unsigned blocks = job.columns / (32 * HALVES), lane = threadIdx.x, warp = threadIdx.y;
  RankedTile<F> tile(job, mask.data, results, blockIdx.x / blocks);
  int first = blockIdx.x % blocks * 32 * HALVES, column = first + lane * HALVES, half = warp % HALVES;
  if (tile.left + first >= results.right) return;
  const unsigned char* corner = tile.bins + column;

  FS_NO_UNROLL for (int bin = warp; bin < BINS; bin += HISTOGRAM_WARPS) counts[bin][lane] = 0;
  __syncthreads();
  FS_NO_UNROLL for (int j = warp; j < mask.height(); j += HISTOGRAM_WARPS) {
    auto on = [&](int i) { return unsigned(i) < mask.width() && mask.on(j * mask.width() + i); };
    FS_NO_UNROLL for (int i = 0; i < mask.width() + PAIRED; i += CHANGES_AT_ONCE) {
      unsigned bins[CHANGES_AT_ONCE];
      FS_UNROLL for (int k = 0; k < CHANGES_AT_ONCE; k++) bins[k] = load(corner + j * tile.pitch + i + k);
      FS_UNROLL for (int k = 0; k < CHANGES_AT_ONCE; k++) atomicAdd(&counts[bins[k]][lane], on(i + k) + ((PAIRED && on(i + k - 1)) << 16));
    }
  }

  // The warps take turns at finding a row's bins, so that all have one to go through afterwards.
  FS_NO_UNROLL for (int top = 0; top < tile.rows; top += TURNS) {
    int bin = 0, rest = rank;
    FS_NO_UNROLL for (int row = top; row < min(top + TURNS, tile.rows); row++) {
      if (row > 0) {
        FS_NO_UNROLL for (int i = warp * CHANGES_AT_ONCE; i < int(changes.count); i += HISTOGRAM_WARPS * CHANGES_AT_ONCE) {
          unsigned batch[2 * CHANGES_AT_ONCE], bins[CHANGES_AT_ONCE];
          loadWords<2 * CHANGES_AT_ONCE, 8>((const char*)(changes.list + i), batch);
          FS_UNROLL for (int k = 0; k < CHANGES_AT_ONCE; k++) bins[k] = load(corner + batch[2 * k]);
          FS_UNROLL for (int k = 0; k < CHANGES_AT_ONCE; k++) atomicAdd(&counts[bins[k]][lane], batch[2 * k + 1]);
        }
        corner += tile.pitch;
      }
      __syncthreads();
      FS_UNROLL for (int i = 0; i < BINS / BIN_GROUP; i += HISTOGRAM_WARPS) {
        unsigned sum = 0;
        FS_UNROLL for (int k = 0; k < BIN_GROUP; k++) sum += counts[(i + warp) * BIN_GROUP + k][lane];
        groups[i + warp][lane] = sum;
      }
      __syncthreads();
      if (row - top == warp / HALVES) {
        bin = findAmongCounts<PAIRED>(groups, half, rest) * BIN_GROUP;
        bin += findAmongCounts<PAIRED>(counts + bin, half, rest);
      }
      __syncthreads();
    }

    int row = top + warp / HALVES, x = tile.left + column + half;
    if (row >= tile.rows || x >= results.right) continue;
    T* to = (T*)addressOf<F>(results, x, tile.top + row) + tile.channel;
    if constexpr (sizeof(T) == 1) *to = bin;
    else {
      unsigned place = findInBin(tile.sortedPlaces() + bin * tile.binSize(), mask, row << 16 | (column + half), rest);
      *to = readAnywhere<F>(source, tile.left + mask.minDx() + int(place & 0xffff), tile.top + mask.minDy() + int(place >> 16), tile.channel);
    }
  }
}

}  // namespace fs
