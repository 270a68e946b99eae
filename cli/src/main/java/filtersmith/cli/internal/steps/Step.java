package filtersmith.cli.internal.steps;

import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.spi.FilterDefinition;
import java.util.OptionalInt;

/** A kind of step with its arguments. */
public final class Step {
    private final StepKind kind;
    private final ByPixelType filters;

    /** Refuses wrong arguments now, before any file is opened. */
    public Step(StepKind kind, StepText text) {
        this.kind = kind;
        this.filters = kind.create(text.arguments());
        try {
            if (filters.band().isEmpty()) {
                filters.filterFor(PixelType.U8);
            }
        } catch (IllegalArgumentException e) {
            throw Failure.usage(Failure.explain(e));
        }
    }

    /** Returns the definition of the filter that 8u samples get. */
    public FilterDefinition definition() {
        return definition(filterFor(PixelType.U8));
    }

    String name() {
        return kind.name();
    }

    ImageFilter filterFor(PixelType input) {
        return filters.filterFor(input);
    }

    ImageFilter filterFor(PixelType input, int white) {
        return filters.filterFor(input, white);
    }

    boolean setsRange() {
        return filters.setsRange();
    }

    OptionalInt band() {
        return filters.band();
    }

    FilterDefinition definition(ImageFilter filter) {
        return filter instanceof GeneratedFilter generated ? generated.definition() : kind.definitions().get(0);
    }
}
