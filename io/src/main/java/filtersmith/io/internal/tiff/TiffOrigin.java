package filtersmith.io.internal.tiff;

import filtersmith.io.FileFormat;
import filtersmith.io.FormatTags;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a TIFF page said that only another TIFF file can hold.
 *
 * @param tags those that are carried, as far as they still hold
 * @param masked whether the page's alpha was a mask
 * @param anonymous whether what describes people is to be left out
 */
record TiffOrigin(
        TagDirectory tags,
        Optional<StackDescription> stack,
        PagePlace place,
        PageForm form,
        boolean masked,
        boolean anonymous)
        implements FormatTags {

    @Override
    public FileFormat format() {
        return FileFormat.TIFF;
    }

    @Override
    public List<String> names() {
        return Stream.concat(stack.map(StackDescription::name).stream(), CarriedTags.names(tags))
                .distinct()
                .toList();
    }

    @Override
    public TiffOrigin stripped() {
        return new TiffOrigin(CarriedTags.stripped(tags), stack, place, form, masked, true);
    }
}
