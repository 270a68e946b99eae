using Out = fs::Output<unsigned char, 3, false>;
using In0 = fs::Format<unsigned char, 3, false>;
using Mask0 = fs::FixedMask<0, 0, 1, 1, true>;
struct Arguments {
  alignas(8) fs::Target to;
  alignas(8) fs::Picture in0;
  alignas(8) fs::MaskData mask0;
  alignas(8) fs::Position position0;
  alignas(8) jint value336;
  alignas(8) fs::Periods periods0;
};

extern "C" __global__ void __launch_bounds__(256, 8) fs_Scatter_8uC3_pixels(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  fs::PixelPlace<1> place(a.to.image);
  if (!place.exists) return;
  float results[1][3];
  fs::computeChannels<true>(results, [&](float (&some)[1][3], int firstChannel) {
    auto in0 = [&](int p, int c) {
      int x = place.x(p), y = place.y(p), channel = firstChannel + c;
      return fs::Sampler<float, In0, fs::WRAP>{faults, a.in0, a.periods0, channel};
    };
    user::scatterOfFloats(some,
        fs::places(place, a.position0, firstChannel),
        faults,
        in0,
        a.value336);
  });
  place.store<Out>(a.to, [&](int p, int channel) {
    int x = place.x(p), y = place.y(p);
    return fs::channelOf(results[p], channel);
  });
}
