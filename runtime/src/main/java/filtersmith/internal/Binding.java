package filtersmith.internal;

import filtersmith.Mask;
import filtersmith.spi.FilterDefinition;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A filter with its checked arguments. Nobody writes to its arrays. */
public final class Binding {
    private final FilterDefinition definition;
    private final List<Mask> masks;
    private final List<Object> values;
    private final BorderRule border;
    private final Resident resident;
    private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>(2);

    /** Takes one mask for each input, fixed ones included; a sampler's is 1x1. */
    public Binding(
            FilterDefinition definition, List<Mask> masks, List<Object> values, BorderRule border, Resident resident) {
        this.definition = definition;
        this.masks = masks;
        this.values = values;
        this.border = border;
        this.resident = resident;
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

    public BorderRule border() {
        return border;
    }

    public Resident resident() {
        return resident;
    }

    /** Returns what a back end worked out from these arguments, computing it once. It must hold no device state. */
    public <T> T derived(Class<T> type, Function<Binding, T> derive) {
        Object known = derived.get(type);
        return type.cast(known != null ? known : derived.computeIfAbsent(type, unused -> derive.apply(this)));
    }
}
