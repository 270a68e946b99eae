package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Backstage;
import filtersmith.Compilation;
import filtersmith.DeviceException;
import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.check.Scene;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.spi.FilterDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the generated CUDA against real NVRTC, which needs no GPU. */
class CudaSourceTest {
    private static final Build LINES = Build.of(Build.source("Lines", """
            @Filter(types = U8, layouts = C1) class Lines {
                @Kernel static int apply(@Radius(0) IntWindow in) {
                    int total = in.at(0, 0) + 7003;

                    // A comment.
                    for (int i = 0; i < 7006 % 7000 + total; i += 7006) {
                        if (total > 7007) total = helper(total);
                        else if (total == 7008) break;
                    }
                    do {
                        total >>= 1;
                    } while (total > 7012);
                    total += switch (total) {
                        case 1 -> 7014;
                        default -> 7015;
                    };
                    return total ^ 7017;
                }

                static int helper(int value) { return value * 7020; }
            }
            """)).assertClean();

    @Test
    void nvrtcAcceptsEverySample() {
        Nvrtc nvrtc = Cuda.nvrtc();
        List<ImageFilter> filters = new ArrayList<>();
        Samples.EXACT.forEach(name -> filters.add(Samples.filter(name)));
        filters.add(Samples.filter("Faults", 0, 0, new int[1]));
        filters.add(Samples.filter("Inexact", 0));

        IntStream.range(0, filters.size()).parallel().forEach(i -> {
            int architecture = i % 2 == 0 ? 75 : 90;
            assertThat(nvrtc.compile(firstVariant(filters.get(i)), architecture))
                    .isNotNull();
        });
    }

    @ParameterizedTest
    @CsvSource({"7003, 3", "7006, 6", "7007, 7", "7008, 8", "7012, 12", "7014, 14", "7017, 17", "7020, 20"})
    void nvrtcErrorsNameTheJavaLine(String constant, int line) {
        Nvrtc nvrtc = Cuda.nvrtc();
        String broken = firstVariant(LINES.filter("Lines")).replace(constant, "planted");

        assertThat(assertThrows(DeviceException.class, () -> nvrtc.compile(broken, 90)))
                .hasMessageThat()
                .contains("Lines.java(" + line + "): error");
    }

    @Test
    void onlyAKernelWithUnprovenChecksMayFault() {
        Nvrtc nvrtc = Cuda.nvrtc();

        assertThat(nvrtc.compile(firstVariant(Samples.filter("Loops")), 90).canFault())
                .isFalse();
        assertThat(nvrtc.compile(firstVariant(Samples.filter("Faults", 0, 0, new int[1])), 90)
                        .canFault())
                .isTrue();
    }

    private static String firstVariant(ImageFilter filter) {
        FilterDefinition definition =
                Backstage.binding((GeneratedFilter) filter).definition();
        PixelType type = definition.types().get(0);
        Layout layout = definition.layouts().get(0);
        return Compilation.source(filter, type, layout, Scene.Placement.WHOLE);
    }
}
