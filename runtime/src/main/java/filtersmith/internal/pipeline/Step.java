package filtersmith.internal.pipeline;

import filtersmith.ImageFilter;
import filtersmith.internal.Access;
import filtersmith.internal.Binding;
import filtersmith.internal.BorderRule;
import filtersmith.spi.GeneratedFilter;
import filtersmith.spi.InputDefinition.Kind;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One filter of a pipeline, with what is known about it. Of a user's own implementation of the interface, nothing is.
 *
 * @param binding that of a generated filter
 * @param compositeHalo that of a built-in made of several passes, which keeps its one input's variant and size
 */
public record Step(
        ImageFilter filter,
        @Nullable Binding binding,
        @Nullable Halo compositeHalo) {
    private static final Map<Class<?>, Function<ImageFilter, Halo>> COMPOSITES = new ConcurrentHashMap<>();

    /** Makes a built-in of several passes known. It must not depend on a pixel's position. */
    public static <F extends ImageFilter> void registerComposite(Class<F> type, Function<F, Halo> halo) {
        COMPOSITES.put(type, filter -> halo.apply(type.cast(filter)));
    }

    static Step of(ImageFilter filter) {
        if (filter instanceof GeneratedFilter generated) {
            return new Step(filter, Access.binding(generated), null);
        }
        Function<ImageFilter, Halo> composite = COMPOSITES.get(filter.getClass());
        return new Step(filter, null, composite == null ? null : composite.apply(filter));
    }

    String name() {
        return binding == null ? filter.toString() : binding.definition().name();
    }

    boolean isKnown() {
        return binding != null || compositeHalo != null;
    }

    Kind kindOf(int input) {
        return binding == null
                ? Kind.WINDOW
                : binding.definition().inputs().get(input).kind();
    }

    boolean has(Kind kind) {
        return binding != null && binding.definition().inputs().stream().anyMatch(input -> input.kind() == kind);
    }

    Halo haloOf(int input) {
        if (binding != null) {
            return Halo.of(binding.masks().get(input), binding.border().mode() == BorderRule.Mode.WRAP);
        }
        return compositeHalo == null ? Halo.NONE : compositeHalo;
    }
}
