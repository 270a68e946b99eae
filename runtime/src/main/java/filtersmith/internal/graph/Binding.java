package filtersmith.internal.graph;

import filtersmith.Border;
import filtersmith.Mask;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.Reduction;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A filter with its checked arguments. Nobody writes to its arrays. Equal bindings compute equal pixels. */
public final class Binding {
    private final FilterDefinition definition;
    private final List<Mask> masks;
    private final List<Object> values;
    private final Border border;
    private final Footprint[] footprints;
    private final Map<Object, Object> derived = new ConcurrentHashMap<>(2);

    /** Takes one mask for each input, fixed ones included; a sampler's is 1x1. */
    public Binding(FilterDefinition definition, List<Mask> masks, List<Object> values, Border border) {
        this.definition = definition;
        this.masks = masks;
        this.values = values;
        this.border = border;
        footprints = new Footprint[masks.size()];
        for (int i = 0; i < footprints.length; i++) {
            footprints[i] = switch (definition.inputs().get(i).kind()) {
                case WINDOW -> new Footprint.Around(masks.get(i), border.mode());
                case HALF_SIZE_WINDOW -> new Footprint.Halved();
                case SAMPLER -> new Footprint.Whole();
            };
        }
    }

    public FilterDefinition definition() {
        return definition;
    }

    public List<Mask> masks() {
        return masks;
    }

    public List<Object> values() {
        return values;
    }

    public Border border() {
        return border;
    }

    public Footprint footprint(int input) {
        return footprints[input];
    }

    /** Returns the index, from 0, of the sample that a {@code PERCENTILE} picks from its sorted window. */
    public int rank(Reduction reduction) {
        return masks.get(reduction.input()).rankOf(percent(reduction));
    }

    public double percent(Reduction reduction) {
        return Objects.requireNonNull(reduction.percent()).applyAsDouble(values);
    }

    public Binding withBorder(Border other) {
        return other.equals(border) ? this : new Binding(definition, masks, values, other);
    }

    /** Returns what a back end worked out from these arguments, computing it once. It must hold no device state. */
    public <T> T derived(Object key, Class<T> type, Supplier<T> derive) {
        Object known = derived.get(key);
        return type.cast(known != null ? known : derived.computeIfAbsent(key, unused -> derive.get()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Binding that
                        && definition.equals(that.definition)
                        && border.equals(that.border)
                        && masks.equals(that.masks)
                        && Arrays.deepEquals(values.toArray(), that.values.toArray()));
    }

    @Override
    public int hashCode() {
        return Objects.hash(definition.name(), border, masks, Arrays.deepHashCode(values.toArray()));
    }
}
