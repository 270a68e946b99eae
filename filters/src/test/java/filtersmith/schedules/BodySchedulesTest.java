package filtersmith.schedules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.internal.check.Scene;
import filtersmith.internal.check.Scene.Placement;
import filtersmith.internal.cuda.compile.Nvrtc;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BodySchedulesTest {
    private static final float[] GAMMAS = {0.45f, 0.3f, 0.6f, 0.2f};
    private static final ImageFilter TO_FLOATS = ConvertTo32fFilter.of(0.5, 1);

    /** Has a block that lies wholly inside, and ragged edges. */
    private static final List<Scene> EVERY_BORDER = IntStream.range(0, Scene.BORDERS.size())
            .mapToObj(i -> new Scene(
                    i == 0 ? 107 : 33 + 7 * i,
                    i == 0 ? 75 : 35 - 8 * i,
                    List.of(Placement.values()).get(i % 3),
                    Scene.BORDERS.get(i)))
            .toList();

    private static final Scene TINY = new Scene(3, 2, Placement.REGIONS, Border.MIRROR);

    /** @param printed what the first scene's kernel must hold, to show that it takes the path that is meant */
    record Path(String printed, ImageFilter filter, PixelType type, Layout layout, List<Scene> scenes) {
        @Override
        public String toString() {
            return filter + " " + type + " " + layout;
        }
    }

    private static Path onWindows(String printed, ImageFilter filter, PixelType type, Layout layout) {
        return new Path(
                printed,
                filter,
                type,
                layout,
                Stream.concat(EVERY_BORDER.stream(), Stream.of(TINY)).toList());
    }

    private static Path onOne(String printed, ImageFilter filter, PixelType type, Layout layout, Scene scene) {
        return new Path(printed, filter, type, layout, List.of(scene));
    }

    private static Scene large(Placement placement, Border border) {
        return new Scene(1001, 803, placement, border);
    }

    static List<Path> paths() {
        Scene middle = new Scene(93, 61, Placement.REGIONS, Border.REFLECT);
        return List.of(
                onWindows("BlockArea<8, 4, 1>", PatchWeightsFilter.of(1e-4f), U16, C1),
                onWindows("BlockArea<4, 8, 1>", PatchWeightsFilter.of(0.01f).then(TO_FLOATS), U8, AC4),
                onWindows("Block<float", CellsBelowFilter.of(Mask.disk(6)), F32, C3),
                onWindows(
                        "Block<float", CellsBelowFilter.of(Mask.rectangle(12, 9).withAnchor(11, 2)), S16, C4),
                onOne(
                        "Block<unsigned char",
                        CellsBelowFilter.of(Mask.cross(81, 73)),
                        U8,
                        C3,
                        new Scene(37, 9, Placement.REGIONS, Border.WRAP)),
                onOne(
                        "Block<short",
                        CellsBelowFilter.of(Mask.cross(95, 73)),
                        S16,
                        C3,
                        new Scene(37, 9, Placement.ODD_STEPS, Border.constant(-5))),
                onOne(
                        "EdgeCells",
                        CellsBelowFilter.of(Mask.cross(331, 3)),
                        F32,
                        C4,
                        new Scene(347, 5, Placement.WHOLE, Border.MIRROR)),
                onWindows(
                        "BlockArea<8, 4, 3>",
                        CellsBelowFilter.of(Mask.cross(131, 3)).then(TO_FLOATS),
                        U16,
                        AC4),
                onOne("fs::Sum<float>", DeviationFilter.of(), S16, C1, middle),
                onOne("needsNoBorder", SpreadAboutMedianFilter.of(), F32, C1, middle),
                onOne("FS_SCRATCH_THREADS", CommonestFilter.of(), U8, C3, middle),
                onOne("PixelPlace<4>", ScatterFilter.of(0x7ffffff1), U8, C1, large(Placement.REGIONS, Border.REFLECT)),
                onOne(
                        "WholePixels<",
                        ScatterFilter.of(-5),
                        U16,
                        AC4,
                        large(Placement.WHOLE, Border.constant(1, 2, 3, 4))),
                onOne(
                        "fs::WRAP",
                        TO_FLOATS.then(ScatterFilter.of(0x12345677)),
                        U8,
                        C4,
                        new Scene(41, 23, Placement.REGIONS, Border.WRAP)),
                new Path(
                        "fs::MIRROR",
                        ScatterFilter.of(0x40000001),
                        F32,
                        C4,
                        List.of(
                                new Scene(41, 23, Placement.ODD_STEPS, Border.MIRROR),
                                new Scene(1, 1, Placement.ODD_STEPS, Border.MIRROR))),
                onOne("computeChannels<true>", StreaksFilter.of().then(GrayFilter.of(0.3, 0.6, 0.1)), S16, C3, middle),
                onOne(
                        "fillTable<Out, 8, 3>",
                        CurveFilter.of(GAMMAS),
                        U8,
                        C3,
                        new Scene(503, 401, Placement.REGIONS, Border.REPLICATE)),
                onOne(
                        "fillTable<Out, 16, 3>",
                        TO_FLOATS.then(CurveFilter.of(GAMMAS)).then(ConvertTo8uFilter.of(1, 0)),
                        S16,
                        AC4,
                        large(Placement.WHOLE, Border.REPLICATE)),
                onOne("fillTable<Out, 16, 1>", AngleFilter.of(), U8, C4, large(Placement.ODD_STEPS, Border.REPLICATE)),
                onOne("fillTable<Out, 8, 3>", PaletteFilter.of(), U8, C1, large(Placement.WHOLE, Border.REPLICATE)));
    }

    @ParameterizedTest
    @MethodSource("paths")
    void takesThePathAndCompilesForTuring(Path path) {
        List<String> sources = Compilation.sources(path.filter, path.type, path.layout, path.scenes.get(0));
        assertThat(sources).hasSize(1);
        String own = sources.get(0).replaceFirst("(?s)#line 1 .*#line 1 \"glue.cu\"", "");
        assertThat(own).contains(path.printed);
        Hardware.requireNvrtc();
        // Only the quotient of the commonest level's sum can fault.
        assertThat(Nvrtc.load().compile(sources.get(0), 75).canFault())
                .isEqualTo(path.filter instanceof CommonestFilter);
    }

    @ParameterizedTest
    @MethodSource("paths")
    @Tag("gpu")
    @Tag("gpu-quick")
    void givesTheReferencePixels(Path path) {
        try (Device device = Hardware.cudaOrSkip()) {
            assertThat(Backstage.compare(path.filter, device, 0, path.type, path.layout, path.scenes))
                    .isEqualTo(path.scenes.size());
        }
    }

    @Test
    @Tag("gpu")
    void samplesThatAnImageLacksCauseNoFault() {
        try (Device device = Hardware.cudaOrSkip()) {
            assertSameOnCpu(RatiosFilter.of().withBorder(Border.constant(0)), device, 3, 40);
            assertSameOnCpu(InverseFilter.of(), device, 1200, 900);
            try (Image zeros = Image.allocate(U8, C1, 1200, 900, device)) {
                assertThrows(
                        KernelFaultException.class, () -> InverseFilter.of().run(zeros));
            }
        }
    }

    @Test
    @Tag("gpu")
    void blocksServeABatchOfDifferentSizes() {
        ImageFilter filter = CellsBelowFilter.of(Mask.disk(5));
        try (Device device = Hardware.cudaOrSkip();
                Device cpu = Device.cpu()) {
            List<Image8uC1> inputs = IntStream.range(0, 12)
                    .mapToObj(i -> withoutZeros(5 + 9 * i, 70 - 6 * i, device))
                    .toList();
            List<Image8uC1> outputs = inputs.stream()
                    .map(in -> Image8uC1.allocate(in.width(), in.height(), device))
                    .toList();
            filter.runEach(inputs, outputs);
            for (Image8uC1 out : outputs) {
                Image expected = filter.run(withoutZeros(out.width(), out.height(), cpu));
                assertWithMessage("%s", out).that(bytesOf(out)).isEqualTo(bytesOf(expected));
            }
        }
    }

    private static void assertSameOnCpu(ImageFilter filter, Device device, int width, int height) {
        try (Device cpu = Device.cpu()) {
            assertThat(bytesOf(filter.run(withoutZeros(width, height, device))))
                    .isEqualTo(bytesOf(filter.run(withoutZeros(width, height, cpu))));
        }
    }

    private static Image8uC1 withoutZeros(int width, int height, Device device) {
        Random random = new Random(width);
        byte[] samples = new byte[width * height];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (byte) (1 + random.nextInt(255));
        }
        return Image8uC1.from(samples, width, height, device);
    }

    private static byte[] bytesOf(Image image) {
        ByteBuffer bytes = ByteBuffer.allocate(image.width() * image.height());
        image.copyTo(bytes);
        return bytes.array();
    }
}
