// Prepares tiles of the source for histograms.cuh: it puts each sample, with the border around it, into one of 256 bins.
// A byte is its own bin. Wider samples are sorted, and each bin takes an equal share, whatever the picture shows.

namespace fs {

// HistogramPass.java knows these too.
constexpr int BINS = 256, RANK_WARPS = 16, RANK_THREADS = 32 * RANK_WARPS, RANK_BATCH = 4;

// HistogramKernels.java fills this in. A launch takes as many tiles as fit into its memory.
struct TileJob {
  char* memory;
  long long tileBytes;
  int firstTile, tilesAcross;
  int columns, rows;  // a tile's results
};

// A sample's row in the tile is the high half of its place, and its column the low.
template <class T> struct alignas(2 * sizeof(OrderedBits<T>)) Ranked {
  OrderedBits<T> key;
  unsigned place;
};

// One channel of a rectangle of results, and of the samples that it needs.
template <class F> struct RankedTile {
  int channel, left, top, rows, pitch, samples, padded;
  unsigned char* bins;

  FS_DEVICE RankedTile(const TileJob& job, const MaskData& mask, const Picture& results, unsigned inLaunch) {
    unsigned tile = job.firstTile + inLaunch, rectangle = tile / F::CHANNELS;
    channel = tile % F::CHANNELS;
    left = rectangle % job.tilesAcross * job.columns;
    top = rectangle / job.tilesAcross * job.rows;
    rows = min(job.rows, results.bottom - top);
    pitch = job.columns + mask.width - 1;
    samples = pitch * (rows + mask.height - 1);
    padded = ceilDiv(samples, RANK_THREADS * RANK_BATCH) * (RANK_THREADS * RANK_BATCH);
    bins = (unsigned char*)job.memory + inLaunch * job.tileBytes;
  }
  // Two lists follow the bins, and the sort goes back and forth between them. It leaves the places in the first.
  FS_DEVICE Ranked<typename F::T>* list(int number) const { return (Ranked<typename F::T>*)(bins + padded) + number * padded; }
  FS_DEVICE unsigned* sortedPlaces() const { return (unsigned*)list(0); }
  FS_DEVICE unsigned binSize() const { return padded / BINS; }
};

// The lanes that have the same byte. The instruction for this is slow where the bytes differ.
FS_DEVICE unsigned lanesWith(unsigned byte) {
  unsigned lanes = 0xffffffff;
  FS_UNROLL for (int bit = 0; bit < 8; bit++) {
    bool set = byte >> bit & 1;
    lanes &= __ballot_sync(0xffffffff, set) ^ (set ? 0 : 0xffffffff);
  }
  return lanes;
}

// Each warp goes through one part of a list, and calls take(entry, that byte of its key).
template <class Entry, class Take> FS_DEVICE void visitPart(const Entry* list, int length, int byte, Take take) {
  int part = length / RANK_WARPS, first = threadIdx.x / 32 * part;
  FS_NO_UNROLL for (int i = first; i < first + part; i += 32 * RANK_BATCH) {
    Entry batch[RANK_BATCH];
    FS_UNROLL for (int k = 0; k < RANK_BATCH; k++) batch[k] = list[i + 32 * k + threadIdx.x % 32];
    FS_UNROLL for (int k = 0; k < RANK_BATCH; k++) take(batch[k], unsigned(batch[k].key >> 8 * byte) % BINS);
  }
}

// A stable sort by one byte of the keys. It calls put(index, entry).
template <class Entry, class Put> FS_DEVICE void sortByByte(const Entry* list, int length, int byte, Put put) {
  __shared__ unsigned starts[RANK_WARPS][BINS], totals[BINS / 32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  unsigned* own = starts[warp];
  __syncthreads();
  FS_UNROLL for (int i = 0; i < BINS; i += 32) own[i + lane] = 0;
  __syncwarp();
  visitPart(list, length, byte, [&](Entry, unsigned digit) { atomicAdd(own + digit, 1); });
  __syncthreads();

  unsigned count = 0, upTo = 0;
  if (threadIdx.x < BINS) {
    FS_UNROLL for (int i = 0; i < RANK_WARPS; i++) count += starts[i][threadIdx.x];
    upTo = count;
    FS_UNROLL for (int distance = 1; distance < 32; distance *= 2) {
      unsigned before = __shfl_up_sync(0xffffffff, upTo, distance);
      upTo += lane >= distance ? before : 0;
    }
    if (lane == 31) totals[warp] = upTo;
  }
  __syncthreads();
  if (threadIdx.x < BINS) {
    FS_NO_UNROLL for (int i = 0; i < warp; i++) upTo += totals[i];
    FS_UNROLL for (int i = RANK_WARPS - 1; i >= 0; i--) starts[i][threadIdx.x] = upTo -= starts[i][threadIdx.x];
  }
  __syncthreads();

  visitPart(list, length, byte, [&](Entry entry, unsigned digit) {
    unsigned peers = lanesWith(digit), index = own[digit] + __popc(peers & ((1u << lane) - 1));
    __syncwarp();
    if (peers >> lane == 1) own[digit] = index + 1;
    __syncwarp();
    put(index, entry);
  });
}

// A block takes one tile.
template <class F> FS_DEVICE void rankTile(const Picture& source, const MaskData& mask, const TileJob& job, const Picture& results) {
  using T = typename F::T;
  constexpr unsigned NO_PLACE = 0xffffffff;
  RankedTile<F> tile(job, mask, results, blockIdx.x);
  int lastX = results.right + mask.width - 2;
  FS_NO_UNROLL for (int j = threadIdx.x / 32; j < tile.rows + mask.height - 1; j += RANK_WARPS) {
    int row = rowFor(source, tile.top + mask.minDy + j);
#pragma unroll 2
    for (int i = threadIdx.x % 32; i < tile.pitch; i += 32) {
      auto key = orderedBitsOf<T>(readStandIn<F>(source, columnFor(source, min(tile.left + i, lastX) + mask.minDx), row, tile.channel));
      if constexpr (sizeof(T) == 1) tile.bins[j * tile.pitch + i] = key;
      else tile.list(0)[j * tile.pitch + i] = {key, unsigned(j) << 16 | i};
    }
  }
  if constexpr (sizeof(T) > 1) {
    FS_NO_UNROLL for (int i = tile.samples + threadIdx.x; i < tile.padded; i += RANK_THREADS) tile.list(0)[i] = {~OrderedBits<T>(0), NO_PLACE};
    FS_NO_UNROLL for (int byte = 0; byte < sizeof(T); byte++) {
      sortByByte(tile.list(byte % 2), tile.padded, byte, [&](unsigned index, Ranked<T> entry) {
        if (byte < sizeof(T) - 1) tile.list(1 - byte % 2)[index] = entry;
        else if (entry.place != NO_PLACE) {
          tile.sortedPlaces()[index] = entry.place;
          tile.bins[(entry.place >> 16) * tile.pitch + (entry.place & 0xffff)] = index / tile.binSize();
        }
      });
    }
  }
}

}  // namespace fs
