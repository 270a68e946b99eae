package filtersmith.benchmarks.kernels;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.filters.AffineWarpFilter;
import filtersmith.filters.CropFilter;
import filtersmith.filters.FlipFilter;
import filtersmith.filters.PerspectiveWarpFilter;
import filtersmith.filters.RemapFilter;
import filtersmith.filters.RotateFilter;
import filtersmith.filters.Transform;
import filtersmith.filters.TransposeFilter;
import filtersmith.filters.WarpMethod;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;

/** A built-in that moves the picture, on noise of one variant and size. */
public record GeometryCase(Kind kind, WarpMethod method, PixelType type, Layout layout, Size size) {
    public enum Kind {
        /** By 10 degrees, into the same size. */
        ROTATE,
        PERSPECTIVE,
        /** With the maps of the perspective. */
        REMAP,
        CROP,
        FLIP,
        TRANSPOSE;

        public boolean isWarp() {
            return compareTo(REMAP) <= 0;
        }
    }

    /** An odd number, so that no row of a crop is aligned. */
    public static final int MARGIN = 33;

    public static List<GeometryCase> all(Size size) {
        List<GeometryCase> all = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            WarpMethod method = kind.isWarp() ? WarpMethod.LINEAR : WarpMethod.NEAREST;
            all.add(new GeometryCase(kind, method, U8, C3, size));
            all.add(new GeometryCase(kind, method, U8, C1, size));
            all.add(new GeometryCase(kind, method, F32, C1, size));
        }
        all.add(new GeometryCase(Kind.ROTATE, WarpMethod.LINEAR, U8, C4, size));
        all.add(new GeometryCase(Kind.ROTATE, WarpMethod.LINEAR, U16, C1, size));
        all.add(new GeometryCase(Kind.ROTATE, WarpMethod.NEAREST, U8, C3, size));
        all.add(new GeometryCase(Kind.ROTATE, WarpMethod.CUBIC, U8, C3, size));
        return all;
    }

    /** Returns where a warp takes the source's points. */
    public Transform transform() {
        if (kind == Kind.ROTATE) {
            return RotateFilter.of(10).keepingSize().transform(size);
        }
        double w = size.width() - 1;
        double h = size.height() - 1;
        return Transform.perspectiveOfPoints(
                new double[] {0.1 * w, 0.05 * h, 0.92 * w, 0.1 * h, 0.98 * w, 0.97 * h, 0.03 * w, 0.9 * h},
                new double[] {0, 0, w, 0, w, h, 0, h});
    }

    public ImageFilter filter() {
        return switch (kind) {
            case ROTATE -> AffineWarpFilter.of(transform(), method);
            case PERSPECTIVE -> PerspectiveWarpFilter.of(transform(), method);
            case REMAP -> RemapFilter.of(method);
            case CROP -> CropFilter.of(MARGIN, MARGIN, new Size(size.width() - 2 * MARGIN, size.height() - 2 * MARGIN));
            case FLIP -> FlipFilter.leftRight();
            case TRANSPOSE -> TransposeFilter.of();
        };
    }

    /** Returns new images: the picture, and the maps of a remap. */
    public List<Image> inputs(Device device) {
        Image picture = new InputImage(Motif.NOISE, type, layout).create(size.width(), size.height(), device);
        Transform back = transform().inverse();
        return kind == Kind.REMAP ? List.of(picture, map(back::x, device), map(back::y, device)) : List.of(picture);
    }

    private Image map(DoubleBinaryOperator place, Device device) {
        ByteBuffer places = ByteBuffer.allocate(Float.BYTES * size.width() * size.height());
        for (int y = 0; y < size.height(); y++) {
            for (int x = 0; x < size.width(); x++) {
                places.putFloat((float) place.applyAsDouble(x, y));
            }
        }
        Image map = Image.allocate(F32, C1, size.width(), size.height(), device);
        map.copyFrom(places.flip());
        return map;
    }

    public String name() {
        return (kind + (kind.isWarp() ? " " + method : "")).toLowerCase(Locale.ROOT);
    }

    public String variant() {
        return type.label() + "_" + layout;
    }

    @Override
    public String toString() {
        return name() + " " + variant();
    }
}
