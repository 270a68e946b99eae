package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Image;
import filtersmith.Image8uAC4;
import filtersmith.Image8uC3;
import filtersmith.Image8uC4;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import org.jspecify.annotations.Nullable;

/**
 * Converts 4:2:0 frames to RGB or BGR and back, with a named matrix and range.
 *
 * <pre>{@code
 * YuvConversion hd = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED);
 * try (Image8uC3 bgr = hd.toBgr(frame)) { ... }
 * }</pre>
 *
 * <p>Pixel (x, y) takes the chroma sample (x / 2, y / 2), and on the way back a chroma sample is the mean of its pixels.
 * Results round to nearest, and are the same on every device. A conversion is immutable; keep it for all the frames of
 * a video. Methods that take a destination return it, and the others return an image that the caller closes.
 */
public final class YuvConversion {
    private final YuvMatrix matrix;
    private final YuvRange range;
    private final YuvDecoder toRgb;
    private final YuvDecoder toBgr;
    private final YuvEncoder fromRgb;
    private final YuvEncoder fromBgr;

    private YuvConversion(YuvMatrix matrix, YuvRange range) {
        this.matrix = matrix;
        this.range = range;
        toRgb = new YuvDecoder(matrix, range, false);
        toBgr = new YuvDecoder(matrix, range, true);
        fromRgb = new YuvEncoder(matrix, range, false);
        fromBgr = new YuvEncoder(matrix, range, true);
    }

    /** Returns the conversion. Most HD video is BT709 and LIMITED, and most older video BT601 and LIMITED. */
    public static YuvConversion of(YuvMatrix matrix, YuvRange range) {
        return new YuvConversion(requireNonNull(matrix, "matrix"), requireNonNull(range, "range"));
    }

    /** Returns the colour matrix. */
    public YuvMatrix matrix() {
        return matrix;
    }

    /** Returns the range of the frames. RGB is always in full range. */
    public YuvRange range() {
        return range;
    }

    /** Converts to R, G, B. */
    public Image8uC3 toRgb(Yuv420Image frame) {
        return (Image8uC3) toRgb.run(frame, Layout.C3);
    }

    /** Converts to R, G, B in an image of the frame's size. */
    public Image8uC3 toRgb(Yuv420Image frame, Image8uC3 destination) {
        return toRgb.run(frame, destination);
    }

    /** Converts to B, G, R. */
    public Image8uC3 toBgr(Yuv420Image frame) {
        return (Image8uC3) toBgr.run(frame, Layout.C3);
    }

    /** Converts to B, G, R in an image of the frame's size. */
    public Image8uC3 toBgr(Yuv420Image frame, Image8uC3 destination) {
        return toBgr.run(frame, destination);
    }

    /** Converts to R, G, B and an alpha of 255. */
    public Image8uC4 toRgba(Yuv420Image frame) {
        return (Image8uC4) toRgb.run(frame, Layout.C4);
    }

    /** Converts to R, G, B and an alpha of 255 in an image of the frame's size. */
    public Image8uC4 toRgba(Yuv420Image frame, Image8uC4 destination) {
        return toRgb.run(frame, destination);
    }

    /** Converts to R, G, B in an image of the frame's size, which keeps its alpha. */
    public Image8uAC4 toRgba(Yuv420Image frame, Image8uAC4 destination) {
        return toRgb.run(frame, destination);
    }

    /** Converts to B, G, R and an alpha of 255. */
    public Image8uC4 toBgra(Yuv420Image frame) {
        return (Image8uC4) toBgr.run(frame, Layout.C4);
    }

    /** Converts to B, G, R and an alpha of 255 in an image of the frame's size. */
    public Image8uC4 toBgra(Yuv420Image frame, Image8uC4 destination) {
        return toBgr.run(frame, destination);
    }

    /** Converts to B, G, R in an image of the frame's size, which keeps its alpha. */
    public Image8uAC4 toBgra(Yuv420Image frame, Image8uAC4 destination) {
        return toBgr.run(frame, destination);
    }

    /** Converts R, G, B into a frame of the same size. */
    public Yuv420Image fromRgb(Image8uC3 source, Yuv420Image destination) {
        return fromRgb.run(source, destination);
    }

    /** Converts B, G, R into a frame of the same size. */
    public Yuv420Image fromBgr(Image8uC3 source, Yuv420Image destination) {
        return fromBgr.run(source, destination);
    }

    /** Converts R, G, B into a frame of the same size, ignoring alpha. */
    public Yuv420Image fromRgba(Image8uC4 source, Yuv420Image destination) {
        return fromRgb.run(source, destination);
    }

    /** Converts R, G, B into a frame of the same size, ignoring alpha. */
    public Yuv420Image fromRgba(Image8uAC4 source, Yuv420Image destination) {
        return fromRgb.run(source, destination);
    }

    /** Converts B, G, R into a frame of the same size, ignoring alpha. */
    public Yuv420Image fromBgra(Image8uC4 source, Yuv420Image destination) {
        return fromBgr.run(source, destination);
    }

    /** Converts B, G, R into a frame of the same size, ignoring alpha. */
    public Yuv420Image fromBgra(Image8uAC4 source, Yuv420Image destination) {
        return fromBgr.run(source, destination);
    }

    /**
     * Returns the conversion to R, G, B as a filter over {@link Yuv420Image#planes()}. Its output is an 8u {@link Image}.
     *
     * @param layout of the output: C3, C4 or AC4
     */
    public ImageFilter toRgbFilter(Format format, Layout layout) {
        return toRgb.filter(format, layout);
    }

    /** Returns the conversion to B, G, R as {@link #toRgbFilter} does. */
    public ImageFilter toBgrFilter(Format format, Layout layout) {
        return toBgr.filter(format, layout);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof YuvConversion that && matrix == that.matrix && range == that.range;
    }

    @Override
    public int hashCode() {
        return 31 * matrix.hashCode() + range.hashCode();
    }

    @Override
    public String toString() {
        return matrix + " in " + range + " range";
    }
}
