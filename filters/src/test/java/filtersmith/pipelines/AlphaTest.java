package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.ConvertTo16sFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo64fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.emit.LaunchBatch;
import filtersmith.schedules.Hardware;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The alpha that the GPU's kernels give to a new AC4 image, in every schedule. */
final class AlphaTest {
    private static final int[][] SIZES = {{1, 1}, {3, 2}, {67, 31}, {531, 19}};
    private static final ImageFilter SMALL = DilateFilter.of(Mask.square(3));
    private static final ImageFilter LARGE = DilateFilter.of(Mask.square(15));
    private static final ImageFilter TO_AC4 = ToAc4Filter.of();

    /** Each is one kernel. */
    private static final List<Route> ROUTES = List.of(
            new Route(U8, AC4, to(F32)),
            new Route(F64, AC4, to(S16)),
            new Route(U16, AC4, to(U8), to(U16)),
            new Route(U16, AC4, to(U8), AddAlphaFilter.of(), to(F32)),
            new Route(U8, AC4, to(F32), SMALL, to(U16)),
            new Route(F32, AC4, SMALL, to(U8)),
            new Route(U16, C4, TO_AC4, to(U8)),
            new Route(U8, C1, TO_AC4),
            new Route(S16, C1, TO_AC4, to(F64)),
            new Route(U16, AC4, LARGE, to(U8), to(U16)),
            new Route(U8, AC4, to(F32), LARGE, to(S16)),
            new Route(F32, C1, TO_AC4, LARGE),
            new Route(U16, AC4, MedianFilter.of(Mask.disk(2)), to(F32)),
            new Route(U16, AC4, to(F32), ShearFilter.of()),
            new Route(F32, C1, TO_AC4, ShearFilter.of()));

    private record Route(PixelType type, Layout layout, ImageFilter filter) {
        Route(PixelType type, Layout layout, ImageFilter first, ImageFilter... later) {
            this(type, layout, Stream.of(later).reduce(first, ImageFilter::then));
        }

        Image input(int[] size, int margin, Device device) {
            return RandomChain.region(type, layout, size[0], size[1], margin, device);
        }
    }

    private static ImageFilter to(PixelType type) {
        return switch (type) {
            case U8 -> ConvertTo8uFilter.of(0.5, 1);
            case U16 -> ConvertTo16uFilter.of(0.5, 1);
            case S16 -> ConvertTo16sFilter.of(0.5, 1);
            case F32 -> ConvertTo32fFilter.of(0.5, 1);
            case F64 -> ConvertTo64fFilter.of(0.5, 1);
        };
    }

    @Test
    void everyRouteIsOneKernelThatCompilesAloneOrForBatches() {
        Hardware.requireNvrtc();
        IntStream.range(0, ROUTES.size()).parallel().forEach(i -> {
            Route route = ROUTES.get(i);
            List<Call> calls = new ArrayList<>();
            route.filter().run(route.input(SIZES[2], i % 2, Backstage.dryDevice(calls::add)));
            assertWithMessage("%s", route).that(calls).hasSize(1);
            String text = LaunchBatch.of(Collections.nCopies(i % 3 == 0 ? 2 : 1, calls.get(0)), source -> false)
                    .get(0)
                    .source()
                    .text();
            assertThat(Nvrtc.load().compile(text, i % 2 == 0 ? 90 : 75).code()).isNotEmpty();
        });
    }

    @Test
    void aKeptAlphaAndOneThatIsCopiedShareAKernel() {
        List<Call> calls = new ArrayList<>();
        Image image = Image.allocate(U16, AC4, 64, 48, Backstage.dryDevice(calls::add));
        SMALL.run(List.of(image), SMALL.run(image));
        assertThat(CudaGroup.programFor(calls.get(0)).source())
                .isEqualTo(CudaGroup.programFor(calls.get(1)).source());
    }

    @Test
    @Tag("gpu")
    @Tag("gpu-quick")
    void everyRouteGivesTheReferencePixels() {
        Hardware.cudaOrSkip().close();
        ROUTES.parallelStream().forEach(route -> {
            try (Device gpu = Hardware.cudaOrSkip();
                    Device reference = Device.reference()) {
                for (int i = 0; i < 2 * SIZES.length; i++) {
                    Image expected = route.filter().run(route.input(SIZES[i / 2], i % 2, reference));
                    Image input = route.input(SIZES[i / 2], i % 2, gpu);
                    Pixels.assertSame(route, route.filter().run(input), expected);
                }
                // A destination keeps its own alpha, so in a batch only a later kernel sees the carried one.
                ImageFilter shown =
                        route.filter().then(MedianFilter.of(Mask.square(11))).then(ToC4Filter.of());
                Image input = route.input(SIZES[2], 0, gpu);
                Image expected = shown.run(route.input(SIZES[2], 0, reference));
                List<Image> results = Stream.generate(
                                () -> Image.allocate(expected.type(), C4, input.width(), input.height(), gpu))
                        .limit(2)
                        .toList();
                shown.runEach(List.of(input, Pixels.copyOf(input)), results);
                results.forEach(result -> Pixels.assertSame(route, result, expected));
            }
        });
    }

    @Test
    @Tag("gpu")
    void everyPairOfTypesRescalesAsTheReferenceDoes() {
        Hardware.cudaOrSkip().close();
        Stream.of(PixelType.values()).parallel().forEach(from -> {
            try (Device gpu = Hardware.cudaOrSkip();
                    Device reference = Device.reference()) {
                for (PixelType type : PixelType.values()) {
                    Pixels.assertSame(from, to(type).run(alphas(from, gpu)), to(type).run(alphas(from, reference)));
                }
            }
        });
    }

    /** Holds every integer alpha; or floating ones from below 0 to above 1, halves among them, and the special values. */
    private static Image alphas(PixelType type, Device device) {
        double[] special = {Math.copySign(Double.NaN, -1), Double.POSITIVE_INFINITY, -1e300, -0.0, 1e-42};
        ByteBuffer bytes = ByteBuffer.allocate((4 << 16) * type.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        for (int sample = 0; sample < 4 << 16; sample++) {
            int pixel = sample / 4;
            double real = pixel < special.length ? special[pixel] : (pixel - 5000) / 51_000.0;
            switch (type) {
                case U8 -> bytes.put((byte) pixel);
                case U16, S16 -> bytes.putShort((short) pixel);
                case F32 -> bytes.putFloat((float) real);
                case F64 -> bytes.putDouble(real);
            }
        }
        Image image = Image.allocate(type, AC4, 256, 256, device);
        image.copyFrom(bytes.flip());
        return image;
    }
}
