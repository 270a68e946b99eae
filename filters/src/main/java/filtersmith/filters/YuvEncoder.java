package filtersmith.filters;

import static filtersmith.filters.internal.FixedPoint.HALF;
import static filtersmith.filters.internal.FixedPoint.fixed;
import static java.util.Objects.requireNonNull;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Yuv420Image;
import filtersmith.filters.internal.ChromaWriter;
import filtersmith.filters.internal.ChromaWriter.Weights;
import filtersmith.filters.internal.RgbToLumaFilter;
import java.util.List;

/** One direction and channel order of a {@link YuvConversion}: into frames. */
final class YuvEncoder {
    private final ImageFilter luma;
    private final ChromaWriter u;
    private final ChromaWriter v;
    private final ChromaWriter uv;
    private final ChromaWriter vu;

    YuvEncoder(YuvMatrix matrix, YuvRange range, boolean blueFirst) {
        Weights y = weights(matrix.redShare, matrix.greenShare, matrix.blueShare, range.lumaScale, blueFirst);
        double uScale = range.chromaScale / matrix.bluePerU;
        double vScale = range.chromaScale / matrix.redPerV;
        Weights ofU = weights(-matrix.redShare, -matrix.greenShare, 1 - matrix.blueShare, uScale, blueFirst);
        Weights ofV = weights(1 - matrix.redShare, -matrix.greenShare, -matrix.blueShare, vScale, blueFirst);
        luma = RgbToLumaFilter.of(y.first(), y.second(), y.third(), fixed(range.black) + HALF);
        u = ChromaWriter.planar(ofU);
        v = ChromaWriter.planar(ofV);
        uv = ChromaWriter.interleaved(ofU, ofV);
        vu = ChromaWriter.interleaved(ofV, ofU);
    }

    private static Weights weights(double red, double green, double blue, double scale, boolean blueFirst) {
        return new Weights(
                fixed(scale * (blueFirst ? blue : red)), fixed(scale * green), fixed(scale * (blueFirst ? red : blue)));
    }

    Yuv420Image run(Image source, Yuv420Image frame) {
        checkMatch(frame, requireNonNull(source, "source"));
        luma.run(List.of(source), frame.luma());
        List<ChromaWriter> writers = switch (frame.format()) {
            case I420 -> List.of(u, v);
            case YV12 -> List.of(v, u);
            case NV12 -> List.of(uv);
            case NV21 -> List.of(vu);
        };
        for (int i = 0; i < writers.size(); i++) {
            writers.get(i).write(source, frame.planes().get(i + 1));
        }
        return frame;
    }

    static void checkMatch(Yuv420Image frame, Image image) {
        requireNonNull(frame, "frame");
        if (frame.width() != image.width() || frame.height() != image.height() || frame.device() != image.device()) {
            throw new IllegalArgumentException("Cannot convert between a " + frame + " and a " + image
                    + ". Give them one size and one Device object; roi(x, y, width, height) selects part of an image.");
        }
    }
}
