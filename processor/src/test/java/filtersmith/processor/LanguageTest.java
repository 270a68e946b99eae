package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.GeneratedFilter;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.internal.graph.Binding;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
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
    void filtersWithEnumsRecordsAndFactsAreEqualPrintableAndSerializable() throws Exception {
        ImageFilter filter = Samples.filter("Chosen", 1, 3);
        assertThat(filter).isEqualTo(Samples.filter("Chosen", 1, 3));
        assertThat(filter).isNoneOf(Samples.filter("Chosen", 0, 3), Samples.filter("Chosen", 1, 4));
        assertThat(filter.toString())
                .startsWith("Chosen(mode=SUBTRACT, levels.low=3, levels.gain=2.0, levels.isOn=true, offset=5)");
        assertThat(Samples.filter("Whites").toString()).startsWith("Whites()");

        ImageFilter chain = filter.then(Samples.filter("Whites"));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(chain);
        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                return Class.forName(type.getName(), false, Samples.BUILD);
            }
        };
        assertThat(in.readObject()).isEqualTo(chain);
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
