package filtersmith.cli.internal.steps;

import static java.util.Objects.requireNonNull;

import filtersmith.Mask;
import filtersmith.Size;
import filtersmith.cli.internal.messages.Choices;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.messages.SizeText;
import java.lang.invoke.MethodType;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One parameter of a factory method, and the step arguments that fill it. */
sealed interface Slot {
    /** Returns the names of its arguments. */
    List<String> keys();

    /** Returns whether the first argument must be given. The others never must. */
    boolean isRequired();

    String usage();

    Object fill(Map<String, String> arguments);

    private static <T> T read(String key, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (Failure | IllegalArgumentException e) {
            throw Failure.usage("Cannot use this " + key + ". " + e.getMessage());
        }
    }

    /**
     * A primitive, enum, text, size or array.
     *
     * @param fallback the text that stands for an argument that is left out
     * @param wrapped whether the parameter is an {@link Optional} of the type
     */
    record ForValue(String name, Class<?> type, Optional<String> fallback, boolean wrapped) implements Slot {
        static ForValue of(String name, Parameter parameter) {
            return new ForValue(
                    name,
                    typeOf(parameter),
                    Optional.ofNullable(parameter.getAnnotation(Default.class)).map(Default::value),
                    parameter.getType() == Optional.class);
        }

        static Class<?> typeOf(Parameter parameter) {
            return parameter.getParameterizedType() instanceof ParameterizedType generic
                            && generic.getRawType() == Optional.class
                            && generic.getActualTypeArguments()[0] instanceof Class<?> content
                    ? MethodType.methodType(content).unwrap().returnType()
                    : parameter.getType();
        }

        @Override
        public List<String> keys() {
            return List.of(name);
        }

        @Override
        public boolean isRequired() {
            return !wrapped && fallback.isEmpty();
        }

        @Override
        public String usage() {
            return name + "="
                    + fallback.map(text -> Values.withAlternatives(text, type)).orElse(Values.placeholder(type));
        }

        @Override
        public Object fill(Map<String, String> arguments) {
            Optional<Object> value = Optional.ofNullable(arguments.get(name))
                    .or(() -> fallback)
                    .map(text -> read(name, () -> Values.parse(text, type)));
            return wrapped ? value : value.orElseThrow();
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
        public boolean isRequired() {
            return true;
        }

        @Override
        public String usage() {
            return prefix + "size=<N|WxH>[," + prefix + "shape=rectangle|cross|disk|<0|1>/...][," + prefix
                    + "anchor=<XxY>]";
        }

        @Override
        public Mask fill(Map<String, String> arguments) {
            Mask full = read(prefix + "size", () -> {
                Size size = SizeText.parse(requireNonNull(arguments.get(prefix + "size")));
                return Mask.rectangle(size.width(), size.height());
            });
            Mask mask =
                    read(prefix + "shape", () -> shaped(full, arguments.getOrDefault(prefix + "shape", "rectangle")));
            String anchor = arguments.get(prefix + "anchor");
            return anchor == null
                    ? mask
                    : read(prefix + "anchor", () -> {
                        Size at = SizeText.parse(anchor);
                        return mask.withAnchor(at.width(), at.height());
                    });
        }

        private static Mask shaped(Mask full, String text) {
            int width = full.width();
            int height = full.height();
            if (text.matches("[01].*")) {
                return Mask.of(width, height, (boolean[]) Values.parse(text, boolean[].class));
            }
            Shape shape = Choices.parse(text, Shape.values());
            if (shape == Shape.DISK && (width != height || width % 2 == 0)) {
                throw Failure.usage("A disk needs one odd size, such as 5, but got " + width + "x" + height + ".");
            }
            return switch (shape) {
                case RECTANGLE -> full;
                case CROSS -> Mask.cross(width, height);
                case DISK -> Mask.disk(width / 2);
            };
        }
    }
}
