package filtersmith.filters;

import filtersmith.PixelType;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The values that stand for no-data.
 *
 * @param shared that of every input without one of its own
 * @param result the one that was chosen for the result
 */
record NoDataValues(
        @Nullable Double shared,
        Map<Integer, Double> byInput,
        @Nullable Double result) implements Serializable {
    static final NoDataValues NONE = new NoDataValues(null, Map.of(), null);

    NoDataValues with(int input, double value) {
        Map<Integer, Double> all = new HashMap<>(byInput);
        all.put(input, value);
        return new NoDataValues(shared, Map.copyOf(all), result);
    }

    Optional<Double> of(int input) {
        return Optional.ofNullable(byInput.get(input)).or(() -> Optional.ofNullable(shared));
    }

    /** Returns the first input that has a value, whose value the result takes. */
    int leader() {
        return shared != null
                ? 0
                : byInput.keySet().stream().min(Integer::compare).orElse(0);
    }

    /** Returns the result's value, given the leader's pixel type. */
    double ofResult(PixelType input, PixelType output) {
        return NoData.ofResult(of(leader()).orElseThrow(), result, input, output);
    }

    @Override
    public String toString() {
        return (shared == null ? "" : ", noData=" + shared)
                + (byInput.isEmpty() ? "" : ", noDataByInput=" + new TreeMap<>(byInput))
                + (result == null ? "" : ", resultNoData=" + result);
    }
}
