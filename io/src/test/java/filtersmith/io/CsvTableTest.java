package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

final class CsvTableTest {
    private static List<String> cells(Object... values) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (CsvTable table = new CsvTable(List.of("a"))) {
            for (Object value : values) {
                table.add(Map.of("a", value));
            }
            table.writeTo(out);
        }
        return out.toString(StandardCharsets.UTF_8).lines().skip(1).toList();
    }

    @Test
    void numbersReadBackExactly() throws IOException {
        Random random = new Random(1);
        List<Double> numbers = DoubleStream.concat(
                        DoubleStream.of(0, -0.0, -3, 1e15, 0x1p63, 0.1f, Double.NaN, Double.NEGATIVE_INFINITY),
                        random.longs(500).mapToDouble(Double::longBitsToDouble))
                .boxed()
                .toList();
        assertThat(cells(numbers.toArray()).stream().map(Double::valueOf).toList())
                .isEqualTo(numbers);
        assertThat(cells(1e15, Long.MIN_VALUE + 1))
                .containsExactly("1000000000000000", "-9223372036854775807")
                .inOrder();
    }

    @Test
    void noTextIsAFormula() throws IOException {
        assertThat(cells("=a", "+a", "-a", "@a", " =a", "\ta", "a;=b", "a\"b", "é-a"))
                .containsExactly("'=a", "'+a", "'-a", "'@a", "' =a", "\"'\ta\"", "\"a;=b\"", "\"a\"\"b\"", "é-a")
                .inOrder();
    }

    @Test
    void aLaterColumnIsEmptyAboveAndRowsCanBeTakenBack() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (CsvTable table = new CsvTable(List.of("a"))) {
            table.add(Map.of("a", 1));
            table.keep();
            table.add(Map.of("a", "a long text"));
            table.revert();
            table.add(Map.of("b", 3));
            table.writeTo(out);
        }
        assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo("a,b\n1,\n,3\n");
    }
}
