package filtersmith.cli.internal.steps;

import static java.util.Objects.requireNonNull;

import filtersmith.Mask;
import filtersmith.cli.internal.files.Size;
import filtersmith.cli.internal.messages.Choices;
import filtersmith.cli.internal.messages.Failure;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One parameter of a factory method, and the step arguments that fill it. */
sealed interface Slot {
    /** Returns the names of its arguments. The first is required. */
    List<String> keys();

    String usage();

    Object fill(Map<String, String> arguments);

    private static <T> T read(Map<String, String> arguments, String key, Function<String, T> parser) {
        try {
            return parser.apply(requireNonNull(arguments.get(key)));
        } catch (Failure | IllegalArgumentException e) {
            throw Failure.usage("Cannot use this " + key + ". " + e.getMessage());
        }
    }

    record ForValue(String name, Class<?> type) implements Slot {
        @Override
        public List<String> keys() {
            return List.of(name);
        }

        @Override
        public String usage() {
            return name + "=" + Values.placeholder(type);
        }

        @Override
        public Object fill(Map<String, String> arguments) {
            return read(arguments, name, text -> Values.parse(text, type));
        }
    }

    /** The prefix is empty unless plain names would clash. */
    record ForMask(String prefix) implements Slot {
        private enum Shape {
            RECTANGLE,
            CROSS,
            DISK
        }

        @Override
        public List<String> keys() {
            return List.of(prefix + "size", prefix + "shape", prefix + "anchor");
        }

        @Override
        public String usage() {
            return prefix + "size=<N|WxH>[," + prefix + "shape=rectangle|cross|disk][," + prefix + "anchor=<XxY>]";
        }

        @Override
        public Mask fill(Map<String, String> arguments) {
            Shape shape = arguments.containsKey(prefix + "shape")
                    ? read(arguments, prefix + "shape", text -> Choices.parse(text, Shape.values()))
                    : Shape.RECTANGLE;
            Mask mask = read(arguments, prefix + "size", text -> mask(shape, Size.parse(text)));
            if (!arguments.containsKey(prefix + "anchor")) {
                return mask;
            }
            return read(arguments, prefix + "anchor", text -> {
                Size anchor = Size.parse(text);
                return mask.withAnchor(anchor.width(), anchor.height());
            });
        }

        private static Mask mask(Shape shape, Size size) {
            if (shape == Shape.DISK && (size.width() != size.height() || size.width() % 2 == 0)) {
                throw Failure.usage("A disk needs one odd size, such as 5, but got " + size + ".");
            }
            return switch (shape) {
                case RECTANGLE -> Mask.rectangle(size.width(), size.height());
                case CROSS -> Mask.cross(size.width(), size.height());
                case DISK -> Mask.disk(size.width() / 2);
            };
        }
    }
}
