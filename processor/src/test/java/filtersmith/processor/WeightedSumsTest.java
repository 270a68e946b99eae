package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.check.Scene;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which sums become reductions. {@link LanguageChecks} compares their pixels. */
class WeightedSumsTest {
    @ParameterizedTest
    @FieldSource("filtersmith.processor.Samples#SUMS")
    void onlyExactIntegerSumsAreReduced(String name) {
        String cuda = Samples.BUILD.generated("samples/" + name + ".cu");
        assertThat(cuda.contains("inConvolve()") || cuda.contains("inSum()")).isEqualTo(name.startsWith("Reduced"));
        if (name.startsWith("Reduced")) {
            assertThat(cuda.replace("in.at(0, 0)", "")).doesNotContain(".at(");
        }
    }

    @Test
    void loopsGetTheScheduleOfTheSameConvolution() {
        assertThat(schedule("ReducedLoops")).isEqualTo(schedule("Convolved"));
        assertThat(Samples.BUILD.generated("samples/ReducedLoopsFilter.java")).contains("divisorOfSoleReduction");
    }

    private static String schedule(String name) {
        String source = Compilation.source(Samples.filter(name), PixelType.U8, Layout.C1, Scene.Placement.WHOLE);
        return source.substring(source.indexOf("\"glue.cu\"")).replaceAll("(?i)" + name, "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"FaultsOutsideTheWindow", "FaultsOutsideTheTable", "FaultsInAlpha"})
    void aFaultIsNotOptimisedAway(String name) {
        ImageFilter filter = Samples.filter(name);
        try (Device device = Device.cpu()) {
            Image image = name.equals("FaultsInAlpha")
                    ? Image8uC3.from(new byte[3], 1, 1, device)
                    : Image8uC1.from(new byte[1], 1, 1, device);
            assertThrows(KernelFaultException.class, () -> filter.run(image));
        }
    }

    @Test
    void anEndlessLoopStillCompiles() {
        Build build = Build.of(Build.source("Endless", """
                @Filter class Endless {
                    @Kernel static int apply(@Radius(1) IntWindow in) {
                        int sum = 0;
                        for (int i = 0; i >= 0; i &= 1) sum += in.at(i, 0);
                        return sum;
                    }
                }
                """));
        assertThat(build.assertClean().generated("Endless.cu")).contains("for (");
    }
}
