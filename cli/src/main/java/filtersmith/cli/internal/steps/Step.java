package filtersmith.cli.internal.steps;

import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.Page;
import filtersmith.io.SampleKind;
import filtersmith.spi.FilterDefinition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** A kind of step with its arguments. */
public final class Step {
    private final StepKind kind;
    private final ByPixelType filters;
    private final StepRounds repeats;
    private final EarlierInputs earlier;

    private Step(Step original, ByPixelType filters) {
        this.kind = original.kind;
        this.filters = filters;
        this.repeats = original.repeats;
        this.earlier = original.earlier;
    }

    /** Refuses wrong arguments now, before any file is opened. */
    public Step(StepKind kind, StepText text) {
        this.kind = kind;
        Map<String, String> arguments = new LinkedHashMap<>(text.arguments());
        this.repeats = new StepRounds(kind.takeShared("repeat", arguments), kind.takeShared("until", arguments));
        this.earlier = EarlierInputs.of(kind.takeShared("earlier", arguments));
        this.filters = kind.create(arguments);
        try {
            if (filters.band().isEmpty()) {
                repeats.around(filters.filterFor(PixelType.U8));
            } else if (arguments.size() < text.arguments().size()) {
                throw Failure.usage("It picks a band once, from one frame. Leave repeat, until and earlier out.");
            }
            if (inputs() < 1) {
                throw Failure.usage(
                        "It takes only " + String.join(", ", allInputNames()) + ", and the first is the present"
                                + " frame. Give earlier fewer values, or choose a step of more inputs, such as difference.");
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
        int images = allInputNames().size();
        return images > 1 && !kind.definitions().isEmpty()
                ? kind.definitions()
                : KernelSources.of(
                        filter, images, kind.signature().coverage().layouts().get(0));
    }

    /** Returns how many images it takes. */
    public int inputs() {
        return allInputNames().size() - earlier.lags().size();
    }

    private List<String> allInputNames() {
        return (band().isPresent() ? kind.signature() : signature(filterFor(PixelType.U8))).inputs();
    }

    /** Refuses a step that takes another number of images. */
    public void checkInputs(int given, boolean isFirst) {
        List<String> taken = allInputNames().subList(0, inputs());
        if (taken.size() != given) {
            throw Failure.usage(name() + " takes "
                    + (taken.size() == 1 ? "one image" : taken.size() + " images (" + String.join(", ", taken) + ")")
                    + ", but gets " + given + ". "
                    + (isFirst ? "Give -i once for each." : "Only the first step gets all the inputs.")
                    + (taken.size() > given ? " For frames of one input, add earlier=1 or earlier=result." : ""));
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
        return new Step(
                this,
                filters.given(
                        Stream.concat(pages.stream(), earlier.lags().stream().map(lag -> pages.get(0)))
                                .toList()));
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

    /** Adds the repeats and the earlier inputs to one of its filters, whose result has this pixel type. */
    ImageFilter around(ImageFilter filter, PixelType result) {
        return earlier.around(repeats.around(filter), result);
    }

    boolean looksBack() {
        return filters.looksBack() || !earlier.lags().isEmpty();
    }

    Optional<String> loopReport() {
        return repeats.report(name());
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
