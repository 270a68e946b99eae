using Out = fs::Output<unsigned char, 1, false>;
using In0 = fs::Format<unsigned char, 1, false>;
using Mask0 = fs::AnyMask<false>;
struct Arguments {
  alignas(8) fs::Target to;
  alignas(8) fs::Picture in0;
  alignas(8) fs::MaskData mask0;
  alignas(8) fs::Position position0;
  alignas(8) fs::RunGrid grid;
  alignas(8) fs::Picture temporary344;
  alignas(8) fs::ShapeJob job424;
};

extern "C" __global__ void __launch_bounds__(256) fs_Dilate_8uC1_shape424(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  fs::reduceShape<In0, 256>(fs::Fold<fs::Extreme<fs::Pair, unsigned char, true>>(), a.in0, a.job424);
}

extern "C" __global__ void __launch_bounds__(128) fs_Dilate_8uC1_runs(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  using Shape = fs::RunShape<Out, 8, 4, 4>;
  fs::RunPlace<Shape> place(a.grid);
  auto reduced0 = fs::takeRun<fs::Padded<unsigned char, 1>>(a.temporary344, place);
  fs::storeRun(a.to, place, [&, reduced0](int row, int pixel, int channel) {
    int x = place.x + pixel, y = place.y + row;
    auto in0 = fs::window<int, In0, fs::SMALL_ODD>(faults, Mask0{a.mask0}, fs::FarCells<In0, Mask0>(a.in0, Mask0{a.mask0}, x, y, channel));
    return user::dilateOfInts(faults,
        in0,
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel),
        reduced0.at<jint>(faults, row, pixel, channel));
  });
}
