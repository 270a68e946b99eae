package filtersmith.io.internal.filtering;

import filtersmith.DistanceFilter;
import filtersmith.DoubleLabelFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.LabelFilter;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.SampleKind;
import filtersmith.io.internal.Aspect;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What the metadata of a page still says of its filtered images. */
record ResultMeaning(Page page, boolean keepsWhite, Consumer<String> notes) {
    /** A conversion is asked to end the white level, and a writer names what a movement has ended. */
    private static final Set<Aspect> UNNOTED = Set.of(Aspect.WHITE, Aspect.PLACEMENT, Aspect.RESOLUTION);

    Metadata of(List<Image> results, List<Fit> fits) {
        Metadata before = page.metadata();
        Survey survey = fits.get(0).survey();
        Metadata after = survey.movement()
                .map(movement -> page.with(results, null, movement))
                .orElseGet(() -> page.with(results, null))
                .metadata();
        after = ColourSpaces.after(survey.steps(), after);
        after = after.withKind(kindAfter(before.kind(), survey.sequence()));
        if (after.kind() != SampleKind.TONES) {
            after = ColourSpaces.without(after).withWhite(null).withInverted(false);
        }
        if (!keepsWhite) {
            after = after.withWhite(null).withDisplayTable(null);
        }
        for (Aspect aspect : Aspect.values()) {
            if (!UNNOTED.contains(aspect) && aspect.isIn(before) && !aspect.isIn(after)) {
                notes.accept("The steps outdate " + aspect + ", which is left out.");
            }
        }
        return after.withInFileUnits(before.inFileUnits() && fits.stream().allMatch(Fit::keepsUnits))
                .withInFileBands(before.inFileBands() && fits.stream().allMatch(Fit::keepsBands));
    }

    private static SampleKind kindAfter(SampleKind before, List<ImageFilter> steps) {
        SampleKind kind = before;
        for (ImageFilter step : steps) {
            if (step instanceof LabelFilter || step instanceof DoubleLabelFilter) {
                kind = SampleKind.LABELS;
            } else if (step instanceof DistanceFilter) {
                kind = SampleKind.DISTANCES;
            } else if (kind != SampleKind.TONES && !Fit.keepsUnits(step)) {
                kind = SampleKind.DERIVED;
            }
        }
        return kind;
    }

    /** Returns a result with no sample above the white level that it has. */
    Image saturated(Image image, Metadata metadata, Scope scope) {
        if (metadata.white().isEmpty()) {
            return image;
        }
        int white = metadata.white().getAsInt();
        double mark = metadata.noData().orElse(Double.NaN);
        return scope.derived(image, image.layout(), picture -> {
            boolean lowered = false;
            for (int i = 0; i < picture.sampleCount(); i++) {
                if (picture.sample(i) > white && picture.sample(i) != mark && !PageAlpha.isAlpha(picture, i)) {
                    picture.setSample(i, white == mark ? white - 1 : white);
                    lowered = true;
                }
            }
            if (lowered) {
                notes.accept("Some results were lowered to the maxval, or white level, of " + white
                        + ". To keep them, first convert to the type's whole range.");
            }
            return picture;
        });
    }
}
