package filtersmith.schedules;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static java.nio.charset.StandardCharsets.UTF_8;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.BilateralFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.UnsharpMaskFilter;
import filtersmith.internal.cuda.emit.CudaGroup;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the CUDA text that joins templates to functors, for one plan of each kind. After a change that is meant, run it
 * with {@code -Dfiltersmith.regenerate}, and read the difference.
 */
final class GoldenCudaTest {
    private static final String GLUE = "#line 1 \"glue.cu\"\n";
    private static final ImageFilter TO_FLOATS = ConvertTo32fFilter.of(1, 0);
    private static final ImageFilter TO_BYTES = ConvertTo8uFilter.of(1, 0);

    private record Case(String name, ImageFilter filter, PixelType type, Layout layout) {
        @Override
        public String toString() {
            return name;
        }
    }

    static List<Case> cases() {
        int[] uneven = {1, 2, -3, 4, 5, 6, 7, -8, 9};
        return List.of(
                new Case("tile-box", BoxFilter.of(Mask.square(3)), U8, C1),
                new Case("tile-dots", ConvolutionFilter.of(Mask.square(3), uneven, 23), U8, C1),
                new Case("tile-median", MedianFilter.of(Mask.square(3)), U16, AC4),
                new Case("run-sliding", BoxFilter.of(Mask.square(31)), U8, C3),
                new Case("run-taps", GaussianFilter.ofSize(801, 3, 130, 1), F32, C3),
                new Case("run-band", UnsharpMaskFilter.of(5, 1), F32, C1),
                new Case("run-planes", MedianFilter.of(Mask.square(15)), U16, C1),
                new Case("run-histograms", MedianFilter.of(Mask.disk(20)), F32, C1),
                new Case("run-shape", DilateFilter.of(Mask.disk(9)), U8, C1),
                new Case("pixel-bilateral", BilateralFilter.of(Mask.square(11), 3, 20), U8, C3),
                new Case(
                        "fused-tile",
                        TO_FLOATS.then(GaussianFilter.ofSize(5, 1)).then(TO_BYTES),
                        U8,
                        C3),
                new Case(
                        "fused-lead-in",
                        TO_FLOATS.then(GaussianFilter.ofSize(31, 6)).then(TO_BYTES),
                        U8,
                        C3));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void thePlanPrintsTheRecordedText(Case plan) throws IOException {
        StringBuilder glue = new StringBuilder();
        try (Device gpu = Backstage.dryDevice(call -> {
            String source = CudaGroup.programFor(call).source().text();
            glue.append(source, source.indexOf(GLUE) + GLUE.length(), source.indexOf("#line 1 \"checks.cu"));
        })) {
            plan.filter().run(Image.allocate(plan.type(), plan.layout(), 640, 480, gpu));
        }
        String resource = "golden/" + plan.name() + ".cu";
        if (Boolean.getBoolean("filtersmith.regenerate")) {
            Files.writeString(Path.of("src/test/resources/filtersmith/schedules", resource), glue);
            return;
        }
        try (InputStream recorded = GoldenCudaTest.class.getResourceAsStream(resource)) {
            assertThat(glue.toString()).isEqualTo(new String(recorded.readAllBytes(), UTF_8));
        }
    }
}
