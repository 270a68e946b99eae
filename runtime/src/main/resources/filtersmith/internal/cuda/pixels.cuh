// The pixel schedule: one thread for each pixel, reading through the cache. It takes any kernel, and is the choice for
// samplers, computed offsets and bodies too long to repeat.

namespace fs {

template <class Out, bool UNROLL_CHANNELS, class Compute> FS_DEVICE void storePixel(const Target& to, Compute compute) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockRow() * blockDim.y + threadIdx.y;
  if (x >= to.image.width || y >= to.image.height) return;
  // Unrolled, the channels share whatever does not depend on the channel, such as a warp's coordinates.
#pragma unroll(UNROLL_CHANNELS ? 4 : 1)
  for (int channel = 0; channel < Out::CHANNELS; channel++) {
    Out::store(to, x, y, channel, [&] { return compute(int(x), int(y), channel); });
  }
}

}  // namespace fs
