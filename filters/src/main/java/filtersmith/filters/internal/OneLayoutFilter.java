package filtersmith.filters.internal;

import filtersmith.Border;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.internal.Access;
import filtersmith.internal.Binding;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.GeneratedFilter;
import java.util.List;

/** A filter narrowed to one of its layouts, so that it can allocate an output that its inputs do not decide. */
public final class OneLayoutFilter extends GeneratedFilter {
    private OneLayoutFilter(FilterDefinition definition, Object[] values) {
        super(definition, new Mask[0], values);
    }

    private OneLayoutFilter(OneLayoutFilter original, Border border) {
        super(original, border);
    }

    /** Takes a filter whose windows all have a {@code @Radius}. */
    public static ImageFilter of(GeneratedFilter filter, Layout layout) {
        Binding binding = Access.binding(filter);
        FilterDefinition all = binding.definition();
        FilterDefinition one = new FilterDefinition(
                all.contract(),
                all.name(),
                all.cudaSource(),
                all.types(),
                List.of(layout),
                all.inputs(),
                all.output(),
                all.values(),
                all.kernels());
        return new OneLayoutFilter(one, binding.values().toArray());
    }

    @Override
    public ImageFilter withBorder(Border border) {
        return new OneLayoutFilter(this, border);
    }
}
