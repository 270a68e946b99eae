package filtersmith.io.internal.tiff;

import filtersmith.io.Animation;
import filtersmith.io.Axes;
import java.util.Optional;
import java.util.stream.Stream;

/** A page whose samples are in the file, and whose tags wait for the last page. */
record WrittenPage(
        TagDirectory tags,
        PageForm form,
        Optional<Axes> axes,
        Optional<Animation> animation,
        Optional<TiffOrigin> origin) {
    /** Returns where the page came from, if that is the given stack. */
    @SuppressWarnings("ReferenceEquality") // Two files may have equal descriptions.
    Optional<TiffOrigin> originIn(StackDescription stack) {
        return origin.filter(from -> from.stack().orElse(null) == stack);
    }

    WrittenPage withAxes(Optional<Axes> other) {
        return new WrittenPage(tags, form, other, animation, origin);
    }

    boolean isLaidOutAs(WrittenPage other) {
        return Stream.of(Tags.WIDTH, Tags.HEIGHT, Tags.BITS, Tags.SAMPLE_FORMAT, Tags.COMPRESSION)
                .allMatch(tag -> tags.field(tag).equals(other.tags.field(tag)));
    }

    Optional<Axes.Axis> axis(char name) {
        return axes.stream()
                .flatMap(present -> present.all().stream())
                .filter(axis -> axis.name() == name)
                .findFirst();
    }
}
