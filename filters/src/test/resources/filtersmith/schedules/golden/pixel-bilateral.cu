using Out = fs::Output<unsigned char, 3, false>;
using In0 = fs::Format<unsigned char, 3, false>;
using Mask0 = fs::AnyMask<true>;
struct Arguments {
  alignas(8) fs::Target to;
  alignas(8) fs::Picture in0;
  alignas(8) fs::MaskData mask0;
  alignas(8) fs::Position position0;
  alignas(8) double value336;
  alignas(8) double value344;
};

extern "C" __global__ void __launch_bounds__(256) fs_Bilateral_8uC3_pixels(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  fs::storePixel<Out, true>(a.to, [&](int x, int y, int channel) {
    auto in0 = fs::window<int, In0, fs::SMALL_ODD>(faults, Mask0{a.mask0}, fs::FarCells<In0, Mask0>(a.in0, Mask0{a.mask0}, x, y, channel));
    return user::bilateralOfInts3(faults,
        in0,
        a.value336,
        a.value344,
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel)).channel(channel);
  });
}
