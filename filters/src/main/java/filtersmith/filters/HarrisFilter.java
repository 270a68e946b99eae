package filtersmith.filters;

import static filtersmith.filters.TypeChanges.slope;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.Mask;
import filtersmith.filters.internal.HarrisResponseFilter;
import filtersmith.spi.Named;
import java.util.List;

/**
 * Harris's measure of corners, on the scale of OpenCV's {@code cornerHarris}: positive at corners, negative along edges,
 * and 0 where the picture is flat. The result is 32f, or 64f for 64f pixels. It takes every layout through {@code run}.
 */
public final class HarrisFilter extends FloatingGraph {
    private static final long serialVersionUID = 1;

    private HarrisFilter(int blockSize, int sobelSize, double k) {
        super(
                "Harris(blockSize=" + blockSize + ", sobelSize=" + sobelSize + ", k=" + k + ")",
                (Image in) -> response(in, blockSize, sobelSize, k));
    }

    private HarrisFilter(HarrisFilter original, Border border) {
        super(original, border);
    }

    /** Returns the filter with blocks and Sobel operators of 3x3, and a k of 0.04. */
    public static HarrisFilter of() {
        return of(3, 3, 0.04);
    }

    /**
     * Returns the filter.
     *
     * @param blockSize the side of the square over which the slopes' products are summed
     * @param sobelSize 3, 5 or 7
     * @param k how much an edge counts against a corner; usually 0.04 to 0.06
     */
    public static HarrisFilter of(
            @Named("blockSize") int blockSize, @Named("sobelSize") int sobelSize, @Named("k") double k) {
        Checks.positive("blockSize", blockSize);
        Derivative.checkSize(sobelSize);
        return new HarrisFilter(blockSize, sobelSize, Checks.finite("k", k));
    }

    private static Image response(Image in, int blockSize, int sobelSize, double k) {
        Image dx = slope(in, Derivative.sobel(1, 0, sobelSize));
        Image dy = slope(in, Derivative.sobel(0, 1, sobelSize));
        double scale = 1.0 / (1 << (sobelSize - 1)) / blockSize / in.type().opaque();
        Mask block = Mask.square(blockSize);
        return HarrisResponseFilter.of(block, block, scale * scale, k).run(List.of(dx, dy));
    }

    @Override
    public HarrisFilter withBorder(Border border) {
        return new HarrisFilter(this, border);
    }
}
