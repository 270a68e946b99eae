using Out = fs::Output<unsigned char, 3, false>;
using In0 = fs::Format<unsigned char, 3, false>;
using Mask0 = fs::AnyMask<true>;
struct Arguments {
  alignas(8) fs::Target to;
  alignas(8) fs::Picture in0;
  alignas(8) fs::MaskData mask0;
  alignas(8) fs::Position position0;
  alignas(8) fs::RunGrid grid;
  alignas(8) fs::Picture temporary344;
  alignas(8) fs::ColumnJob job424;
};

extern "C" __global__ void __launch_bounds__(128) fs_Box_8uC3_columns424(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  fs::reduceColumns<fs::RUNNING, In0, unsigned short, 8, true>(fs::Fold<fs::Sum<fs::Pair>>(), a.in0, a.mask0, a.job424);
}

extern "C" __global__ void __launch_bounds__(128) fs_Box_8uC3_runs(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  using Shape = fs::RunShape<Out, 8, 1, 1>;
  fs::RunPlace<Shape> place(a.grid);
  auto reduced0 = fs::reduceSliding<fs::Padded<unsigned short, 3>>(fs::Fold<fs::Again<fs::Sum<int>>>(), a.temporary344, fs::RowMask{a.mask0.width}.minDx(), fs::RowMask{a.mask0.width}.width(), a.to.image.width, place);
  fs::storeRun(a.to, place, [&, reduced0](int row, int pixel, int channel) {
    int x = place.x + pixel, y = place.y + row;
    auto in0 = fs::window<int, In0, fs::SMALL_ODD>(faults, Mask0{a.mask0}, fs::FarCells<In0, Mask0>(a.in0, Mask0{a.mask0}, x, y, channel));
    return user::boxOfInts(faults,
        in0,
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel),
        reduced0.at<fs::Total<fs::UNSIGNED_24>>(faults, row, pixel, channel));
  });
}
