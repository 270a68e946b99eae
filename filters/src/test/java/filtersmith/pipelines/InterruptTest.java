package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.FrameException;
import filtersmith.FrameLoop;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.Radius;
import filtersmith.TiledFilter;
import filtersmith.X;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.heap.HostMemory;
import java.io.InterruptedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Each long call here would take minutes or hours, so it throws only if the interrupt ends it. */
final class InterruptTest {
    private static final ImageFilter BOX = BoxFilter.of(Mask.square(3));
    private static final ImageFilter SLOW = SpinFilter.of(100_000);
    private static final int SIDE = 1500;

    private final Device cpu = Device.cpu(3);
    private final Image8uC1 image = noise(SIDE, SIDE, cpu);

    @Filter
    static final class Spin {
        @Kernel
        static int apply(@Radius(0) IntWindow in, @X int x, int rounds) {
            int state = in.at(0, 0) + x;
            for (int round = 0; round < rounds; round++) {
                state = state * state + round;
            }
            return state & 127;
        }
    }

    @Filter
    static final class Scan {
        @Kernel
        static float apply(FloatWindow in) {
            float sum = 0;
            for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
                for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                    sum = sum / 2 + in.at(dx, dy);
                }
            }
            return sum;
        }
    }

    @AfterEach
    void close() {
        Thread.interrupted();
        cpu.close();
    }

    private static Image8uC1 noise(int width, int height, Device device) {
        byte[] samples = new byte[width * height];
        new Random(1).nextBytes(samples);
        return Image8uC1.from(samples, width, height, device);
    }

    private static void assertEnds(Executable call) {
        assertEnds(CancellationException.class, call);
    }

    private static void assertEnds(Class<? extends Exception> kind, Executable call) {
        CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(Thread.currentThread()::interrupt);
        assertThrows(kind, call);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void nothingIsWrittenAfterwardsAndTheDeviceStillWorks() {
        Image8uC1 output = Image8uC1.allocate(SIDE, SIDE, cpu);
        assertEnds(() -> SLOW.run(List.of(image), output));
        Image atTheEnd = Pixels.copyOf(output);
        Pixels.assertSame("box", BOX.run(image), BOX.run(noise(SIDE, SIDE, Device.cpu())));
        Pixels.assertSame("output", output, atTheEnd);
    }

    @Test
    void newImagesAreFreed() {
        List<Memory> made = new ArrayList<>();
        InvocationHandler spy = (proxy, method, arguments) -> {
            try {
                Object result = method.invoke(Backstage.backend(cpu), arguments);
                if (result instanceof Memory memory) {
                    made.add(memory);
                }
                return result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        Device watched = Backstage.device(
                (Backend) Proxy.newProxyInstance(Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, spy));
        Image input = noise(SIDE, SIDE, watched);
        made.clear();
        assertEnds(() -> BOX.then(SLOW).run(input));
        assertEnds(() -> TiledFilter.of(SLOW, List.of(watched)).run(input));
        assertThat(made).isNotEmpty();
        made.forEach(memory -> assertThrows(IllegalStateException.class, () -> HostMemory.arrayOf(memory)));
    }

    @Test
    void theReferenceStopsWithinARow() {
        assertEnds(() -> SpinFilter.of(10_000_000).run(noise(1_000_000, 1, Device.reference())));
    }

    @Test
    void hugeMasksStopWithinARow() {
        Image row = ConvertTo32fFilter.of(1, 0).run(noise(100_000, 1, cpu));
        Mask huge = Mask.square(2001);
        int[] weights = new Random(2).ints(huge.count(), 1, 3).toArray();
        assertEnds(() -> MedianFilter.of(huge).run(row));
        assertEnds(() -> ScanFilter.of(huge).run(row));
        assertEnds(() -> ConvolutionFilter.of(huge, weights, 1).run(row));
        assertEnds(() -> ConvolutionFilter.of(huge, weights, 1).run(image));
        assertEnds(() -> MedianFilter.of(Mask.rectangle(3, 32_767)).run(image));
    }

    @Test
    void chainsGraphsBatchesAndTilesStop() {
        ImageFilter tiled = TiledFilter.of(SLOW, List.of(cpu, Device.cpu(1)));
        assertEnds(() -> BOX.then(SLOW).then(BOX).run(image));
        assertEnds(() -> Graph.of((Image in) -> SLOW.run(BOX.run(in))).apply(image));
        assertEnds(() -> SLOW.runEach(List.of(image), List.of(Pixels.copyOf(image))));
        assertEnds(() -> tiled.run(image));
        assertEnds(() -> BOX.then(tiled).run(image));
    }

    @Test
    void manyShortStepsMakeOneLongCall() {
        ImageFilter brief = SpinFilter.of(1000);
        Image small = noise(64, 64, cpu);
        List<Image> many = Collections.nCopies(50_000, small);
        assertEnds(() -> brief.runEach(many, many));
        assertEnds(() -> TiledFilter.of(brief, List.of(cpu)).runEach(many, many));
        assertEnds(() -> TiledFilter.of(SpinFilter.of(20_000), List.of(cpu))
                .withBudget(4096)
                .run(image));
    }

    @Test
    void aDestinationInPlaceKeepsItsPixels() {
        Image before = Pixels.copyOf(image);
        for (ImageFilter filter : List.of(SLOW, BOX.then(SLOW), TiledFilter.of(SLOW, List.of(cpu)))) {
            assertEnds(() -> filter.run(List.of(image), image));
            Pixels.assertSame(filter, image, before);
        }
    }

    @Test
    void streamsAndFrameLoopsThrowTheirOwnExceptions() {
        assertEnds(
                InterruptedIOException.class,
                () -> TiledFilter.of(SLOW, List.of(cpu)).stream(
                        U8, C1, SIDE, SIDE, (x, y, part) -> {}, (x, y, part) -> {}));
        assertEnds(
                FrameException.class,
                () -> FrameLoop.of(SLOW, U8, C1, SIDE, SIDE).run(List.of(cpu), spare -> spare, (frame, pixels) -> {}));
    }

    @Test
    void onAnInterruptedThreadShortCallsFinishAndLongOnesStop() {
        List<ImageFilter> filters = List.of(BOX, BOX.then(BOX), TiledFilter.of(BOX, List.of(cpu)));
        for (Device device : List.of(cpu, Device.reference())) {
            Image small = noise(40, 30, device);
            for (ImageFilter filter : filters) {
                Image expected = filter.run(small);
                Thread.currentThread().interrupt();
                Pixels.assertSame(filter, filter.run(small), expected);
                assertThat(Thread.interrupted()).isTrue();
            }
        }
        Thread.currentThread().interrupt();
        assertThrows(CancellationException.class, () -> SLOW.run(image));
        assertThat(Thread.interrupted()).isTrue();
    }
}
