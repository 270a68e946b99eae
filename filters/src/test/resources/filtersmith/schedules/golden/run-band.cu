using Out = fs::Output<float, 1, false>;
using In0 = fs::Format<float, 1, false>;
using Mask0 = fs::AnyMask<true>;
struct Arguments {
  alignas(8) fs::Target to;
  alignas(8) fs::Picture in0;
  alignas(8) fs::MaskData mask0;
  alignas(8) fs::Position position0;
  alignas(8) fs::MemoryArray<float, 0> array0;
  alignas(8) fs::MemoryArray<double, 0> array1;
  alignas(8) double value368;
  alignas(8) double value376;
  alignas(8) fs::RunGrid grid;
  alignas(8) fs::InlineArray<float, 31> weights392;
  alignas(8) fs::InlineArray<float, 31> weights520;
};

extern "C" __global__ void __launch_bounds__(128, 4) fs_UnsharpMask_32fC1_runs(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  using Shape = fs::RunShape<Out, 8, 4, 4>;
  fs::RunPlace<Shape> place(a.grid);
  auto reduced0 = fs::reduceBand<In0, fs::FewWeights<float, 31>, fs::FewWeights<float, 31>>(fs::separable(fs::Convolution<float, decltype(a.array0)>(a.array0), fs::Convolution<float, decltype(a.array0)>(a.array0)), a.weights392, a.weights520, a.in0, a.mask0, a.to.image, a.grid, place);
  fs::Span<In0, 8, 4> own0(a.in0, place.x, place.y);
  fs::storeRun(a.to, place, [&, reduced0, own0](int row, int pixel, int channel) {
    int x = place.x + pixel, y = place.y + row;
    auto in0 = fs::window<float, In0, fs::SMALL_ODD>(faults, Mask0{a.mask0}, fs::RunCells<In0, Mask0, fs::Span<In0, 8, 4>>(a.in0, Mask0{a.mask0}, x, y, channel, own0, row, pixel));
    return user::unsharpMaskOfFloats(faults,
        in0,
        fs::Array<decltype(a.array0)>{faults, a.array0},
        fs::Array<decltype(a.array1)>{faults, a.array1},
        a.value368,
        a.value376,
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel),
        reduced0.at<float>(faults, row, pixel, channel));
  });
}
