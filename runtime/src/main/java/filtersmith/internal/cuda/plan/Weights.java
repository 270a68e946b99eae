package filtersmith.internal.cuda.plan;

import filtersmith.internal.Binding;
import filtersmith.internal.Resident;
import org.jspecify.annotations.Nullable;

/**
 * An array that a kernel receives.
 *
 * @param place where its true content is, if only the GPU knows that
 */
record Weights(Object array, Resident.@Nullable Place place) {
    static Weights ofValue(Binding binding, int index) {
        return new Weights(
                binding.values().get(index), binding.resident().arrays().get(index));
    }
}
