package filtersmith.io.internal.tiff;

import filtersmith.Size;
import filtersmith.io.FileFormat;
import filtersmith.io.Movement;
import filtersmith.io.internal.BandLegend;
import filtersmith.io.internal.StackChannel;
import filtersmith.io.internal.StackTags;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a TIFF page said that only another TIFF file can hold.
 *
 * @param tags those that are carried, as far as they still hold
 * @param anonymous whether what describes people is to be left out
 * @param movement how the picture has moved since it was read, if at all
 */
record TiffOrigin(
        TagDirectory tags,
        Optional<StackDescription> stack,
        PagePlace place,
        PageForm form,
        boolean anonymous,
        Optional<Movement> movement)
        implements StackTags {

    @Override
    public FileFormat format() {
        return FileFormat.TIFF;
    }

    @Override
    public List<String> names() {
        return names(StackDescription::givesOnlyTiming, tags);
    }

    @Override
    public List<String> otherNames() {
        return names(
                StackDescription::givesOnlyAxesAndChannels,
                GdalLegend.isAll(tags, form.bands()) ? tags.only(tag -> tag != Tags.GDAL_METADATA) : tags);
    }

    @Override
    public BandLegend legend() {
        return GdalLegend.read(tags, form.bands());
    }

    private List<String> names(Predicate<StackDescription> isCarried, TagDirectory left) {
        return Stream.concat(
                        stack.filter(isCarried.negate()).map(StackDescription::name).stream(), CarriedTags.names(left))
                .distinct()
                .toList();
    }

    @Override
    public int page() {
        return stack.map(all -> all.number(place)).orElse(place.number());
    }

    @Override
    public List<StackChannel> channels() {
        return stack.map(all -> all.channels(place)).orElse(List.of());
    }

    @Override
    public TiffOrigin stripped() {
        return new TiffOrigin(CarriedTags.stripped(tags), stack, place, form, true, movement);
    }

    @Override
    public TiffOrigin moved(Movement next, Consumer<String> lose) {
        Movement all = movement.map(first -> first.then(next)).orElse(next);
        return new TiffOrigin(CarriedTags.moved(tags, next, lose), stack, place, form, anonymous, Optional.of(all));
    }

    /** Returns how the picture has become one of this form. Another size alone says that it moved, and not how. */
    Optional<Movement> movementTo(PageForm written) {
        Size reached = movement.map(Movement::to).orElse(form.size());
        return reached.equals(written.size())
                ? movement.filter(known -> !known.isNone())
                : Optional.of(new Movement(form.size(), written.size(), Optional.empty()));
    }
}
