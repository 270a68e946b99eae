using Out = fs::Output<unsigned char, 3, false>;
using In0 = fs::Format<unsigned char, 3, false>;
using Mask0 = fs::FixedMask<0, 0, 1, 1, true>;
struct Arguments {
  alignas(8) fs::Target to;
  alignas(8) fs::Picture in0;
  alignas(8) fs::MaskData mask0;
  alignas(8) fs::Position position0;
  alignas(8) fs::InlineArray<float, 3> array0;
  alignas(8) void* table;
  alignas(8) fs::TileGrid grid;
};

extern "C" __global__ void __launch_bounds__(64) fs_Curve_8uC3_table(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  fs::fillTable<Out, 8, 3>(a.table, [&](unsigned index, int channel) {
    int x = 0, y = 0;
    auto in0 = fs::window<float, In0, fs::POWER_OF_TWO>(faults, Mask0{a.mask0}, fs::tableCells<In0, 0>(index, channel));
    return user::curveOfFloats(faults,
        in0,
        fs::Array<decltype(a.array0)>{faults, a.array0},
        jint(a.position0.x + x), jint(a.position0.y + y),
        jint(channel));
  });
}

extern "C" __global__ void __launch_bounds__(128) fs_Curve_8uC3_tiles(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  if (fs::blockRow() < a.grid.frameBlockRows) return fs::storeFrame<Out>(a.to, a.grid, [&](int x, int y, int channel) {
    return fs::lookUp<Out>(a.table, fs::tableIndex<In0, 0>(fs::NearCells<In0, Mask0>(a.in0, Mask0{a.mask0}, x, y, channel)) + (channel << 8));
  });
  using Shape = fs::TileShape<Out, 48, 4, fs::ALL_ALIGNED, false>;
  fs::TilePlace<Shape> place(a.grid);
  if (!place.exists) return;
  fs::Tile<In0, Mask0, Shape> tile0(a.in0, place);
  fs::storeTile(a.to, place, [&](int row, int i) {
    int channel = place.channel(i);
    return fs::lookUp<Out>(a.table, fs::tableIndex<In0, 0>(tile0.cells(row, i)) + (channel << 8));
  }, [&](int row, int i) { return Out::computedAlpha(a.to, place.x(i), place.y + row); });
}
