package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.GeneratedFilter;
import filtersmith.Image8uC1;
import filtersmith.internal.graph.Binding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageTest extends LanguageChecks {
    @Override
    Device open() {
        return Device.cpu();
    }

    @Test
    void aPercentileFollowsValuesThroughVariablesAndHelpers() {
        Binding binding = Backstage.binding((GeneratedFilter) Samples.filter("Percentiles", 30, 7f));
        assertThat(binding.definition().kernels().get(0).reductions().stream()
                        .map(binding::rank)
                        .toList())
                .containsExactly(0, 3, 1, 4);
    }

    @Test
    void aPercentileOutOfRangeIsRefusedAtOnce() {
        assertThat(assertThrows(IllegalArgumentException.class, () -> Samples.filter("Percentiles", 101, 0f)))
                .hasMessageThat()
                .matches("Percentiles cannot take level=101, fraction=0.0: .* from 0 to 100.");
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
