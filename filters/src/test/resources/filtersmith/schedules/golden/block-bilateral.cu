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

extern "C" __global__ void __launch_bounds__(128, 4) fs_Bilateral_8uC3_blocks(const __grid_constant__ fs::Parameter<Arguments> parameter) {
  fs::awaitEarlierKernels();
  const Arguments& a = fs::argumentsIn<Arguments>(parameter);
  fs::Faults faults{a.to.faults};
  fs::BlockArea<8, 4> area(a.to.image);
  if (!area.exists) return;
  fs::Block<int, In0, Mask0, 3> block0(fs::blockMemory, a.in0, Mask0{a.mask0}, area);
  fs::forEachPlace(area, [&](fs::BlockPlace<decltype(area)> place) {
  auto windows0 = block0.windows(place, Mask0{a.mask0});
  fs::Pixel<float, 3> results[8][1];
  fs::computeChannels<true>(results, [&](fs::Pixel<float, 3> (&some)[8][1], int firstChannel) {
    auto in0 = [&](int p, int c) {
      int x = place.x(p), y = place.y(p), channel = firstChannel + c;
      return fs::window<int, In0, fs::SMALL_ODD>(faults, Mask0{a.mask0}, windows0.cells(p, channel));
    };
    user::bilateralOfInts3(some,
        fs::places(place, a.position0, firstChannel),
        faults,
        in0,
        a.value336,
        a.value344);
  });
  place.store<Out>(a.to, [&](int p, int channel) {
    int x = place.x(p), y = place.y(p);
    return results[p][0].channel(channel);
  });
  });
}
