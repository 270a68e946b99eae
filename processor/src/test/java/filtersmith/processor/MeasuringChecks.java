package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.testing.compile.JavaFileObjects;
import filtersmith.Device;
import filtersmith.KernelFaultException;
import filtersmith.Place;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the language promises of measuring kernels on every back end. */
abstract class MeasuringChecks {
    static final Build BUILD = Build.of(
                    JavaFileObjects.forSourceString("samples.Measuring", Build.resource("samples/Measuring.java")))
            .assertClean();

    abstract Device open();

    private Object read(String method) {
        try (Device device = open()) {
            return BUILD.call("samples.Measuring", method, device);
        }
    }

    @Test
    void aKernelFeedsEachKindOfAccumulator() {
        assertThat(read("bright")).isEqualTo(List.of(4L, 9L, new Place(1, 0), 13L, 16L, 3L));
    }

    @Test
    void assigningTheValueThatGaveTheBinsAddsNone() {
        try (Device device = open()) {
            assertThrows(KernelFaultException.class, () -> BUILD.call("samples.Measuring", "tooFewBins", device));
        }
    }

    @Test
    void eachOverloadHasItsOwnKindsOfNumberAndBins() {
        assertThat(read("overloads")).isEqualTo(List.of(65535L * 65535 + 4, 16_777_217.0, 1, false, 0.5, 1L));
    }

    @Test
    void everySampleAddsExactlyAsOftenAsJavaSays() {
        assertThat(read("everySample")).isEqualTo(List.of(37 * 5 * 12_111L, 37 * 5 * 112_111L));
    }

    @Test
    void aLayoutOfOneChannelMeasuresEachPixelOnce() {
        assertThat(read("wholePixels")).isEqualTo(List.of(10.0, 18L));
    }
}
