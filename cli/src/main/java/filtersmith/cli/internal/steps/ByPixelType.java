package filtersmith.cli.internal.steps;

import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.io.Page;
import filtersmith.io.SampleKind;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** What a factory returns when the right filter depends on the samples that reach the step. */
interface ByPixelType {
    ImageFilter filterFor(PixelType input);

    /** Returns the filter for samples whose white may not be their type's. */
    default ImageFilter filterFor(PixelType input, int white) {
        return filterFor(input);
    }

    /** Returns whether the step gives samples a range of its own, which ends a white level such as 4095. */
    default boolean setsRange() {
        return false;
    }

    /** Returns whether the step takes earlier frames. */
    default boolean looksBack() {
        return false;
    }

    /** Returns what the results stand for. */
    default SampleKind kind() {
        return SampleKind.TONES;
    }

    /** Returns the pixel type that the step puts the same values in, if that is all it does. */
    default Optional<PixelType> keepsValuesIn() {
        return Optional.empty();
    }

    /** Returns the band that the step picks, if that is all it does. */
    default OptionalInt band() {
        return OptionalInt.empty();
    }

    /** Returns the step for these inputs, where it depends on more than the first. */
    default ByPixelType given(List<Page> pages) {
        return this;
    }
}
