package filtersmith;

import filtersmith.internal.BorderRule;
import filtersmith.internal.BorderRule.Mode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a filter reads beyond the edge of an image, shown here for the row {@code abcd}. A region reads its real
 * neighbours: the border begins at the edge of its parent.
 */
public final class Border {
    /** Repeats the edge pixel: {@code aaa|abcd|ddd}. This is the default. */
    public static final Border REPLICATE = new Border(Mode.REPLICATE, List.of());

    /** Reflects, repeating the edge pixel: {@code cba|abcd|dcb}. */
    public static final Border REFLECT = new Border(Mode.REFLECT, List.of());

    /** Reflects about the edge pixel, also known as reflect-101: {@code dcb|abcd|cba}. */
    public static final Border MIRROR = new Border(Mode.MIRROR, List.of());

    /** Continues from the opposite edge: {@code bcd|abcd|abc}. */
    public static final Border WRAP = new Border(Mode.WRAP, List.of());

    private final BorderRule rule;

    private Border(Mode mode, List<Double> constants) {
        this.rule = new BorderRule(mode, constants);
    }

    /**
     * Returns a border of one value for all channels, or of one for each. Three values also suit AC4, whose alpha then
     * reads 0, and a one-channel input among several takes the first. The values are rounded and saturated as the
     * input's pixel type would store them.
     */
    public static Border constant(double... values) {
        if (values.length < 1 || values.length > 4) {
            throw new IllegalArgumentException("A constant border cannot have " + values.length
                    + " values. Give one for all channels, or one for each.");
        }
        return new Border(Mode.CONSTANT, Arrays.stream(values).boxed().toList());
    }

    BorderRule rule() {
        return rule;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Border that && rule.equals(that.rule);
    }

    @Override
    public int hashCode() {
        return rule.hashCode();
    }

    @Override
    public String toString() {
        return rule.mode() == Mode.CONSTANT
                ? rule.constants().stream().map(String::valueOf).collect(Collectors.joining(", ", "constant(", ")"))
                : rule.mode().name();
    }
}
