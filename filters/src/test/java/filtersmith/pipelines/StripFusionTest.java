package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image16uC1;
import filtersmith.ImageFilter;
import filtersmith.Kernel;
import filtersmith.KernelFaultException;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.ResizeMethod;
import filtersmith.X;
import filtersmith.Y;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo16sFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.Derivative;
import filtersmith.filters.DerivativeTo16sFilter;
import filtersmith.filters.DiffusionFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MultiplyFilter;
import filtersmith.filters.ResizeFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.HostMemory;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Groups on the CPU, at the sizes that cut them into tiles, against the same steps one by one. */
final class StripFusionTest {
    private static final List<Border> BORDERS =
            List.of(Border.REPLICATE, Border.REFLECT, Border.MIRROR, Border.WRAP, Border.constant(7));

    /** Smaller than a halo; several bands; several strips. */
    private static final int[][] SIZES = {{1, 1}, {2, 3}, {37, 1400}, {2101, 33}};

    private final Fusions fusions = new Fusions();

    @Filter(types = PixelType.F32)
    static final class SignOf {
        private SignOf() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow in) {
            return Math.copySign(1f, in.at(0, 0));
        }
    }

    @Filter(types = PixelType.F32)
    static final class Negated {
        private Negated() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow in) {
            return -in.at(0, 0);
        }
    }

    @Filter(types = PixelType.F32)
    static final class Pitfall {
        private Pitfall() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow in, @X int x, @Y int y) {
            int quotient = 1 / (Math.abs(x - 5) + Math.abs(y - 7));
            return in.at(0, 0) + (float) quotient;
        }
    }

    /** Two means, one of them lopsided, on branches that meet again. */
    private static Image branches(Image in, Border first, Border second) {
        Image square = MultiplyFilter.of().run(List.of(in, in));
        Image mean = BoxFilter.of(Mask.rectangle(3, 5).withAnchor(0, 4))
                .withBorder(first)
                .run(square);
        Image smooth = GaussianFilter.of(0.6).withBorder(second).run(mean);
        Image other = BoxFilter.of(Mask.square(3)).withBorder(second).run(square);
        return SubtractFilter.of().run(List.of(smooth, other));
    }

    private void assertEqualsSteps(UnaryOperator<Image> method, Function<Device, Image> input) {
        try (Device plain = Device.cpu(1)) {
            Image in = input.apply(plain);
            // On several threads, the halos of a low image would not pay.
            try (Device device = fusions.watching(Device.cpu(in.height() < 100 ? 1 : 3))) {
                Image fused = Graph.of((Image each) -> method.apply(each)).apply(input.apply(device));
                Pixels.assertSame(in, fused, method.apply(in));
            }
        }
    }

    @Test
    void tilesMeetWithoutSeamsUnderEveryBorder() {
        for (int i = 0; i < BORDERS.size(); i++) {
            Border first = BORDERS.get(i);
            Border second = BORDERS.get((i + 1) % BORDERS.size());
            for (int[] size : SIZES) {
                assertEqualsSteps(in -> branches(in, first, second), device -> extremes(Layout.C1, size, device));
            }
        }
        fusions.assertAtLeast(Map.of(Fusions.Kind.STAGED_WINDOW, 20, Fusions.Kind.BRANCHES, 20));
    }

    @Test
    void alphaAndIntegersPassThroughRings() {
        for (int[] size : SIZES) {
            assertEqualsSteps(
                    in -> branches(in, Border.WRAP, Border.WRAP), device -> extremes(Layout.AC4, size, device));
            assertEqualsSteps(
                    in -> GaussianFilter.of(0.6)
                            .run(ConvertTo32fFilter.of(1, 0)
                                    .run(ConvertTo16sFilter.of(9000, -40_000).run(in))),
                    device -> extremes(Layout.AC4, size, device));
        }
        fusions.assertAtLeast(Map.of(Fusions.Kind.ANY, 8));
    }

    @Test
    void soleReductionsOfIntegersSaturateInRings() {
        ImageFilter slope = DerivativeTo16sFilter.of(Derivative.sobelX());
        ImageFilter floating = ConvertTo32fFilter.of(1, 0);
        Random random = new Random(4);
        for (int[] size : SIZES) {
            short[] samples = new short[size[0] * size[1]];
            for (int i = 0; i < samples.length; i++) {
                samples[i] = (short) random.nextInt();
            }
            assertEqualsSteps(
                    in -> GaussianFilter.of(0.6).run(floating.run(slope.run(in))),
                    device -> Image16uC1.from(samples, size[0], size[1], device));
        }
        fusions.assertAtLeast(Map.of(Fusions.Kind.ANY, 4));
    }

    @Test
    void aResizeJoinsTheStepsBeforeIt() {
        for (ResizeMethod how : ResizeMethod.values()) {
            for (Border border : List.of(Border.MIRROR, Border.WRAP)) {
                ImageFilter resize =
                        border.equals(Border.WRAP) ? ResizeFilter.of(9, 131, how) : ResizeFilter.of(2100, 50, how);
                assertEqualsSteps(
                        in -> resize.run(branches(in, border, border)),
                        device -> extremes(Layout.C1, new int[] {301, 200}, device));
            }
        }
        fusions.assertAtLeast(Map.of(Fusions.Kind.SAMPLER, 2 * ResizeMethod.values().length));
    }

    @Test
    void aStepSeesNanAsAnImageWouldStoreIt() {
        assertEqualsSteps(
                in -> SignOfFilter.of().run(NegatedFilter.of().run(in)),
                device -> extremes(Layout.C1, SIZES[2], device));
        fusions.assertAtLeast(Map.of(Fusions.Kind.ANY, 1));
    }

    @Test
    void aFaultNamesItsFilterAndPixel() {
        try (Device device = fusions.watching(Device.cpu(2))) {
            ImageFilter chain = NegatedFilter.of().then(PitfallFilter.of()).then(GaussianFilter.of(1));
            Image in = extremes(Layout.C1, SIZES[2], device);
            assertThat(assertThrows(KernelFaultException.class, () -> chain.run(in)))
                    .hasMessageThat()
                    .contains("Pitfall failed at pixel (5, 7)");
        }
        fusions.assertAtLeast(Map.of(Fusions.Kind.ANY, 1));
    }

    @Test
    void memoryGrowsWithNeitherHeightNorSteps() {
        long low = allocatedBy(10, 100);
        long addedBytes = 4L * 2000 * 1000;
        assertThat(allocatedBy(10, 1100) - low).isLessThan(addedBytes / 8);
        assertThat(mostTemporaries(100)).isAtMost(2);
        assertThat(mostTemporaries(10)).isEqualTo(0);
    }

    private static long allocatedBy(int rounds, int height) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Device device = Device.cpu(1)) {
            Image in = Image.allocate(PixelType.F32, Layout.C1, 2000, height, device);
            Image out = Image.allocate(PixelType.F32, Layout.C1, 2000, height, device);
            long before = threads.getCurrentThreadAllocatedBytes();
            rounds(NegatedFilter.of(), rounds).run(List.of(in), out);
            return threads.getCurrentThreadAllocatedBytes() - before;
        }
    }

    /** Returns how many arrays the passes between the input and the output write. */
    private static int mostTemporaries(int rounds) {
        Set<byte[]> written = Collections.newSetFromMap(new IdentityHashMap<>());
        Backend real = Backstage.backend(Device.cpu(1));
        InvocationHandler watcher = (self, method, arguments) -> {
            if (method.getName().equals("run") && arguments[0] instanceof Call call) {
                written.add(HostMemory.arrayOf(call.output().memory()));
            }
            return method.invoke(real, arguments);
        };
        try (Device device = Backstage.device((Backend)
                Proxy.newProxyInstance(Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, watcher))) {
            rounds(DiffusionFilter.of(1, 0.1), rounds).run(Image.allocate(PixelType.F32, Layout.C1, 64, 200, device));
        }
        return written.size() - 1;
    }

    private static ImageFilter rounds(ImageFilter round, int count) {
        ImageFilter all = round;
        for (int i = 1; i < count; i++) {
            all = all.then(round);
        }
        return all;
    }

    /** Returns floats of which a few are not finite, or make sums that are not. */
    private static Image extremes(Layout layout, int[] size, Device device) {
        float[] odd = {Float.NaN, Float.intBitsToFloat(-2), Float.NEGATIVE_INFINITY, 1.5e19f, -0f, Float.MIN_VALUE};
        SplittableRandom random = new SplittableRandom(size[0]);
        ByteBuffer samples = ByteBuffer.allocate(Float.BYTES * layout.channels() * size[0] * size[1])
                .order(ByteOrder.LITTLE_ENDIAN);
        while (samples.hasRemaining()) {
            samples.putFloat(random.nextInt(300) == 0 ? odd[random.nextInt(odd.length)] : random.nextFloat(9));
        }
        Image image = Image.allocate(PixelType.F32, layout, size[0], size[1], device);
        image.copyFrom(samples.flip());
        return image;
    }
}
