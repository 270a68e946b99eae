package filtersmith.cli.internal.steps;

import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.Page;
import filtersmith.io.SampleKind;
import filtersmith.spi.FilterDefinition;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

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

    /** Returns the kernels that 8u samples meet. */
    public List<FilterDefinition> kernels() {
        ImageFilter filter = filterFor(PixelType.U8);
        if (filter instanceof GeneratedFilter generated) {
            return List.of(generated.definition());
        }
        return inputs() > 1 && !kind.definitions().isEmpty()
                ? kind.definitions()
                : KernelSources.of(
                        filter, inputs(), kind.signature().coverage().layouts().get(0));
    }

    /** Returns how many images it takes. */
    public int inputs() {
        return inputNames().size();
    }

    private List<String> inputNames() {
        return (band().isPresent() ? kind.signature() : signature(filterFor(PixelType.U8))).inputs();
    }

    /** Refuses a step that takes another number of images. */
    public void checkInputs(int given, boolean isFirst) {
        List<String> taken = inputNames();
        if (taken.size() != given) {
            throw Failure.usage(name() + " takes "
                    + (taken.size() == 1 ? "one image" : taken.size() + " images (" + String.join(", ", taken) + ")")
                    + ", but gets " + given + ". "
                    + (isFirst ? "Give -i once for each." : "Only the first step gets all the inputs."));
        }
    }

    boolean moves() {
        return kind.moves();
    }

    SampleKind gives() {
        return filters.kind();
    }

    Optional<PixelType> keepsValuesIn() {
        return filters.keepsValuesIn();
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

    StepSignature signature(ImageFilter filter) {
        return filter instanceof GeneratedFilter generated
                ? StepSignature.of(generated.definition())
                : kind.signature();
    }
}
