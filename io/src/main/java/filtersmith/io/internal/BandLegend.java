package filtersmith.io.internal;

import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the bands and their values stand for, as far as both TIFF and Zarr can say it. A value is a sample times the scale, plus the offset.
 *
 * @param names one for each band, or none
 */
public record BandLegend(List<String> names, double scale, double offset, String unit) {
    public static final BandLegend NONE = new BandLegend(List.of(), 1, 0, "");
    public static final String OUTDATED_VALUES =
            "the scale, offset and unit of the values, since the steps have changed them";

    /** Returns what still holds for a page that came from another format. */
    public static BandLegend foreignTo(FileFormat format, PageShape shape, Metadata metadata, Consumer<String> lose) {
        BandLegend read = StackTags.of(metadata)
                .filter(tags -> tags.format() != format)
                .map(StackTags::legend)
                .orElse(NONE);
        boolean keepsNames = read.names.size() == shape.bands() && (metadata.inFileBands() || shape.bands() == 1);
        if (!keepsNames && !read.names.isEmpty()) {
            lose.accept("the names of the bands, since those have changed");
        }
        if (!metadata.inFileUnits() && (read.isScaled() || !read.unit.isEmpty())) {
            lose.accept(OUTDATED_VALUES);
        }
        BandLegend values = metadata.inFileUnits() ? read : NONE;
        return new BandLegend(keepsNames ? read.names : List.of(), values.scale, values.offset, values.unit);
    }

    public boolean isScaled() {
        return scale != 1 || offset != 0;
    }
}
