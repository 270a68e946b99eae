package filtersmith.cli.internal.steps;

import static java.util.Objects.requireNonNull;

import filtersmith.Size;
import filtersmith.cli.internal.messages.Choices;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.messages.SizeText;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads primitives, enums, text, sizes, arrays of them, and records of primitives. */
public final class Values {
    /** Narrowest first, which is the order in which overloads are tried. */
    private static final List<Class<?>> PRIMITIVES = List.of(
            boolean.class, char.class, byte.class, short.class, int.class, long.class, float.class, double.class);

    /** Stricter than Java's parser, which also takes hexadecimal and endings such as in 3d. */
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?((\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?|Infinity)|NaN");

    private Values() {}

    static boolean canParse(Class<?> type) {
        Class<?> element = element(type);
        return element.isPrimitive()
                || element.isEnum()
                || element == String.class
                || element == Size.class
                || isRecordOfPrimitives(type);
    }

    private static boolean isRecordOfPrimitives(Class<?> type) {
        return type.isRecord()
                && Arrays.stream(type.getRecordComponents())
                        .allMatch(each -> each.getType().isPrimitive());
    }

    static int width(Class<?> type) {
        return PRIMITIVES.indexOf(element(type));
    }

    /** Returns what a user may type, as {@code list} shows it. */
    static String placeholder(Class<?> type) {
        if (type.isArray()) {
            return placeholder(type.getComponentType()) + "/...";
        }
        if (type.isEnum()) {
            return String.join("|", spellings(type));
        }
        if (type == Size.class) {
            return "<XxY>";
        }
        if (type.isRecord()) {
            return Arrays.stream(type.getRecordComponents())
                    .map(each -> "<" + each.getName() + ">")
                    .collect(Collectors.joining("/"));
        }
        return type == boolean.class ? "true|false" : "<" + type.getSimpleName() + ">";
    }

    /** Returns a default value, followed by the other choices if they are few. */
    static String withAlternatives(String fallback, Class<?> type) {
        return type.isEnum()
                ? Stream.concat(Stream.of(fallback), spellings(type).stream())
                        .distinct()
                        .collect(Collectors.joining("|"))
                : fallback;
    }

    public static Object parse(String text, Class<?> type) {
        if (type.isArray()) {
            String[] items = text.split("/", -1);
            Object array = Array.newInstance(type.getComponentType(), items.length);
            for (int i = 0; i < items.length; i++) {
                Array.set(array, i, parse(items[i].strip(), type.getComponentType()));
            }
            return array;
        }
        if (type.isEnum()) {
            return Choices.parse(text, (Enum<?>[]) type.getEnumConstants());
        }
        if (type == Size.class) {
            return SizeText.parse(text);
        }
        if (type.isRecord()) {
            return record(text, type);
        }
        return switch (type.getName()) {
            case "boolean" -> bool(text);
            case "byte" -> (byte) whole(text, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case "short" -> (short) whole(text, Short.MIN_VALUE, Short.MAX_VALUE);
            case "char" -> (char) whole(text, Character.MIN_VALUE, Character.MAX_VALUE);
            case "int" -> (int) whole(text, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "long" -> whole(text, Long.MIN_VALUE, Long.MAX_VALUE);
            case "float" -> (float) inRange(text, Float.parseFloat(decimal(text)));
            case "double" -> inRange(text, Double.parseDouble(decimal(text)));
            default -> text;
        };
    }

    private static Object record(String text, Class<?> type) {
        Class<?>[] types = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        String[] items = text.split("/", -1);
        if (items.length != types.length) {
            throw Failure.usage("'" + text + "' does not have the form " + placeholder(type) + ".");
        }
        Object[] components = new Object[types.length];
        Arrays.setAll(components, i -> parse(items[i].strip(), types[i]));
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(types);
            constructor.setAccessible(true);
            return constructor.newInstance(components);
        } catch (InvocationTargetException refused) {
            throw Failure.usage(Failure.explain(requireNonNull(refused.getCause())));
        } catch (ReflectiveOperationException e) {
            throw Failure.of(e);
        }
    }

    private static Class<?> element(Class<?> type) {
        return type.isArray() ? type.getComponentType() : type;
    }

    private static List<String> spellings(Class<?> type) {
        return Arrays.stream(type.getEnumConstants())
                .map(each -> Choices.spelling((Enum<?>) each))
                .toList();
    }

    private static boolean bool(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw Choices.refusal(text, List.of("true", "false", "1", "0"));
        };
    }

    private static long whole(String text, long least, long most) {
        Failure refusal = Failure.usage("'" + text + "' is not a whole number from " + least + " to " + most + ".");
        long value;
        try {
            value = Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw refusal;
        }
        if (value < least || value > most) {
            throw refusal;
        }
        return value;
    }

    private static String decimal(String text) {
        if (!DECIMAL.matcher(text).matches()) {
            throw Failure.usage("'" + text + "' is not a number such as 0.5 or -2e3.");
        }
        return text;
    }

    private static double inRange(String text, double value) {
        if (Double.isInfinite(value) && !text.endsWith("Infinity")) {
            throw Failure.usage("'" + text + "' is too large.");
        }
        return value;
    }
}
