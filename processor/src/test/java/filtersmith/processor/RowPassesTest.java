package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.FilterCheck;
import filtersmith.Image8uC3;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks which kernels the CPU runs on whole rows. The random kernels check that their pixels are right. */
class RowPassesTest {
    private static final String OVER_MASK =
            "for (int dy = in.minDy(); dy <= in.maxDy(); dy++) for (int dx = in.minDx(); dx <= in.maxDx(); dx++) ";

    private static String generated(String body) {
        String source = "@Filter(types = U8, layouts = C3) final class Probe { @Kernel static float apply("
                + "FloatWindow in, FloatSampler any, @X int x, @Y int y, float t) { float s = 0; " + body
                + " return s; } }";
        return Build.of(Build.source("Probe", source)).assertClean().generated("ProbeFilter.java");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                OVER_MASK + "if (in.isOn(dx, dy) && in.at(dx, dy) < t) s += in.at(dx, dy, 1);",
                OVER_MASK + "{ if (in.at(0, 0) > t) continue; s = Math.max(s, in.at(dx, dy)); }",
                "float[] sums = new float[4];" + OVER_MASK + "sums[dx & 3] += in.at(dx, dy); s = sums[y & 3];",
                "for (int i = 0; i < t; i++) s += any.at((int) in.at(i, 0), y);"
            })
    void loopsThatAllPixelsShareLeaveNoPixelLoop(String body) {
        assertThat(generated(body)).doesNotContain("void pixels");
    }

    @Test
    void aCostlyBranchHasBothForms() {
        String code = generated("if (in.at(0, 0) == t) return t;" + OVER_MASK + "s += in.at(dx, dy);");

        assertThat(code).contains("row.countOf(");
        assertThat(code).contains("void pixels");
    }

    @Test
    void channelsShareTheirCoordinates() {
        String code = generated("s = any.at((int) Math.exp(x * t), y);");

        assertThat(code.split("\\.locate\\(", -1)).hasLength(2);
        assertThat(code.split("\\.read\\(", -1)).hasLength(4);
    }

    @Test
    void whatAWalkMakesOfOneCellIsComputedAhead() {
        Build build = Build.of(Build.source("Bins", """
                        @Filter(types = {U8, S16}) final class Bins {
                            @Kernel static double apply(
                                    @Radius(2) IntWindow in, @X int x, @Y int y, @Channel int c) {
                                double[] sums = new double[8];
                                for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
                                    for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                                        int red = in.at(dx, dy, 0);
                                        int bin = ((red + in.at(dx, dy) + y + c) / 5) & 7;
                                        sums[bin] += Math.sqrt(Math.abs(red) + 2.5) + (red + x + dx) / 7;
                                        for (int k = 0; k < (bin & 1) + 1; k++) {
                                            sums[(red * 3 + k) & 7] += in.at(dy, dx) / 9 + in.at(0, dy) / 3;
                                        }
                                    }
                                }
                                return sums[x & 7] / 4;
                            }
                        }""")).assertClean();

        assertThat(build.generated("BinsFilter.java")).contains("[count + 4]");
        try (Device cpu = Device.cpu()) {
            FilterCheck.matchesReference(build.filter("Bins"), cpu);
        }
    }

    @Test
    void aTableMeetsOnlyTheSamplesOfTheImage() {
        ImageFilter filter = Build.of(Build.source("Root", """
                        @Filter(types = U8) final class Root {
                            @Kernel static double apply(@Radius(0) IntWindow in, @Channel int c) {
                                return Math.pow(900 / in.at(0, 0), 0.5) + c;
                            }
                        }""")).assertClean().filter("Root");
        byte[] samples = new byte[100 * 100 * 3];
        Arrays.fill(samples, (byte) 9);
        try (Device cpu = Device.cpu()) {
            byte[] roots = ((Image8uC3) filter.run(Image8uC3.from(samples, 100, 100, cpu))).toArray();
            samples[9999] = 0;

            assertThat(Arrays.copyOfRange(roots, 9999, 10_002)).isEqualTo(new byte[] {10, 11, 12});
            assertThat(assertThrows(
                            KernelFaultException.class, () -> filter.run(Image8uC3.from(samples, 100, 100, cpu))))
                    .hasMessageThat()
                    .contains("(33, 33)");
        }
    }
}
