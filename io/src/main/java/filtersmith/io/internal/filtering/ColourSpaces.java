package filtersmith.io.internal.filtering;

import filtersmith.GeneratedFilter;
import filtersmith.filters.ColourMapFilter;
import filtersmith.filters.HsvToRgbFilter;
import filtersmith.filters.LabToRgbFilter;
import filtersmith.filters.LinearToSrgbFilter;
import filtersmith.filters.RgbToHsvFilter;
import filtersmith.filters.RgbToLabFilter;
import filtersmith.filters.RgbToYCbCrFilter;
import filtersmith.filters.SrgbToLinearFilter;
import filtersmith.filters.YCbCrToRgbFilter;
import filtersmith.io.Metadata;
import filtersmith.io.internal.embedded.ExifBlock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Keeps a page from claiming a colour space that its steps have left. */
final class ColourSpaces {
    private static final Map<Class<?>, Class<?>> INVERSES = Map.of(
            RgbToHsvFilter.class, HsvToRgbFilter.class,
            RgbToLabFilter.class, LabToRgbFilter.class,
            RgbToYCbCrFilter.class, YCbCrToRgbFilter.class,
            SrgbToLinearFilter.class, LinearToSrgbFilter.class);

    private ColourSpaces() {}

    /** Returns the metadata without what describes its colours, unless each conversion among the steps is undone. */
    static Metadata after(List<GeneratedFilter> steps, Metadata metadata) {
        Deque<Class<?>> open = new ArrayDeque<>();
        for (GeneratedFilter step : steps) {
            Class<?> kind = step.getClass();
            if (!open.isEmpty() && (kind == INVERSES.get(open.peek()) || open.peek() == INVERSES.get(kind))) {
                open.pop();
            } else if (INVERSES.containsKey(kind) || INVERSES.containsValue(kind) || step instanceof ColourMapFilter) {
                open.push(kind);
            }
        }
        return open.isEmpty() ? metadata : without(metadata);
    }

    static Metadata without(Metadata metadata) {
        return metadata.withProfile(null)
                .withColourTags(null)
                .withDisplayTable(null)
                .withExif(metadata.exif().map(ExifBlock::withoutColourSpace).orElse(null));
    }
}
