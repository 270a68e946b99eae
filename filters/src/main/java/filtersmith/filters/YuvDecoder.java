package filtersmith.filters;

import static filtersmith.filters.internal.FixedPoint.HALF;
import static filtersmith.filters.internal.FixedPoint.fixed;
import static java.util.Objects.requireNonNull;

import filtersmith.GeneratedFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.filters.internal.InterleavedYuvToRgbFilter;
import filtersmith.filters.internal.PlanarYuvToRgbFilter;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One direction and channel order of a {@link YuvConversion}: from frames. */
final class YuvDecoder {
    private final YuvMatrix matrix;
    private final YuvRange range;
    private final boolean blueFirst;
    /** Made on first use, because a video asks for the same one at every frame. */
    private final Map<Map.Entry<Format, Layout>, ImageFilter> filters = new ConcurrentHashMap<>();

    YuvDecoder(YuvMatrix matrix, YuvRange range, boolean blueFirst) {
        this.matrix = matrix;
        this.range = range;
        this.blueFirst = blueFirst;
    }

    Image run(Yuv420Image frame, Layout layout) {
        return filter(requireNonNull(frame, "frame").format(), layout).run(frame.planes());
    }

    <T extends Image> T run(Yuv420Image frame, T destination) {
        YuvEncoder.checkMatch(frame, requireNonNull(destination, "destination"));
        filter(frame.format(), destination.layout()).run(frame.planes(), destination);
        return destination;
    }

    ImageFilter filter(Format format, Layout layout) {
        if (requireNonNull(layout, "layout") == Layout.C1) {
            throw new IllegalArgumentException(
                    "Colour needs the layout C3, C4 or AC4, not C1. For a gray picture, take the frame's luma().");
        }
        return filters.computeIfAbsent(
                Map.entry(requireNonNull(format, "format"), layout),
                key -> create(format).only(layout));
    }

    private GeneratedFilter create(Format format) {
        int gain = fixed(1 / range.lumaScale);
        int bias = HALF - range.black * gain;
        double blue = matrix.bluePerU / range.chromaScale;
        double red = matrix.redPerV / range.chromaScale;
        int blueU = fixed(blue);
        int greenU = fixed(-blue * matrix.blueShare / matrix.greenShare);
        int greenV = fixed(-red * matrix.redShare / matrix.greenShare);
        int redV = fixed(red);
        return switch (format) {
            case I420 -> PlanarYuvToRgbFilter.of(gain, bias, blueU, greenU, greenV, redV, blueFirst);
            case YV12 -> PlanarYuvToRgbFilter.of(gain, bias, redV, greenV, greenU, blueU, !blueFirst);
            case NV12 -> InterleavedYuvToRgbFilter.of(gain, bias, blueU, greenU, greenV, redV, blueFirst);
            case NV21 -> InterleavedYuvToRgbFilter.of(gain, bias, redV, greenV, greenU, blueU, !blueFirst);
        };
    }
}
