// The pixel schedule: one thread for each pixel, reading through the cache. It takes any kernel, and is the choice for
// samplers, computed offsets and bodies too long to repeat.

namespace fs {

template <class Out, bool UNROLL_CHANNELS, class Compute> FS_DEVICE void storePixel(const Target& to, Compute compute) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockRow() * blockDim.y + threadIdx.y;
  if (x >= to.image.width || y >= to.image.height) return;
  if constexpr (UNROLL_CHANNELS) {
    // The channels share whatever does not depend on the channel, such as a warp's coordinates, until a store intervenes.
    decltype(compute(0, 0, 0)) results[Out::CHANNELS];
    FS_UNROLL for (int channel = 0; channel < Out::CHANNELS - Out::AC4; channel++) results[channel] = compute(x, y, channel);
    FS_UNROLL for (int channel = 0; channel < Out::CHANNELS; channel++) Out::store(to, x, y, channel, [&] { return results[channel]; });
  } else {
    FS_NO_UNROLL for (int channel = 0; channel < Out::CHANNELS; channel++) Out::store(to, x, y, channel, [&] { return compute(x, y, channel); });
  }
}

}  // namespace fs
