package filtersmith.cli.internal.steps;

import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.Resampling;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.AffineWarpFilter;
import filtersmith.filters.CropFilter;
import filtersmith.filters.FlipFilter;
import filtersmith.filters.OverlayFilter;
import filtersmith.filters.PadFilter;
import filtersmith.filters.PasteFilter;
import filtersmith.filters.PerspectiveWarpFilter;
import filtersmith.filters.RemapFilter;
import filtersmith.filters.ResizeFilter;
import filtersmith.filters.RotateFilter;
import filtersmith.filters.Transform;
import filtersmith.filters.WarpMethod;
import filtersmith.io.Page;
import filtersmith.spi.Named;
import java.util.List;
import java.util.Optional;

/** The factories of the steps that move the picture, or lay one over another. */
final class GeometryFactories {
    enum FlipAxis {
        X,
        Y
    }

    private GeometryFactories() {}

    public static ImageFilter resize(
            @Named("size") Optional<Size> size,
            @Named("fit") Optional<Size> fit,
            @Named("method") @Default("linear") ResizeMethod method,
            @Named("antialias") @Default("true") boolean antialias) {
        if (size.isPresent() == fit.isPresent()) {
            throw Failure.usage("Give either size=WxH, which stretches, or fit=WxH, which keeps the proportions.");
        }
        Resampling how = size.map(exact -> Resampling.to(exact.width(), exact.height()))
                .orElseGet(() -> Resampling.fit(
                        fit.orElseThrow().width(), fit.orElseThrow().height()));
        return ResizeFilter.of(how.withMethod(method).withAntialiasing(antialias));
    }

    public static ImageFilter letterbox(
            @Named("size") Size size,
            @Named("method") @Default("linear") ResizeMethod method,
            @Named("fill") @Default("0") double[] fill) {
        return ResizeFilter.of(Resampling.letterbox(size.width(), size.height())
                .withMethod(method)
                .withFill(fill));
    }

    public static ImageFilter crop(
            @Named("x") @Default("0") int x, @Named("y") @Default("0") int y, @Named("size") Size size) {
        return CropFilter.of(x, y, size);
    }

    public static ImageFilter pad(@Named("margin") int margin) {
        return PadFilter.of(margin);
    }

    public static ImageFilter pad(
            @Named("left") @Default("0") int left,
            @Named("top") @Default("0") int top,
            @Named("right") @Default("0") int right,
            @Named("bottom") @Default("0") int bottom) {
        if (left == 0 && top == 0 && right == 0 && bottom == 0) {
            throw Failure.usage("It needs a margin, as in pad:margin=10 or pad:left=10,right=10.");
        }
        return PadFilter.of(left, top, right, bottom);
    }

    public static ImageFilter flip(@Named("axis") FlipAxis axis) {
        return axis == FlipAxis.X ? FlipFilter.leftRight() : FlipFilter.topBottom();
    }

    public static ImageFilter rotate(
            @Named("degrees") double degrees,
            @Named("method") @Default("linear") WarpMethod method,
            @Named("expand") @Default("true") boolean expand) {
        RotateFilter turn = RotateFilter.of(degrees, method);
        return expand ? turn : turn.keepingSize();
    }

    public static ImageFilter affine(
            @Named("matrix") double[] matrix,
            @Named("size") Optional<Size> size,
            @Named("method") @Default("linear") WarpMethod method) {
        if (matrix.length != 6) {
            throw Failure.usage("The matrix has 6 numbers, row by row, as in matrix=1/0/10/0/1/20.");
        }
        return warp(Transform.of(matrix), size, method);
    }

    public static ImageFilter affine(
            @Named("from") double[] from,
            @Named("to") double[] to,
            @Named("size") Optional<Size> size,
            @Named("method") @Default("linear") WarpMethod method) {
        return warp(Transform.affineOfPoints(from, to), size, method);
    }

    public static ImageFilter perspective(
            @Named("matrix") double[] matrix,
            @Named("size") Optional<Size> size,
            @Named("method") @Default("linear") WarpMethod method) {
        return warp(Transform.of(matrix), size, method);
    }

    public static ImageFilter perspective(
            @Named("from") double[] from,
            @Named("to") double[] to,
            @Named("size") Optional<Size> size,
            @Named("method") @Default("linear") WarpMethod method) {
        return warp(Transform.perspectiveOfPoints(from, to), size, method);
    }

    public static ImageFilter remap(@Named("method") @Default("linear") WarpMethod method) {
        return RemapFilter.of(method);
    }

    public static ByPixelType composite(
            @Named("x") @Default("0") int x,
            @Named("y") @Default("0") int y,
            @Named("opacity") @Default("1") double opacity) {
        return new Compositing(x, y, opacity);
    }

    private static ImageFilter warp(Transform transform, Optional<Size> size, WarpMethod method) {
        if (transform.isAffine()) {
            return size.isPresent()
                    ? AffineWarpFilter.of(transform, size.get(), method)
                    : AffineWarpFilter.of(transform, method);
        }
        return size.isPresent()
                ? PerspectiveWarpFilter.of(transform, size.get(), method)
                : PerspectiveWarpFilter.of(transform, method);
    }

    private record Compositing(int x, int y, double opacity) implements ByPixelType {
        @Override
        public ImageFilter filterFor(PixelType input) {
            return OverlayFilter.at(x, y, opacity);
        }

        /** Where nothing shows through, gray stays gray and any bands will do. */
        @Override
        public ByPixelType given(List<Page> pages) {
            return opacity == 1 && pages.stream().noneMatch(Page::hasAlpha) ? input -> PasteFilter.at(x, y) : this;
        }
    }
}
