package filtersmith.cli.internal.steps;

import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.Page;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** A kind of step with its arguments. */
public final class Step {
    private final StepKind kind;
    private final ByPixelType filters;

    private Step(StepKind kind, ByPixelType filters) {
        this.kind = kind;
        this.filters = filters;
    }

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

    /** Refuses a step that takes another number of images. */
    public void checkInputs(int given, boolean isFirst) {
        List<InputDefinition> taken = (band().isPresent() ? kind.definitions().get(0) : definition()).inputs();
        if (taken.size() != given) {
            throw Failure.usage(name() + " takes "
                    + (taken.size() == 1
                            ? "one image"
                            : taken.stream()
                                    .map(InputDefinition::name)
                                    .collect(Collectors.joining(", ", taken.size() + " images (", ")")))
                    + ", but gets " + given + ". "
                    + (isFirst ? "Give -i once for each." : "Only the first step gets all the inputs."));
        }
    }

    /** Returns this step for these inputs. */
    Step given(List<Page> pages) {
        return new Step(kind, filters.given(pages));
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
        return filter instanceof GeneratedFilter generated
                ? generated.definition()
                : kind.definitions().get(0);
    }
}
