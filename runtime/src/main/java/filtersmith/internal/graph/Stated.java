package filtersmith.internal.graph;

import static java.util.Objects.requireNonNull;

import filtersmith.Affine;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.spi.Sizing;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a filter with {@code @OutputSize} states for inputs of these sizes. It calls the author's methods, and checks them. */
public record Stated(Binding binding, List<Size> inputs) {
    static Stated of(Binding binding, List<Node> inputs) {
        return new Stated(
                binding, inputs.stream().map(input -> input.shape().size()).toList());
    }

    public Size size() {
        Size size = call("@OutputSize", values -> sizing().size().apply(inputs, values));
        if (size.width() < 1 || size.height() < 1) {
            throw new IllegalArgumentException(method("@OutputSize") + " gives " + size + given()
                    + ", but each side needs at least 1 pixel. Check the filter's arguments"
                    + (size.width() < 0 || size.height() < 0 ? ", and whether an int overflowed." : "."));
        }
        return size;
    }

    Shape shape(PixelType type, Layout layout) {
        Size size = size();
        try {
            return Shape.checked(type, layout, size.width(), size.height());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    method("@OutputSize") + " gives " + size + given() + ". " + e.getMessage(), e);
        }
    }

    public Optional<Affine> toInput() {
        return Optional.ofNullable(sizing().toInput())
                .map(method -> call("@ToInput", values -> method.apply(inputs, values)));
    }

    /** Returns what a sampler with {@code @Reads} is asked for, before its border answers. */
    Area reads(int input, Area computed) {
        Sizing.ReadsMethod method = requireNonNull(sizing().reads().get(input));
        Region part = new Region(computed.x(), computed.y(), computed.width(), computed.height());
        Region read = call("@Reads", values -> method.call(inputs, values, part));
        if (read.width() < 0 || read.height() < 0) {
            throw new IllegalArgumentException(method("@Reads") + " gives " + read + " for the part " + part
                    + ", but a side cannot be negative. Check its order, and whether an int overflowed.");
        }
        return new Area(read.x(), read.y(), (long) read.x() + read.width(), (long) read.y() + read.height());
    }

    private Sizing sizing() {
        return requireNonNull(binding.definition().sizing());
    }

    private <T> T call(String annotation, Function<Object[], @Nullable T> method) {
        T answer;
        try {
            answer = method.apply(binding.arguments().toArray());
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    e instanceof IllegalArgumentException && e.getMessage() != null
                            ? binding.definition().name() + " cannot run" + given() + ": " + e.getMessage()
                            : method(annotation) + " threw " + e + given() + ". Check the filter's arguments.",
                    e);
        }
        if (answer == null) {
            throw new IllegalArgumentException(method(annotation) + " returned null" + given() + ". Return a value.");
        }
        return answer;
    }

    private String method(String annotation) {
        return binding.definition().name() + "'s " + annotation + " method";
    }

    /** Returns text such as {@code " for a 4x3 input"}. */
    String given() {
        return inputs.size() == 1
                ? " for a " + inputs.get(0) + " input"
                : inputs.stream().map(Size::toString).collect(Collectors.joining(" and ", " for inputs of ", ""));
    }
}
