package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.Image8uC1;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageTest extends LanguageChecks {
    @Override
    Device open() {
        return Device.cpu();
    }

    @Test
    void loopsBetweenConstantBoundsReadWithoutComputingOffsets() {
        assertThat(Samples.BUILD.generated("samples/FixedLoopsFilter.java")).doesNotContain(".reader(");
        assertThat(Samples.BUILD.generated("samples/OverMaskFilter.java")).contains(".reader(");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 12})
    void everyPixelIsWrittenWhateverTheThreads(int threads) {
        try (Device device = Device.cpu(threads)) {
            Image8uC1 row = Image8uC1.from(new byte[] {0, 1, 2, 3, 4, 5, 6}, 7, 1, device);

            assertThat(((Image8uC1) Samples.filter("AddOne").run(row)).toArray())
                    .isEqualTo(new byte[] {1, 2, 3, 4, 5, 6, 7});
        }
    }
}
