using Out = fs::Output<unsigned char, 3, false>;
using In0 = fs::Format<unsigned char, 3, false>;
using Mask0 = fs::FixedMask<0, 0, 1, 1, true>;
using In1 = fs::Computed<fs::Format<float, 3, false>, struct LeadIn>;
using Mask1 = fs::AnyMask<true>;
using In2 = fs::Format<float, 3, false>;
using Mask2 = fs::FixedMask<0, 0, 1, 1, true>;
struct Arguments {
  alignas(8) fs::Target to;
  alignas(8) fs::Picture in0;
  alignas(8) fs::MaskData mask0;
  alignas(8) fs::Picture in1;
  alignas(8) fs::MaskData mask1;
  alignas(8) fs::Picture in2;
  alignas(8) fs::MaskData mask2;
  alignas(8) fs::Position position0;
  alignas(8) fs::Position position1;
  alignas(8) fs::Position position2;
  alignas(8) double value672;
  alignas(8) double value680;
  alignas(8) fs::MemoryArray<float, 0> array0;
  alignas(8) fs::MemoryArray<float, 0> array1;
  alignas(8) fs::MemoryArray<double, 0> array2;
  alignas(8) fs::MemoryArray<double, 0> array3;
  alignas(8) double value752;
  alignas(8) double value760;
  alignas(8) fs::RunGrid grid;
  alignas(8) fs::InlineArray<float, 31> weights776;
  alignas(8) fs::InlineArray<float, 31> weights904;
};

struct LeadIn {
 template <class Place, class Sample>
 static FS_DEVICE void compute(const fs::Picture& picture, Place place, Sample* samples) {
  const Arguments& a = fs::argumentsAround<Arguments, 328>(picture);
  fs::Faults faults{a.to.faults};
  fs::RowPart<In0, Place, false> part0(a.in0, place);
  FS_UNROLL for (int i = 0; i < Place::SAMPLES; i++) samples[i] = [&](int x, int y, int channel) {
    auto in0 = fs::window<float, In0, fs::POWER_OF_TWO>(faults, Mask0{a.mask0}, part0.cells(i, channel));
    return fs::staged<float>(user::convertTo32fOfFloats(faults,
        in0,
        a.value672,
        a.value680,
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel)));
  }(place.x(i), place.y, place.channel(i));
 }
};

extern "C" __global__ void __launch_bounds__(128, 4) fs_ConvertTo32f_Gaussian_ConvertTo8u_8uC3_runs(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  using Shape = fs::RunShape<Out, 4, 4, 4>;
  fs::RunPlace<Shape> place(a.grid);
  auto reduced0 = fs::reduceBand<In1, fs::FewWeights<float, 31>, fs::FewWeights<float, 31>>(fs::separable(fs::Convolution<float, decltype(a.array1)>(a.array1), fs::Convolution<float, decltype(a.array0)>(a.array0)), a.weights776, a.weights904, a.in1, a.mask1, a.to.image, a.grid, place);
  fs::storeRun(a.to, place, [&, reduced0](int row, int pixel, int channel) {
    int x = place.x + pixel, y = place.y + row;
    auto before2 = [&](int x, int y, int channel) {
    auto in1 = fs::window<float, In1, fs::SMALL_ODD>(faults, Mask1{a.mask1}, fs::FarCells<In1, Mask1>(a.in1, Mask1{a.mask1}, x, y, channel));
    return fs::staged<float>(user1::gaussianOfFloats(faults,
        in1,
        fs::Array<decltype(a.array0)>{faults, a.array0},
        fs::Array<decltype(a.array1)>{faults, a.array1},
        fs::Array<decltype(a.array2)>{faults, a.array2},
        fs::Array<decltype(a.array3)>{faults, a.array3},
        jint(a.position1.x + x), jint(a.position1.y + y),
        jint(channel),
        reduced0.at<float>(faults, row, pixel, channel)));
    };
    auto in2 = fs::window<float, In2, fs::POWER_OF_TWO>(faults, Mask2{a.mask2}, fs::StagedCells<In2, Mask2, false>(a.in2, before2, x, y, channel));
    return user2::convertTo8uOfFloats(faults,
        in2,
        a.value752,
        a.value760,
        jint(a.position2.x + x), jint(a.position2.y + y),
        jint(channel));
  });
}
