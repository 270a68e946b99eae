package filtersmith.benchmarks.cpu;

import filtersmith.Layout;
import filtersmith.PixelType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * One filter on one variant.
 *
 * @param weights of a convolution, row by row; their sum is its divisor
 */
record Workload(
        String filter, Kind kind, int maskWidth, int maskHeight, List<Integer> weights, PixelType type, Layout layout) {
    static final int WIDTH = 1920;
    static final int HEIGHT = 1080;

    enum Kind {
        CONVOLUTION,
        /** A convolution that peers have a faster, separable form for. */
        BINOMIAL,
        BOX,
        DILATE,
        /** A user's own kernel, with an amount of 1. */
        SHARPEN,
        /** BT.601, limited range. */
        I420_TO_BGR,
        /** BT.709, limited range, which is the one conversion of 4:2:0 to colour that BoofCV has. */
        NV21_TO_RGB
    }

    static List<Workload> all() {
        List<Workload> all = new ArrayList<>();
        all.addAll(on(PixelType.U8, Layout.C1));
        // With the smaller masks, these two show how the time grows with the size.
        all.add(all.get(0).square("box", Kind.BOX, 255));
        all.add(all.get(0).square("dilate", Kind.DILATE, 255));
        all.addAll(on(PixelType.U8, Layout.C3));
        all.addAll(on(PixelType.U8, Layout.C4));
        all.addAll(on(PixelType.U16, Layout.C1));
        all.addAll(on(PixelType.F32, Layout.C1));
        all.add(new Workload("yuv420>bgr", Kind.I420_TO_BGR, 1, 1, List.of(), PixelType.U8, Layout.C3));
        all.add(new Workload("nv21>rgb", Kind.NV21_TO_RGB, 1, 1, List.of(), PixelType.U8, Layout.C3));
        return all;
    }

    private static List<Workload> on(PixelType type, Layout layout) {
        Workload base = new Workload("sharpen", Kind.SHARPEN, 3, 3, List.of(), type, layout);
        Random random = new Random(5);
        IntBinaryOperator uneven = (x, y) -> 1 + (x + y) % 3;
        return List.of(
                base.weighted("row 7", Kind.CONVOLUTION, 7, 1, (x, y) -> binomial(6, x)),
                base.weighted("column 7", Kind.CONVOLUTION, 1, 7, (x, y) -> binomial(6, y)),
                base.weighted("filter 3x3", Kind.BINOMIAL, 3, 3, (x, y) -> binomial(2, x) * binomial(2, y)),
                base.weighted("filter 5x5", Kind.BINOMIAL, 5, 5, (x, y) -> binomial(4, x) * binomial(4, y)),
                base.weighted("dense 5x5", Kind.CONVOLUTION, 5, 5, (x, y) -> random.nextInt(1, 17)),
                base.square("box", Kind.BOX, 5),
                base.square("dilate", Kind.DILATE, 3),
                base.square("dilate", Kind.DILATE, 7),
                base.weighted("row 31", Kind.CONVOLUTION, 31, 1, uneven),
                base.weighted("column 31", Kind.CONVOLUTION, 1, 31, uneven),
                base.weighted("filter 9x9", Kind.CONVOLUTION, 9, 9, uneven),
                base.square("box", Kind.BOX, 31),
                base.square("dilate", Kind.DILATE, 31),
                base);
    }

    private Workload weighted(String name, Kind how, int width, int height, IntBinaryOperator weight) {
        List<Integer> cells = IntStream.range(0, width * height)
                .mapToObj(cell -> weight.applyAsInt(cell % width, cell / width))
                .toList();
        return new Workload(name, how, width, height, cells, type, layout);
    }

    private Workload square(String name, Kind how, int size) {
        return new Workload(name + " " + size + "x" + size, how, size, size, List.of(), type, layout);
    }

    private static int binomial(int n, int k) {
        return k == 0 ? 1 : binomial(n - 1, k - 1) * n / k;
    }

    boolean isYuv() {
        return kind == Kind.I420_TO_BGR || kind == Kind.NV21_TO_RGB;
    }

    String variant() {
        return isYuv() ? type.label() : type.label() + "_" + layout;
    }

    int[] intWeights() {
        return weights.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Returns random samples, row by row: pixels, or a 4:2:0 frame with luma in its legal range. */
    int[] samples() {
        Random random = new Random(1);
        if (isYuv()) {
            return random.ints(WIDTH * HEIGHT * 3 / 2, 16, 236).toArray();
        }
        return random.ints((long) WIDTH * HEIGHT * layout.channels(), 0, type == PixelType.U16 ? 65_536 : 256)
                .toArray();
    }

    @Override
    public String toString() {
        return filter + "," + variant();
    }
}
