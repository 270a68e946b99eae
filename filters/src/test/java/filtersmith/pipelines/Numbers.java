package filtersmith.pipelines;

import filtersmith.Extreme;
import filtersmith.Extremes;
import filtersmith.Measured;
import filtersmith.Measurement;
import filtersmith.Total;
import filtersmith.Totals;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Reads all that measurements hold, for comparing them. */
final class Numbers {
    private Numbers() {}

    static List<String> of(Measurement<?> measurement) {
        return measurement.parts().stream()
                .flatMap(all -> IntStream.range(0, all.channels()).mapToObj(c -> all.name() + c + of(all.channel(c))))
                .toList();
    }

    private static List<?> of(Measured<?> one) {
        if (one instanceof Total<?> total) {
            return List.of(total.asLong());
        } else if (one instanceof Extreme<?> extreme) {
            return List.of(extreme.asDouble(), extreme.place());
        } else if (one instanceof Totals<?> totals) {
            return Arrays.stream(totals.toDoubles()).boxed().toList();
        }
        Extremes<?> extremes = (Extremes<?>) one;
        return IntStream.range(0, extremes.bins())
                .mapToObj(bin -> List.of(extremes.asDouble(bin), extremes.place(bin)))
                .toList();
    }
}
