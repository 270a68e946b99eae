package filtersmith.internal.graph;

import filtersmith.Border;
import filtersmith.Mask;
import filtersmith.Resampling;
import filtersmith.spi.Fact;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.Reduction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A filter with its checked arguments. Nobody writes to its arrays. Equal bindings compute equal pixels. */
public final class Binding {
    private static final int MOST_INFORMED = 32;

    private final FilterDefinition definition;
    private final List<Mask> masks;
    private final List<Object> given;
    private final List<Object> arguments;
    private final List<Object> values;
    private final List<Fact> facts;
    private final Border border;
    private final Footprint[] footprints;
    private final Map<Object, Object> derived = new ConcurrentHashMap<>(2);

    /** By the answers to the facts. They are kept for what back ends derive from them. */
    private final Map<List<Integer>, Binding> informed;

    /** Takes one mask for each input, fixed ones included; a sampler's is 1x1. */
    public Binding(FilterDefinition definition, List<Mask> masks, List<Object> given, Border border) {
        this(definition, masks, given, border, fact -> 0, new ConcurrentHashMap<>(2));
    }

    @SuppressWarnings("EnumOrdinal") // each generated class checks the order of its enums
    private Binding(
            FilterDefinition definition,
            List<Mask> masks,
            List<Object> given,
            Border border,
            ToIntFunction<Fact> answers,
            Map<List<Integer>, Binding> informed) {
        this.definition = definition;
        this.masks = masks;
        this.given = given;
        this.informed = informed;
        this.facts = new ArrayList<>(0);
        this.arguments = new ArrayList<>(given);
        this.values = new ArrayList<>(given);
        for (int i = 0; i < given.size(); i++) {
            if (given.get(i) instanceof Fact fact) {
                facts.add(fact);
                arguments.set(i, answers.applyAsInt(fact));
            }
            values.set(i, given.get(i) instanceof Enum<?> constant ? constant.ordinal() : arguments.get(i));
        }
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

    /** Returns the values as the filter was created with them: primitives, arrays, enums and {@link Fact}s. */
    public List<Object> given() {
        return given;
    }

    /** Returns the values for the author's methods, where a fact is its answer. */
    public List<Object> arguments() {
        return arguments;
    }

    /** Returns the values for generated code, where also an enum is its ordinal. */
    public List<Object> values() {
        return values;
    }

    /** Returns whether a value is an int that has few choices, so that code may be made for each. */
    public boolean isChoice(int index) {
        return given.get(index) instanceof Enum
                || (given.get(index) instanceof Fact fact && fact.kind() == Fact.Kind.WHITE);
    }

    /** Returns this binding with answers to its facts. */
    public Binding knowing(ToIntFunction<Fact> answers) {
        if (facts.isEmpty()) {
            return this;
        }
        if (informed.size() > MOST_INFORMED) {
            informed.clear();
        }
        return informed.computeIfAbsent(
                facts.stream().map(answers::applyAsInt).toList(),
                unused -> new Binding(definition, masks, given, border, answers, informed));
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

    public Resampling resampling(Reduction reduction) {
        return (Resampling) values.get(reduction.weights().get(0));
    }

    public Binding withBorder(Border other) {
        return other.equals(border) ? this : new Binding(definition, masks, given, other);
    }

    /** Returns what a back end worked out from these arguments, computing it once. It must hold no device state. */
    public <T> T derived(Object key, Class<T> type, Supplier<T> derive) {
        Object known = derived.get(key);
        return type.cast(known != null ? known : derived.computeIfAbsent(key, unused -> derive.get()));
    }

    /** Returns whether the two differ at most in their values and their border's constants, and so read the same pixels. */
    public boolean readsLike(Binding other) {
        return Objects.equals(definition, other.definition)
                && border.mode() == other.border.mode()
                && masks.equals(other.masks);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Binding that
                        && Objects.equals(definition, that.definition)
                        && border.equals(that.border)
                        && masks.equals(that.masks)
                        && hasValuesOf(that));
    }

    private boolean hasValuesOf(Binding other) {
        boolean same = true;
        for (int i = 0; same && i < values.size(); i++) {
            same = Objects.deepEquals(values.get(i), other.values.get(i));
        }
        return same;
    }

    @Override
    public int hashCode() {
        return Objects.hash(definition.name(), border, masks, Arrays.deepHashCode(values.toArray()));
    }
}
