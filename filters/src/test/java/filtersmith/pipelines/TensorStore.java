package filtersmith.pipelines;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;
import static filtersmith.Tensor.Order.NCHW;
import static filtersmith.Tensor.Order.NHWC;
import static filtersmith.Tensor.Type.FLOAT16;
import static filtersmith.Tensor.Type.FLOAT32;
import static filtersmith.Tensor.Type.UINT8;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.Tensor;
import filtersmith.filters.BilateralFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.DilateFilter;
import java.util.List;

/**
 * One way in which a GPU's schedule stores into a tensor.
 *
 * @param printed what the kernel's glue has if it takes that way
 */
record TensorStore(
        String printed, ImageFilter filter, PixelType input, Layout layout, Tensor.Type type, Tensor.Order order) {
    private static final ImageFilter FLOATS = ConvertTo32fFilter.of(1 / 7.0, -3);
    private static final ImageFilter SMALL = DilateFilter.of(Mask.square(3));
    private static final ImageFilter LARGE = BoxFilter.of(Mask.square(13));

    static final List<TensorStore> ALL = List.of(
            new TensorStore("TileShape<Out, 12,", FLOATS, U8, C3, FLOAT32, NCHW),
            new TensorStore("_tiles(", FLOATS, U8, C3, FLOAT16, NHWC),
            new TensorStore("_tiles(", SMALL.then(FLOATS), U8, AC4, FLOAT16, NCHW),
            new TensorStore("_tiles(", SMALL, U8, C3, UINT8, NCHW),
            new TensorStore("_tiles(", SMALL, F32, C1, FLOAT16, NCHW),
            new TensorStore("_walks(", SMALL.then(SMALL), F32, C3, FLOAT32, NCHW),
            new TensorStore("_runs(", LARGE.then(FLOATS), U8, C3, FLOAT16, NCHW),
            new TensorStore("_runs(", LARGE, U8, AC4, UINT8, NCHW),
            new TensorStore(
                    "_blocks(", BilateralFilter.of(Mask.square(11), 3, 30).then(FLOATS), U8, C3, FLOAT16, NCHW),
            new TensorStore("_pixels(", ShearFilter.of(), F32, AC4, FLOAT32, NCHW),
            new TensorStore("_pixels(", ShearFilter.of(), F32, C4, FLOAT16, NHWC),
            new TensorStore("_pixels(", ShearFilter.of(), U8, C3, UINT8, NHWC));

    Image image(Size size, int margin, Device device) {
        return RandomChain.region(input, layout, size.width(), size.height(), margin, device);
    }

    Tensor tensor(int count, Size size, Device device) {
        return Tensor.allocate(type, order, count, layout.channels(), size, device);
    }
}
