package filtersmith.filters;

import filtersmith.Device;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.ResizeMethod;
import java.util.ArrayList;
import java.util.List;

final class ResizeCpuTest extends ResizeCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }

    @Override
    List<Variant> variants() {
        List<Variant> variants = new ArrayList<>(someVariants());
        variants.add(new Variant(PixelType.U8, Layout.C3, ResizeMethod.LANCZOS, true, 1));
        variants.add(new Variant(PixelType.S16, Layout.C1, ResizeMethod.NEAREST, true, 1));
        variants.add(new Variant(PixelType.F32, Layout.C3, ResizeMethod.NEAREST, true, 1));
        variants.add(new Variant(PixelType.F64, Layout.C4, ResizeMethod.NEAREST, true, 0));
        return variants;
    }
}
