package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.HandBuiltFilter.FREE;
import static filtersmith.HandBuiltFilter.MASKED;
import static filtersmith.HandBuiltFilter.define;
import static filtersmith.HandBuiltFilter.kernel;
import static filtersmith.HostImages.BORDERS;
import static filtersmith.HostImages.anyMask;
import static filtersmith.HostImages.assertCpuAgrees;
import static filtersmith.HostImages.noise;
import static filtersmith.Refusals.assertRefused;

import filtersmith.HostImages.Noise;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.spi.KernelMethod;
import filtersmith.spi.NumberKind;
import filtersmith.spi.RowLoop;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the kernels that the cpu back end runs on all channels at once against the reference, bit for bit. */
class CpuLaneTest {
    private final Random random = new Random(Long.getLong("filtersmith.test.seed", 4));
    private final AtomicInteger loopRuns = new AtomicInteger();

    @ParameterizedTest
    @EnumSource(names = {"U8", "U16", "S16"})
    void twoInputsAtAnyOffsetThroughAnyBorder(PixelType type) {
        for (Layout layout : Layout.values()) {
            for (int round = 0; round < 80; round++) {
                int width = round == 0 ? 4101 : 1 + random.nextInt(21);
                int height = 1 + random.nextInt(12);
                loopRuns.set(0);
                compare(type, layout, width, height);
                if (round > 0) {
                    assertThat(loopRuns.get()).isEqualTo(layout == Layout.AC4 ? 3 * height : height);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"U8", "U16", "S16"})
    void floatsThatAreNoSamplesAreRoundedAndSaturated(PixelType type) {
        float[] results = {
            Float.NaN,
            Float.intBitsToFloat(0x7FC0_1234),
            Float.intBitsToFloat(-1),
            Float.NEGATIVE_INFINITY,
            Float.POSITIVE_INFINITY,
            -0.5f,
            -1.5f,
            254.5f,
            -32768.5f,
            65535.5f
        };
        RowLoop loop = row -> {
            float[] in = row.tap(0, 0, 0, row.channel(), new float[row.count()]);
            for (int i = 0; i < row.count(); i++) {
                ((float[]) row.results(0))[i] = results[Math.floorMod((int) in[i], results.length)];
            }
        };
        KernelMethod method = (inputs, values, x, y, channel) ->
                results[Math.floorMod((int) ((FloatWindow) inputs[0]).at(0, 0), results.length)];
        ImageFilter filter = filter(NumberKind.FLOAT, List.of(Mask.square(1)), loop, method);
        assertCpuAgrees(type.toString(), on -> filter.run(noise(type, Layout.C3, 101, 3, on, 1, Noise.ROUGH)));
    }

    @Test
    void theKernelSeesNothingBeyondTheEndOfARow() {
        ImageFilter reciprocal = pointwise(0, sample -> 200 / sample);
        for (int width = 1; width <= 4; width++) {
            int visible = width;
            double[] samples = {0, 0, 0, 0, 0};
            Arrays.fill(samples, 0, visible, 5);
            assertCpuAgrees(
                    "width " + width,
                    on -> reciprocal.run(HostImages.of(PixelType.U8, Layout.C1, 5, 1, on, samples)
                            .roi(0, 0, visible, 1)));
        }
    }

    @Test
    void aFaultNamesItsPixel() {
        try (Device cpu = Device.cpu()) {
            Image image = HostImages.of(PixelType.U8, Layout.C1, 5, 1, cpu, 1, 1, 1, 0, 1);
            assertRefused(
                    KernelFaultException.class,
                    () -> pointwise(0, sample -> 200 / sample).run(image),
                    "(3, 0)");
            assertRefused(
                    KernelFaultException.class,
                    () -> pointwise(1, sample -> sample).run(image),
                    "(0, 0)");
        }
    }

    private void compare(PixelType type, Layout layout, int width, int height) {
        Mask mask = anyMask(1 + random.nextInt(7), 1 + random.nextInt(7), false, random);
        Border border = layout == Layout.C3 && random.nextInt(5) == 0
                ? Border.constant(-3, 200, 7)
                : BORDERS.get(random.nextInt(BORDERS.size()));
        ImageFilter filter = difference(mask, random.nextBoolean()).withBorder(border);
        int left = random.nextInt(4);
        int top = random.nextInt(4);
        long seed = random.nextLong();
        assertCpuAgrees(type + " " + layout + ", " + filter, device -> {
            Image first = noise(type, layout, left + width + 1, top + height + 1, device, seed, Noise.ROUGH);
            Image second = noise(type, layout, width, height, device, seed + 1, Noise.ROUGH);
            Image parent = noise(type, layout, width + 3, height + 1, device, seed + 2, Noise.ROUGH);
            filter.run(List.of(first.roi(left, top, width, height), second), parent.roi(1, 0, width, height));
            return parent;
        });
    }

    /** Mixes two lines of the first input, one of them read as doubles, with the second input and the row's number. */
    private ImageFilter difference(Mask mask, boolean inFloats) {
        int dx = random.nextInt(mask.width()) - mask.anchorX();
        int dy = random.nextInt(mask.height()) - mask.anchorY();
        RowLoop loop = row -> {
            loopRuns.incrementAndGet();
            int channel = row.channel();
            NumberKind kind = inFloats ? NumberKind.FLOAT : NumberKind.INT;
            Object a = row.tap(0, dx, dy, channel, RowArrays.create(kind, row.count()));
            Object b = row.tap(1, -mask.anchorX(), dy, channel, RowArrays.create(kind, row.count()));
            double[] widened = row.tap(0, dx, 0, channel, new double[row.count()]);
            for (int i = 0; i < row.count(); i++) {
                if (row.results(0) instanceof float[] floats) {
                    float c = (float) widened[i];
                    floats[i] = 1.5f * ((float[]) a)[i] - ((float[]) b)[i] + 0.5f * c + (float) row.y();
                } else {
                    int c = (int) widened[i];
                    ((int[]) row.results(0))[i] = ((int[]) a)[i] - ((int[]) b)[i] + c + row.y();
                }
            }
        };
        KernelMethod method = (inputs, values, x, y, channel) -> {
            if (inFloats) {
                FloatWindow first = (FloatWindow) inputs[0];
                float b = ((FloatWindow) inputs[1]).at(-mask.anchorX(), dy);
                return 1.5f * first.at(dx, dy) - b + 0.5f * first.at(dx, 0) + (float) y;
            }
            IntWindow first = (IntWindow) inputs[0];
            return first.at(dx, dy) - ((IntWindow) inputs[1]).at(-mask.anchorX(), dy) + first.at(dx, 0) + y;
        };
        return filter(inFloats ? NumberKind.FLOAT : NumberKind.INT, List.of(mask, mask), loop, method);
    }

    private static ImageFilter pointwise(int dx, IntUnaryOperator function) {
        RowLoop loop = row -> {
            int[] in = row.tap(0, dx, 0, row.channel(), new int[row.count()]);
            for (int i = 0; i < row.count(); i++) {
                ((int[]) row.results(0))[i] = function.applyAsInt(in[i]);
            }
        };
        KernelMethod method = (inputs, values, x, y, channel) -> function.applyAsInt(((IntWindow) inputs[0]).at(dx, 0));
        return filter(NumberKind.INT, List.of(Mask.square(1)), loop, method);
    }

    private static ImageFilter filter(NumberKind kind, List<Mask> masks, RowLoop loop, KernelMethod method) {
        return new HandBuiltFilter(
                define(
                        Collections.nCopies(masks.size(), MASKED),
                        FREE,
                        List.of(),
                        kernel(masks.size(), kind, kind, List.of(), loop, method)),
                masks);
    }
}
