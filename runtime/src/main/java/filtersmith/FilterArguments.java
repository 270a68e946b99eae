package filtersmith;

import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.spi.Fact;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.Reduction;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Checks, copies and prints the arguments that a filter is created with. */
final class FilterArguments {
    private static final Mask POINT = Mask.square(1);
    private static final int PRINTED_ELEMENTS = 25;

    private FilterArguments() {}

    /** Takes a mask for each window without a fixed one, and clones the arrays among the values. */
    static Binding bind(FilterDefinition definition, Mask[] masks, Object[] values) {
        List<Mask> allMasks = new ArrayList<>();
        int nextMask = 0;
        for (InputDefinition input : definition.inputs()) {
            Mask fixed = input.fixedMask() == null ? POINT : input.fixedMask();
            allMasks.add(takesMask(input) ? present(masks[nextMask++], definition, input.name()) : fixed);
        }
        List<Object> copies = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            copies.add(copy(present(values[i], definition, definition.values().get(i))));
        }
        Binding binding = new Binding(definition, List.copyOf(allMasks), List.copyOf(copies), Border.REPLICATE);
        for (KernelDefinition kernel : definition.kernels()) {
            // Bins that no image could have are refused at once.
            TallyLayout.of(binding, kernel, Layout.C1);
            for (Reduction reduction : kernel.reductions()) {
                checkWeights(binding, reduction);
                if (reduction.operation() == Reduction.Operation.PERCENTILE) {
                    checkPercent(binding, reduction);
                }
            }
        }
        return binding;
    }

    /** Returns the masks and values as {@code name=value}, with long arrays cut short. */
    static String describe(Binding binding) {
        FilterDefinition definition = binding.definition();
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < definition.inputs().size(); i++) {
            InputDefinition input = definition.inputs().get(i);
            if (takesMask(input)) {
                text.add(input.name() + "=" + binding.masks().get(i));
            }
        }
        for (int i = 0; i < definition.values().size(); i++) {
            Object value = binding.given().get(i);
            if (!(value instanceof Fact)) {
                text.add(definition.values().get(i) + "=" + describeValue(value));
            }
        }
        return text.toString();
    }

    private static String describeValue(Object value) {
        if (!value.getClass().isArray()) {
            return value.toString();
        }
        int length = Array.getLength(value);
        StringJoiner text =
                new StringJoiner(", ", "[", length > PRINTED_ELEMENTS ? ", ... " + length + " in all]" : "]");
        for (int i = 0; i < Math.min(length, PRINTED_ELEMENTS); i++) {
            text.add(String.valueOf(Array.get(value, i)));
        }
        return text.toString();
    }

    private static boolean takesMask(InputDefinition input) {
        return input.kind() == InputDefinition.Kind.WINDOW && input.fixedMask() == null;
    }

    private static <T> T present(@Nullable T argument, FilterDefinition definition, String name) {
        if (argument == null) {
            throw new NullPointerException(definition.name() + "'s argument '" + name + "' is null.");
        }
        return argument;
    }

    private static Object copy(Object value) {
        if (!value.getClass().isArray()) {
            return value;
        }
        int length = Array.getLength(value);
        Object copy = Array.newInstance(value.getClass().getComponentType(), length);
        System.arraycopy(value, 0, copy, 0, length);
        return copy;
    }

    private static void checkPercent(Binding binding, Reduction reduction) {
        try {
            binding.rank(reduction);
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    binding.definition().name() + " cannot take " + describe(binding) + ": " + e.getMessage(), e);
        }
    }

    private static void checkWeights(Binding binding, Reduction reduction) {
        List<Integer> weights = reduction.weights();
        if (weights.isEmpty() || reduction.resamples()) {
            return;
        }
        Mask mask = binding.masks().get(reduction.input());
        List<String> names = binding.definition().values();
        int first = weights.get(0);
        int firstLength = Array.getLength(binding.values().get(first));
        if (reduction.operation() == Reduction.Operation.CONVOLVE) {
            WindowWeights.checkDense(mask, names.get(first), firstLength);
        } else {
            int second = weights.get(1);
            int secondLength = Array.getLength(binding.values().get(second));
            WindowWeights.checkSeparable(mask, names.get(first), firstLength, names.get(second), secondLength);
        }
    }
}
