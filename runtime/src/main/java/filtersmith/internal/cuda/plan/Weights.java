package filtersmith.internal.cuda.plan;

import filtersmith.internal.graph.Binding;
import java.lang.reflect.Array;
import java.util.stream.IntStream;

/** An array that a kernel receives. */
record Weights(Object array) {
    static Weights ofValue(Binding binding, int index) {
        return new Weights(binding.values().get(index));
    }

    boolean hasZero() {
        return IntStream.range(0, Array.getLength(array)).anyMatch(i -> Array.getDouble(array, i) == 0);
    }
}
