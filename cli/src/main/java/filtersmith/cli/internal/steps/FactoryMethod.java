package filtersmith.cli.internal.steps;

import static java.util.Objects.requireNonNull;

import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.MeasuringFilter;
import filtersmith.MultiOutputFilter;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.spi.Named;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A public static method that makes a filter, and whose parameters can all be typed by name. */
record FactoryMethod(Method method, List<Slot> slots) {
    /** Returns a class's factories, those that need fewer and narrower values first. */
    static List<FactoryMethod> allOf(Class<?> owner) {
        return Arrays.stream(owner.getDeclaredMethods())
                .filter(FactoryMethod::isFactory)
                .map(method -> new FactoryMethod(method, slots(method.getParameters())))
                .sorted(Comparator.comparingInt((FactoryMethod factory) ->
                                factory.requiredKeys().size())
                        .thenComparing(FactoryMethod::widths, Arrays::compare)
                        .thenComparing(factory -> factory.method.toString()))
                .toList();
    }

    private static boolean isFactory(Method method) {
        return Modifier.isPublic(method.getModifiers())
                && Modifier.isStatic(method.getModifiers())
                && (ImageFilter.class.isAssignableFrom(method.getReturnType())
                        || MultiOutputFilter.class.isAssignableFrom(method.getReturnType())
                        || MeasuringFilter.class.isAssignableFrom(method.getReturnType())
                        || method.getReturnType() == ByPixelType.class)
                && Arrays.stream(method.getParameters())
                        .allMatch(each -> each.isAnnotationPresent(Named.class)
                                && (each.getType() == Mask.class || Values.canParse(Slot.ForValue.typeOf(each))));
    }

    private static List<Slot> slots(Parameter[] parameters) {
        List<Slot> plain = slots(parameters, false);
        List<String> keys = keys(plain);
        return Set.copyOf(keys).size() == keys.size() ? plain : slots(parameters, true);
    }

    private static List<Slot> slots(Parameter[] parameters, boolean prefixed) {
        return Arrays.stream(parameters)
                .<Slot>map(parameter -> {
                    String name =
                            requireNonNull(parameter.getAnnotation(Named.class)).value();
                    return parameter.getType() == Mask.class
                            ? new Slot.ForMask(prefixed ? name + "." : "")
                            : Slot.ForValue.of(name, parameter);
                })
                .toList();
    }

    private static List<String> keys(List<Slot> slots) {
        return slots.stream().flatMap(slot -> slot.keys().stream()).toList();
    }

    List<String> keys() {
        return keys(slots);
    }

    List<String> requiredKeys() {
        return slots.stream()
                .filter(Slot::isRequired)
                .map(slot -> slot.keys().get(0))
                .toList();
    }

    String name() {
        return method.getName();
    }

    /** Compares as lists do, so that whole weights come before decimal ones whatever follows them. */
    private int[] widths() {
        return Arrays.stream(method.getParameterTypes()).mapToInt(Values::width).toArray();
    }

    /** Returns whether neither names nor values can tell the two apart. */
    boolean isConfusableWith(FactoryMethod other) {
        return !name().equals(other.name()) && Set.copyOf(slots).equals(Set.copyOf(other.slots));
    }

    /** Takes the name of the output to keep, if the filter has several. */
    Object invoke(Object[] values, @Nullable String output) {
        try {
            method.setAccessible(true);
            Object made = requireNonNull(method.invoke(null, values), "The factory returned null.");
            if (made instanceof MultiOutputFilter several) {
                made = several.outputs().stream()
                        .filter(each -> each.definition().name().endsWith("." + output))
                        .findFirst()
                        .orElseThrow();
            }
            return made;
        } catch (InvocationTargetException e) {
            Throwable thrown = requireNonNull(e.getCause());
            throw thrown instanceof IllegalArgumentException
                    ? Failure.usage(Failure.explain(thrown))
                    : Failure.of(thrown);
        } catch (IllegalAccessException e) {
            throw Failure.of(e);
        }
    }
}
