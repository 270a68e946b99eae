using Out = fs::Output<float, 3, false>;
using In0 = fs::Format<float, 3, false>;
using Mask0 = fs::AnyMask<true>;
struct Arguments {
  alignas(8) fs::Target to;
  alignas(8) fs::Picture in0;
  alignas(8) fs::MaskData mask0;
  alignas(8) fs::Position position0;
  alignas(8) fs::MemoryArray<float, 0> array0;
  alignas(8) fs::MemoryArray<float, 0> array1;
  alignas(8) fs::MemoryArray<double, 0> array2;
  alignas(8) fs::MemoryArray<double, 0> array3;
  alignas(8) fs::RunGrid grid;
  alignas(8) fs::Picture temporary408;
  alignas(8) fs::ColumnJob job488;
};

extern "C" __global__ void __launch_bounds__(128) fs_Gaussian_32fC3_columns488(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  fs::reduceColumns<fs::TAPS, In0, float, 4, true>(fs::Convolution<float, decltype(a.array1)>(a.array1), a.in0, a.mask0, a.job488);
}

extern "C" __global__ void __launch_bounds__(128) fs_Gaussian_32fC3_runs(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  using Shape = fs::RunShape<Out, 8, 1, 1>;
  fs::RunPlace<Shape> place(a.grid);
  auto reduced0 = fs::reduceTaps<fs::Padded<float, 3>, true>(fs::Convolution<float, decltype(a.array0)>(a.array0), a.temporary408, fs::RowMask{a.mask0.width}, place);
  fs::storeRun(a.to, place, [&, reduced0](int row, int pixel, int channel) {
    int x = place.x + pixel, y = place.y + row;
    auto in0 = fs::window<float, In0, fs::SMALL_ODD>(faults, Mask0{a.mask0}, fs::FarCells<In0, Mask0>(a.in0, Mask0{a.mask0}, x, y, channel));
    return user::gaussianOfFloats(faults,
        in0,
        fs::Array<decltype(a.array0)>{faults, a.array0},
        fs::Array<decltype(a.array1)>{faults, a.array1},
        fs::Array<decltype(a.array2)>{faults, a.array2},
        fs::Array<decltype(a.array3)>{faults, a.array3},
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel),
        reduced0.at<float>(faults, row, pixel, channel));
  });
}
