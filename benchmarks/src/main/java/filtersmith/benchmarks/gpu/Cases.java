package filtersmith.benchmarks.gpu;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.benchmarks.SharpenFilter;
import filtersmith.benchmarks.gpu.NppForm.Pair;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.Derivative;
import filtersmith.filters.DerivativeTo16sFilter;
import filtersmith.filters.DerivativeTo32fFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.DoubleConvolutionFilter;
import filtersmith.filters.FloatConvolutionFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MedianFilter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;

/** What is timed. */
final class Cases {
    static final List<Variant> COMMON = List.of(
            new Variant(U8, C1), new Variant(U8, C3), new Variant(U8, C4), new Variant(U16, C1), new Variant(F32, C1));
    static final List<Variant> RARER = List.of(new Variant(S16, C1), new Variant(F64, C1), new Variant(U8, AC4));

    private static final int NPP_MASK_3X3 = 200;
    private static final int NPP_MASK_15X15 = 800;

    private Cases() {}

    static List<Case> on(List<Variant> variants, Function<Variant, List<Case>> cases) {
        return variants.stream().flatMap(cases.andThen(List::stream)).toList();
    }

    /** Returns the filters with masks of up to 7x7. */
    static List<Case> small(Variant variant) {
        Random random = new Random(5);
        return List.of(
                convolution("row 7", variant, 7, 1, (x, y) -> binomial(6, x)),
                convolution("column 7", variant, 1, 7, (x, y) -> binomial(6, y)),
                convolution("filter 3x3", variant, 3, 3, (x, y) -> binomial(2, x) * binomial(2, y)),
                convolution("filter 5x5", variant, 5, 5, (x, y) -> binomial(4, x) * binomial(4, y)),
                convolution("dense 5x5", variant, 5, 5, (x, y) -> random.nextInt(1, 17)),
                box(variant, 5),
                dilate("dilate 3x3", variant, Mask.square(3)),
                dilate("dilate 7x7", variant, Mask.square(7)));
    }

    static List<Case> large(Variant variant) {
        IntBinaryOperator uneven = (x, y) -> 1 + (x + y) % 3;
        return List.of(
                convolution("row 31", variant, 31, 1, uneven),
                convolution("column 31", variant, 1, 31, uneven),
                convolution("filter 9x9", variant, 9, 9, uneven),
                box(variant, 31),
                dilate("dilate 31x31", variant, Mask.square(31)));
    }

    static List<Case> further(Variant variant) {
        Case dilate = dilate("dilate 101x101", variant, Mask.square(101));
        Case box = box(variant, 101);
        return List.of(
                new Case("user 3x3", variant, SharpenFilter.of(0.5f), List.of()),
                // NPP's direct forms would take a third of a second a call.
                new Case(box.name(), variant, box.filter(), box.npp().subList(2, 3)),
                new Case(dilate.name(), variant, dilate.filter(), List.of()),
                dilate("dilate disk 15", variant, Mask.disk(15)),
                median(variant, 3),
                median(variant, 5),
                gaussian(variant, 3, NPP_MASK_3X3),
                gaussian(variant, 5, NPP_MASK_3X3 + 1),
                gaussian(variant, 15, NPP_MASK_15X15),
                new Case("gaussian 31x31", variant, GaussianFilter.of(5), List.of()));
    }

    static List<Case> sobel() {
        Variant floats = new Variant(F32, C1);
        return List.of(
                new Case(
                        "sobel 3x3",
                        new Variant(U8, C1),
                        new Variant(S16, C1),
                        DerivativeTo16sFilter.of(Derivative.sobelY()),
                        NppForm.both("FilterSobelHoriz", "8u16s_C1", List.of(NPP_MASK_3X3))),
                new Case(
                        "sobel 3x3",
                        floats,
                        DerivativeTo32fFilter.of(Derivative.sobelY()),
                        NppForm.both("FilterSobelHoriz", "32f_C1", List.of())));
    }

    private static Case gaussian(Variant variant, int size, int nppMaskSize) {
        return new Case(
                "gaussian " + size + "x" + size,
                variant,
                GaussianFilter.ofSize(size, size / 5.0 + 0.4),
                NppForm.both("FilterGauss", variant.toString(), List.of(nppMaskSize)));
    }

    static List<Case> ofIntegers(Variant variant) {
        return variant.isInteger()
                ? List.of(new Case("user 5x5", variant, Binomial5x5Filter.of(), List.of()))
                : List.of();
    }

    private static int binomial(int n, int k) {
        return k == 0 ? 1 : binomial(n - 1, k - 1) * n / k;
    }

    /** Integer pixels get integer weights and their sum as the divisor; floating pixels get the quotients. */
    static Case convolution(String name, Variant variant, int width, int height, IntBinaryOperator weight) {
        int[] weights = new int[width * height];
        Arrays.setAll(weights, cell -> weight.applyAsInt(cell % width, cell / width));
        int divisor = Arrays.stream(weights).sum();
        Mask mask = Mask.rectangle(width, height);
        ByteBuffer bytes = ByteBuffer.allocate(weights.length * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        ImageFilter filter;
        if (variant.isInteger()) {
            bytes.asIntBuffer().put(weights);
            filter = ConvolutionFilter.of(mask, weights, divisor);
        } else if (variant.type() == F32) {
            float[] floats = new float[weights.length];
            for (int i = 0; i < floats.length; i++) {
                floats[i] = (float) weights[i] / divisor;
            }
            bytes.asFloatBuffer().put(floats);
            filter = FloatConvolutionFilter.of(mask, floats);
        } else {
            double[] doubles = Arrays.stream(weights)
                    .mapToDouble(w -> (double) w / divisor)
                    .toArray();
            bytes.asDoubleBuffer().put(doubles);
            filter = DoubleConvolutionFilter.of(mask, doubles);
        }
        List<Object> arguments = new ArrayList<>(List.of((Object) bytes.array()));
        boolean line = width == 1 || height == 1;
        arguments.addAll(line ? List.of(weights.length, weights.length / 2) : sizeAndAnchor(mask));
        arguments.addAll(variant.isInteger() ? List.of(divisor) : List.of());
        String family = height == 1 ? "FilterRow" : width == 1 ? "FilterColumn" : "Filter";
        return new Case(name, variant, filter, NppForm.both(family, variant.toString(), arguments));
    }

    static Case box(Variant variant, int size) {
        Mask mask = Mask.square(size);
        List<NppForm> forms = new ArrayList<>(NppForm.both("FilterBox", variant.toString(), sizeAndAnchor(mask)));
        List<Object> arguments = new ArrayList<>(sizeAndAnchor(mask));
        arguments.addAll(List.of(NppForm.REPLICATE, NppForm.SCRATCH));
        forms.add(new NppForm("nppiFilterBoxBorderAdvanced_" + variant + "R", true, arguments));
        return new Case("box " + size + "x" + size, variant, BoxFilter.of(mask), forms);
    }

    static Case dilate(String name, Variant variant, Mask mask) {
        byte[] cells = new byte[mask.width() * mask.height()];
        for (int cell = 0; cell < cells.length; cell++) {
            boolean on = mask.isOn(cell % mask.width() - mask.anchorX(), cell / mask.width() - mask.anchorY());
            cells[cell] = (byte) (on ? 1 : 0);
        }
        List<Object> arguments = new ArrayList<>(List.of((Object) cells));
        arguments.addAll(sizeAndAnchor(mask));
        List<NppForm> forms = mask.equals(Mask.square(3))
                ? NppForm.both("Dilate3x3", variant.toString(), List.of())
                : NppForm.both("Dilate", variant.toString(), arguments);
        return new Case(name, variant, DilateFilter.of(mask), forms);
    }

    private static Case median(Variant variant, int size) {
        Mask mask = Mask.square(size);
        List<Object> arguments = new ArrayList<>(sizeAndAnchor(mask));
        arguments.add(NppForm.SCRATCH);
        return new Case(
                "median " + size + "x" + size,
                variant,
                MedianFilter.of(mask),
                NppForm.both("FilterMedian", variant.toString(), arguments));
    }

    private static List<Object> sizeAndAnchor(Mask mask) {
        return List.of(new Pair(mask.width(), mask.height()), new Pair(mask.anchorX(), mask.anchorY()));
    }
}
