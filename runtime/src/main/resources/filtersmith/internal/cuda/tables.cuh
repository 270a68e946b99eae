// The table schedule, for costly point operations on samples with few values: one kernel computes the result of every
// value, and tiles then look the samples up.

namespace fs {

// The one cell of a window while the table is made.
template <class F> struct TableCells {
  typename F::T value;
  int channel;
  FS_DEVICE Wide<typename F::T> read(int, int, int) const { return value; }
};

// An index holds the bits of each input's sample, from the lowest up, and then the channel.
template <class F, int SHIFT> FS_DEVICE TableCells<F> tableCells(unsigned index, int channel) { return {typename F::T(index >> SHIFT), channel}; }

template <class F, int SHIFT, class Cells> FS_DEVICE unsigned tableIndex(const Cells& cells) {
  unsigned sample = cells.read(0, 0, F::place(cells.channel));
  return (SAME<typename F::T, short> ? sample & 0xffff : sample) << SHIFT;
}

template <class Out, int BITS, int CHANNELS, class Compute> FS_DEVICE void fillTable(void* table, Compute compute) {
  using T = typename Out::T;
  unsigned index = blockIdx.x * blockDim.x + threadIdx.x, channel = CHANNELS == 1 ? 0 : blockIdx.y;
  if (channel < CHANNELS) ((T*)table)[channel << BITS | index] = saturated<T>(rounded<T>(compute(index, int(channel))));
}

template <class Out> FS_DEVICE Java<typename Out::T> lookUp(const void* table, unsigned index) {
  return Wide<typename Out::T>(load((const typename Out::T*)table + index));
}

}  // namespace fs
