using Out = fs::Output<unsigned char, 3, false>;
using In0 = fs::Format<unsigned char, 3, false>;
using Mask0 = fs::FixedMask<0, 0, 1, 1, true>;
using In1 = fs::Format<float, 3, false>;
using Mask1 = fs::FixedMask<-2, -2, 5, 5, true>;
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
  alignas(8) fs::InlineArray<float, 5> array0;
  alignas(8) fs::InlineArray<float, 5> array1;
  alignas(8) fs::InlineArray<double, 5> array2;
  alignas(8) fs::InlineArray<double, 5> array3;
  alignas(8) double value816;
  alignas(8) double value824;
  alignas(8) fs::TileGrid grid;
};

extern "C" __global__ void __launch_bounds__(128) fs_ConvertTo32f_Gaussian_ConvertTo8u_8uC3_tiles(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  if (fs::blockRow() < a.grid.frameBlockRows) return fs::storeFrame<Out>(a.to, a.grid, [&](int x, int y, int channel) {
    auto before1 = [&](int x, int y, int channel) {
    auto in0 = fs::window<float, In0, fs::POWER_OF_TWO>(faults, Mask0{a.mask0}, fs::NearCells<In0, Mask0>(a.in0, Mask0{a.mask0}, x, y, channel));
    return fs::staged<float>(user::convertTo32fOfFloats(faults,
        in0,
        a.value672,
        a.value680,
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel)));
    };
    auto before2 = [&](int x, int y, int channel) {
    auto in1 = fs::window<float, In1, fs::SMALL_ODD>(faults, Mask1{a.mask1}, fs::StagedCells<In1, Mask1, false>(a.in1, before1, x, y, channel));
    return fs::staged<float>(user1::gaussianOfFloats(faults,
        in1,
        fs::Array<decltype(a.array0)>{faults, a.array0},
        fs::Array<decltype(a.array1)>{faults, a.array1},
        fs::Array<decltype(a.array2)>{faults, a.array2},
        fs::Array<decltype(a.array3)>{faults, a.array3},
        jint(a.position1.x + x), jint(a.position1.y + y),
        jint(channel),
        fs::reduceWindow<float>(fs::separable(fs::Convolution<float, decltype(a.array1)>(a.array1), fs::Convolution<float, decltype(a.array0)>(a.array0)), in1)));
    };
    auto in2 = fs::window<float, In2, fs::POWER_OF_TWO>(faults, Mask2{a.mask2}, fs::StagedCells<In2, Mask2, false>(a.in2, before2, x, y, channel));
    return user2::convertTo8uOfFloats(faults,
        in2,
        a.value816,
        a.value824,
        jint(a.position2.x + x), jint(a.position2.y + y),
        jint(channel));
  });
  using Shape = fs::TileShape<Out, 16, 4, fs::ALL_ALIGNED, false>;
  fs::TilePlace<Shape> place(a.grid);
  if (!place.exists) return;
  fs::Tile<In0, fs::FixedMask<-2, -2, 5, 5, true>, Shape> stored0(a.in0, place);
  using Shape0 = fs::StageShape<Shape, fs::Output<float, 3, false>, 2, 2, 2, 2>;
  auto tile0 = fs::windowOn<Mask0, Shape0>(stored0);
  auto held0 = fs::stageTile<In1, Shape0>([&](int row, int i) {
    int x = Shape0::x(place, i), y = place.y + row - Shape0::UP, channel = Shape0::channel(place, i);
    auto in0 = fs::window<float, In0, fs::POWER_OF_TWO>(faults, Mask0{a.mask0}, tile0.cells(row, i));
    return fs::staged<float>(user::convertTo32fOfFloats(faults,
        in0,
        a.value672,
        a.value680,
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel)));
  });
  using Shape1 = fs::StageShape<Shape, fs::Output<float, 3, false>, 0, 0, 0, 0>;
  auto tile1 = fs::windowOn<Mask1, Shape1>(held0);
  auto reduced1_0 = fs::reduceTile(fs::separable(fs::Convolution<float, decltype(a.array1)>(a.array1), fs::Convolution<float, decltype(a.array0)>(a.array0)), tile1, Mask1{a.mask1});
  auto held1 = fs::stageTile<In2, Shape1>([&](int row, int i) {
    int x = Shape1::x(place, i), y = place.y + row - Shape1::UP, channel = Shape1::channel(place, i);
    auto in1 = fs::window<float, In1, fs::SMALL_ODD>(faults, Mask1{a.mask1}, tile1.cells(row, i));
    return fs::staged<float>(user1::gaussianOfFloats(faults,
        in1,
        fs::Array<decltype(a.array0)>{faults, a.array0},
        fs::Array<decltype(a.array1)>{faults, a.array1},
        fs::Array<decltype(a.array2)>{faults, a.array2},
        fs::Array<decltype(a.array3)>{faults, a.array3},
        jint(a.position1.x + x), jint(a.position1.y + y),
        jint(channel),
        reduced1_0.at<float>(faults, row, i)));
  });
  using Shape2 = Shape;
  auto tile2 = fs::windowOn<Mask2, Shape2>(held1);
  fs::storeTile<Shape2>(a.to, place, [&](int row, int i) {
    int x = Shape2::x(place, i), y = place.y + row - Shape2::UP, channel = Shape2::channel(place, i);
    auto in2 = fs::window<float, In2, fs::POWER_OF_TWO>(faults, Mask2{a.mask2}, tile2.cells(row, i));
    return user2::convertTo8uOfFloats(faults,
        in2,
        a.value816,
        a.value824,
        jint(a.position2.x + x), jint(a.position2.y + y),
        jint(channel));
  });
}
