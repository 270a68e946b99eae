package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Binding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the methods around a recorded call impose on it: one border for all steps, and replacements for steps. */
final class Overrides {
    /** A replacement, and the one that its own calls go to. */
    private record Replacing(
            StepReplacement steps, @Nullable Replacing earlier) {}

    /** That of the outermost graph that sets one. */
    private @Nullable Border border;

    private @Nullable Replacing replacement;

    /** Starts from what another recording has now. */
    void inherit(Overrides enclosing) {
        border = enclosing.border;
        replacement = enclosing.replacement;
    }

    /** Records a replacement's work for a kernel, or returns null if there is no replacement. */
    @Nullable
    Image inPlaceOf(GeneratedFilter filter, List<? extends Image> inputs) {
        if (replacement == null) {
            return null;
        }
        GeneratedFilter step = border == null ? filter : filter.withBorder(border);
        return replaced(replacement, steps -> requireNonNull(steps.kernel(step, List.copyOf(inputs))));
    }

    /** Returns the images that the replacements have a filter measure. */
    List<? extends Image> measured(MeasuringFilter<?> filter, List<? extends Image> inputs) {
        MeasuringFilter<?> step = border == null || replacement == null ? filter : filter.withBorder(border);
        List<? extends Image> measured = inputs;
        for (Replacing each = replacement; each != null; each = each.earlier) {
            List<Image> given = List.copyOf(measured);
            measured = replaced(each, steps -> steps.measured(step, given));
        }
        return measured;
    }

    /** Records a composite filter by its parts, unless a replacement takes it whole. */
    Image composite(CompositeFilter filter, List<? extends Image> inputs, Supplier<Image> parts) {
        if (replacement == null) {
            return parts.get();
        }
        ImageFilter step = border == null ? filter : filter.withBorder(border);
        return replaced(replacement, steps -> steps.composite(step, List.copyOf(inputs)))
                .orElseGet(parts);
    }

    Binding bindingOf(KernelFilter filter) {
        return border == null ? filter.binding() : filter.binding().withBorder(border);
    }

    /** Records a method's calls with one border for all, unless that is null. */
    <T> T withBorder(@Nullable Border wanted, Supplier<T> method) {
        return with(replacement, border == null ? wanted : border, method);
    }

    /** Records a method with a replacement for its steps. */
    Image replacing(StepReplacement steps, Supplier<Image> method) {
        return with(new Replacing(steps, replacement), border, method);
    }

    int replacementCount() {
        return replacements().size();
    }

    /** Calls a replacement, counted from the innermost, which may record calls of its own. */
    <T> T askReplacement(int depth, Function<StepReplacement, T> call) {
        return replaced(replacements().get(depth), call);
    }

    StepReplacement replacement(int depth) {
        return replacements().get(depth).steps;
    }

    private List<Replacing> replacements() {
        List<Replacing> all = new ArrayList<>();
        for (Replacing each = replacement; each != null; each = each.earlier) {
            all.add(each);
        }
        return all;
    }

    /** A replacement's own calls keep their own borders. */
    private <T> T replaced(Replacing by, Function<StepReplacement, T> call) {
        return with(by.earlier, null, () -> call.apply(by.steps));
    }

    private <T> T with(@Nullable Replacing step, @Nullable Border edge, Supplier<T> method) {
        Replacing earlierStep = replacement;
        Border earlierBorder = border;
        replacement = step;
        border = edge;
        try {
            return method.get();
        } finally {
            replacement = earlierStep;
            border = earlierBorder;
        }
    }
}
