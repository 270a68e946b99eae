package filtersmith.benchmarks.opencv;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.benchmarks.opencv.Peer.check;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image32fC1;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.filters.AffineWarpFilter;
import filtersmith.filters.FlipFilter;
import filtersmith.filters.PadFilter;
import filtersmith.filters.PerspectiveWarpFilter;
import filtersmith.filters.RemapFilter;
import filtersmith.filters.RotateFilter;
import filtersmith.filters.Transform;
import filtersmith.filters.TransposeFilter;
import filtersmith.filters.WarpMethod;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfFloat;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.opencv.imgproc.Imgproc;

/** Holds the warps of docs/agreement.md to account. */
final class OpenCvWarpTest {
    private static final List<Size> SIZES = List.of(new Size(67, 41), new Size(1, 1), new Size(2, 300));
    private static final Map<Border, Integer> BORDERS = Map.of(
            Border.EMPTY, Core.BORDER_CONSTANT,
            Border.REPLICATE, Core.BORDER_REPLICATE,
            Border.REFLECT, Core.BORDER_REFLECT,
            Border.MIRROR, Core.BORDER_REFLECT_101,
            Border.WRAP, Core.BORDER_WRAP);

    @BeforeAll
    static void load() {
        Peer.loadOrSkip();
    }

    private static int flag(WarpMethod method) {
        return switch (method) {
            case NEAREST -> Imgproc.INTER_NEAREST;
            case LINEAR -> Imgproc.INTER_LINEAR;
            case CUBIC -> Imgproc.INTER_CUBIC;
        };
    }

    private static Mat matrix(Transform transform) {
        Mat matrix = new Mat(3, 3, CvType.CV_64F);
        matrix.put(0, 0, transform.matrix());
        return matrix;
    }

    private static double range(PixelType type) {
        return type.bytes() == 2 ? 65_536 : 256;
    }

    /** OpenCV rounds places to 1/32 of a pixel, and these lie on that grid. */
    @ParameterizedTest
    @EnumSource
    void onOpenCvsGridOnlyRoundingDiffers(PixelType type) {
        Transform transform = Transform.affine(0.9375, 0.25, -3.03125, -0.3125, 1.125, 0.15625)
                .inverse();
        for (WarpMethod method : WarpMethod.values()) {
            double tolerance = method == WarpMethod.NEAREST ? 0 : type.isInteger() ? 1 : 2e-4;
            BORDERS.forEach((border, mode) -> SIZES.forEach(size -> check(
                    AffineWarpFilter.of(transform, new Size(23, 19), method).withBorder(border),
                    type,
                    C3,
                    size,
                    tolerance,
                    (in, out) -> Imgproc.warpAffine(
                            in,
                            out,
                            matrix(transform).rowRange(0, 2),
                            new org.opencv.core.Size(23, 19),
                            flag(method),
                            mode))));
        }
    }

    /** Half a step of that grid, along each axis, on the steepest slope that the method can have. */
    @ParameterizedTest
    @EnumSource(names = {"U8", "U16", "F32"})
    void elsewhereOpenCvsRoundedPlacesDo(PixelType type) {
        for (WarpMethod method : List.of(WarpMethod.LINEAR, WarpMethod.CUBIC)) {
            double tolerance = range(type) / (method == WarpMethod.LINEAR ? 30 : 20);
            for (Size size : SIZES) {
                Point centre = new Point((size.width() - 1) / 2.0, (size.height() - 1) / 2.0);
                check(
                        RotateFilter.of(10, method).keepingSize(),
                        type,
                        C4,
                        size,
                        tolerance,
                        (in, out) -> Imgproc.warpAffine(
                                in, out, Imgproc.getRotationMatrix2D(centre, 10, 1), in.size(), flag(method)));
                Transform keystone = Transform.of(1.1, 0.1, -0.3, 0.05, 0.9, 0.2, 0.002, -0.001, 1);
                check(
                        PerspectiveWarpFilter.of(keystone, method),
                        type,
                        C1,
                        size,
                        tolerance,
                        (in, out) -> Imgproc.warpPerspective(in, out, matrix(keystone), in.size(), flag(method)));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void remap(WarpMethod method) {
        List<float[]> maps = Stream.of(1, 2)
                .map(seed -> {
                    Random random = new Random(seed);
                    FloatBuffer places = FloatBuffer.allocate(20 * 10);
                    random.ints(places.capacity(), -50, 800).forEach(place -> places.put((2 * place + 1) / 32f));
                    return places.array();
                })
                .toList();
        List<Mat> mats =
                maps.stream().map(map -> new MatOfFloat(map).reshape(1, 10)).toList();
        try (Device device = Device.cpu(1)) {
            Image columns = Image32fC1.from(maps.get(0), 20, 10, device);
            Image rows = Image32fC1.from(maps.get(1), 20, 10, device);
            check(
                    Graph.of((Image in) -> RemapFilter.of(method).run(List.of(in, columns, rows))),
                    U8,
                    C3,
                    1,
                    (in, out) -> Imgproc.remap(in, out, mats.get(0), mats.get(1), flag(method)));
        }
    }

    @Test
    void exactMoves() {
        check(FlipFilter.leftRight(), U8, C3, 0, (in, out) -> Core.flip(in, out, 1));
        check(TransposeFilter.of(), F32, C1, 0, Core::transpose);
        check(RotateFilter.of(90), U16, C4, 0, (in, out) -> Core.rotate(in, out, Core.ROTATE_90_COUNTERCLOCKWISE));
        BORDERS.forEach((border, mode) -> check(
                PadFilter.of(1, 2, 90, 4).withBorder(border),
                S16,
                C3,
                0,
                (in, out) -> Core.copyMakeBorder(in, out, 2, 4, 1, 90, mode)));
    }

    @Test
    void pointsGiveOpenCvsMatrix() {
        double[] from = {112, 80, 1490, 135, 1530, 2010, 60, 1975};
        double[] to = {0, 0, 1239, 0, 1239, 1753, 0, 1753};
        double[] theirs = new double[9];
        Imgproc.getPerspectiveTransform(points(from), points(to)).get(0, 0, theirs);
        double[] ours = Transform.perspectiveOfPoints(from, to).matrix();
        assertThat(Arrays.stream(ours).map(term -> term / ours[8]).toArray())
                .usingTolerance(1e-8)
                .containsExactly(theirs)
                .inOrder();
    }

    private static Mat points(double[] all) {
        return new MatOfPoint2f(IntStream.range(0, all.length / 2)
                .mapToObj(i -> new Point(all[2 * i], all[2 * i + 1]))
                .toArray(Point[]::new));
    }
}
