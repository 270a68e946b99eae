using Out = fs::Output<unsigned short, 1, false>;
using In0 = fs::Format<unsigned short, 1, false>;
using Mask0 = fs::AnyMask<true>;
struct Arguments {
  alignas(8) fs::Target to;
  alignas(8) fs::Picture in0;
  alignas(8) fs::MaskData mask0;
  alignas(8) fs::Position position0;
  alignas(8) fs::RunGrid grid;
  alignas(8) fs::Picture temporary344;
  alignas(8) fs::InlineArray<int, 8> cells424;
  alignas(8) int rank456;
};

extern "C" __global__ void __launch_bounds__(128) fs_Median_16uC1_planes424(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  fs::selectByPlanes<In0, 16>(a.in0, a.mask0, a.cells424, a.rank456, a.temporary344);
}

extern "C" __global__ void __launch_bounds__(128) fs_Median_16uC1_runs(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  using Shape = fs::RunShape<Out, 8, 4, 4>;
  fs::RunPlace<Shape> place(a.grid);
  auto reduced0 = fs::takeRun<fs::Padded<unsigned short, 1>>(a.temporary344, place);
  fs::storeRun(a.to, place, [&, reduced0](int row, int pixel, int channel) {
    int x = place.x + pixel, y = place.y + row;
    auto in0 = fs::window<int, In0, fs::SMALL_ODD>(faults, Mask0{a.mask0}, fs::FarCells<In0, Mask0>(a.in0, Mask0{a.mask0}, x, y, channel));
    return user::medianOfInts(faults,
        in0,
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel),
        reduced0.at<jint>(faults, row, pixel, channel));
  });
}
