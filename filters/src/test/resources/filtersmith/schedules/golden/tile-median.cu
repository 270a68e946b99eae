using Out = fs::Output<unsigned short, 4, true>;
using In0 = fs::Format<unsigned short, 4, false>;
using Mask0 = fs::FixedMask<-1, -1, 3, 3, true>;
struct Arguments {
  alignas(8) fs::Target to;
  alignas(8) fs::Picture in0;
  alignas(8) fs::MaskData mask0;
  alignas(8) fs::Position position0;
  alignas(8) fs::TileGrid grid;
};

extern "C" __global__ void __launch_bounds__(128) fs_Median_16uAC4_tiles(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  if (fs::blockRow() < a.grid.frameBlockRows) return fs::storeFrame<Out>(a.to, a.grid, [&](int x, int y, int channel) {
    auto in0 = fs::window<int, In0, fs::SMALL_ODD>(faults, Mask0{a.mask0}, fs::NearCells<In0, Mask0>(a.in0, Mask0{a.mask0}, x, y, channel));
    return user::medianOfInts(faults,
        in0,
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel),
        fs::reduceWindow<jint>(fs::Median<int, unsigned short>(), in0));
  });
  using Shape = fs::TileShape<Out, 8, 4, fs::ALL_ALIGNED, false>;
  fs::TilePlace<Shape> place(a.grid);
  if (!place.exists) return;
  fs::Tile<In0, fs::FixedMask<-1, -1, 3, 3, true>, Shape> stored0(a.in0, place);
  using Shape0 = Shape;
  auto tile0 = fs::windowOn<Mask0, Shape0>(stored0);
  auto reduced0_0 = fs::reduceTile(fs::Median<fs::ComparedLanes, unsigned short>(), tile0, Mask0{a.mask0});
  fs::storeTile<Shape0>(a.to, place, [&](int row, int i) {
    int x = Shape0::x(place, i), y = place.y + row - Shape0::UP, channel = Shape0::channel(place, i);
    auto in0 = fs::window<int, In0, fs::SMALL_ODD>(faults, Mask0{a.mask0}, tile0.cells(row, i));
    return user::medianOfInts(faults,
        in0,
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel),
        reduced0_0.at<jint>(faults, row, i));
  });
}
