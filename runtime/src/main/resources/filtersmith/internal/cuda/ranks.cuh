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

template <class Key> FS_DEVICE unsigned byteOf(Key key, int byte) { return unsigned(key >> 8 * byte) % BINS; }

// Returns the sum of the counts before the thread's own, to the first BINS threads.
FS_DEVICE unsigned countsBefore(const unsigned* counts) {
  unsigned sum = 0, lane = threadIdx.x % 32;
  if (threadIdx.x >= BINS) return 0;
  FS_UNROLL for (int i = 0; i < BINS; i += 32) sum += i + 32 <= threadIdx.x ? counts[i + lane] : 0;
  FS_UNROLL for (int distance = 1; distance < 32; distance *= 2) sum += __shfl_xor_sync(0xffffffff, sum, distance);
  FS_NO_UNROLL for (int i = threadIdx.x - lane; i < threadIdx.x; i++) sum += counts[i];
  return sum;
}

// Every sort shares these, whatever its type.
FS_DEVICE auto warpStarts() {
  __shared__ unsigned starts[RANK_WARPS][BINS];
  return starts;
}

// A stable sort by one byte of the keys, whose values have these counts. It calls put(index, entry). The block goes
// through the list together, so that its stores fill few lines of the cache at a time.
template <class Entry, class Put> FS_DEVICE void sortByByte(const Entry* list, int length, int byte, const unsigned* counts, Put put) {
  constexpr int STEP = RANK_THREADS * RANK_BATCH;
  __syncthreads();
  unsigned lane = threadIdx.x % 32, warp = __shfl_sync(0xffffffff, threadIdx.x / 32, 0), nextStart = countsBefore(counts);
  auto starts = warpStarts();
  unsigned* own = starts[warp];
  list += warp * 32 * RANK_BATCH + lane;
  Entry batch[RANK_BATCH], ahead[RANK_BATCH];
  FS_UNROLL for (int k = 0; k < RANK_BATCH; k++) ahead[k] = list[32 * k];
  FS_NO_UNROLL for (int first = 0; first < length; first += STEP) {
    FS_UNROLL for (int k = 0; k < RANK_BATCH; k++) batch[k] = ahead[k], ahead[k] = list[min(first + STEP, length - STEP) + 32 * k];
    FS_UNROLL for (int i = 0; i < BINS; i += 32) own[i + lane] = 0;
    unsigned inWarp[RANK_BATCH];
    FS_UNROLL for (int k = 0; k < RANK_BATCH; k++) {
      unsigned digit = byteOf(batch[k].key, byte), peers = lanesWith(digit);
      __syncwarp();
      inWarp[k] = own[digit] + __popc(peers & ((1u << lane) - 1));
      __syncwarp();
      if (peers >> lane == 1) own[digit] = inWarp[k] + 1;
    }
    __syncthreads();
    if (threadIdx.x < BINS) {
      FS_UNROLL for (int i = 0; i < RANK_WARPS; i++) {
        unsigned count = starts[i][threadIdx.x];
        starts[i][threadIdx.x] = nextStart;
        nextStart += count;
      }
    }
    __syncthreads();
    FS_UNROLL for (int k = 0; k < RANK_BATCH; k++) put(own[byteOf(batch[k].key, byte)] + inWarp[k], batch[k]);
    __syncwarp();
  }
}

// Calls put(index, entry) for each of the tile's samples.
template <class F, class Put>
FS_DEVICE void readTile(const Picture& source, const MaskData& mask, const RankedTile<F>& tile, const Picture& results, Put put) {
  using T = typename F::T;
  int lastX = results.right + mask.width - 2;
  FS_NO_UNROLL for (int j = threadIdx.x / 32; j < tile.rows + mask.height - 1; j += RANK_WARPS) {
    int row = rowFor(source, tile.top + mask.minDy + j);
#pragma unroll 2
    for (int i = threadIdx.x % 32; i < tile.pitch; i += 32) {
      Wide<T> sample = readStandIn<F>(source, columnFor(source, min(tile.left + i, lastX) + mask.minDx), row, tile.channel);
      put(j * tile.pitch + i, Ranked<T>{orderedBitsOf<T>(sample), unsigned(j) << 16 | i});
    }
  }
}

// A block takes one tile.
template <class F> FS_DEVICE void rankTile(const Picture& source, const MaskData& mask, const TileJob& job, const Picture& results) {
  using T = typename F::T;
  constexpr unsigned NO_PLACE = 0xffffffff;
  RankedTile<F> tile(job, mask, results, blockIdx.x);
  if constexpr (sizeof(T) == 1) {
    readTile(source, mask, tile, results, [&](int index, Ranked<T> entry) { tile.bins[index] = entry.key; });
  } else {
    __shared__ unsigned counts[sizeof(T) * BINS];
    FS_NO_UNROLL for (int i = threadIdx.x; i < sizeof(T) * BINS; i += RANK_THREADS) counts[i] = 0;
    __syncthreads();
    readTile(source, mask, tile, results, [&](int index, Ranked<T> entry) {
      tile.list(0)[index] = entry;
      FS_UNROLL for (int byte = 0; byte < sizeof(T); byte++) atomicAdd(counts + byte * BINS + byteOf(entry.key, byte), 1);
    });
    // The padding sorts last, so that no count needs to include it.
    FS_NO_UNROLL for (int i = tile.samples + threadIdx.x; i < tile.padded; i += RANK_THREADS) tile.list(0)[i] = {~OrderedBits<T>(0), NO_PLACE};
    FS_NO_UNROLL for (int byte = 0; byte < sizeof(T) - 1; byte++) {
      Ranked<T>* sorted = tile.list(1 - byte % 2);
      sortByByte(tile.list(byte % 2), tile.padded, byte, counts + byte * BINS, [&](unsigned index, Ranked<T> entry) { sorted[index] = entry; });
    }
    sortByByte(tile.list(1), tile.padded, sizeof(T) - 1, counts + (sizeof(T) - 1) * BINS, [&](unsigned index, Ranked<T> entry) {
      tile.sortedPlaces()[index] = entry.place;
      if (entry.place != NO_PLACE) tile.bins[(entry.place >> 16) * tile.pitch + (entry.place & 0xffff)] = index / tile.binSize();
    });
  }
}

}  // namespace fs
