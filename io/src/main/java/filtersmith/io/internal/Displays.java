package filtersmith.io.internal;

import filtersmith.PixelType;
import filtersmith.io.DisplayTable;
import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.internal.pixels.Picture;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Keeps the look of gray that has a display table or an inverted scale, in a format that knows neither. */
final class Displays {
    private static final int DEEP_WHITE = 65_535;

    private Displays() {}

    /** A palette PNG keeps both the samples and their look. Elsewhere the samples become what they look like. */
    static HostPage fit(HostPage page, FileFormat format, Consumer<String> losses) {
        Picture picture = page.picture();
        Metadata metadata = page.metadata();
        boolean plain = metadata.displayTable().isEmpty() && !metadata.inverted();
        if (plain || format.streams() || !format.types().contains(picture.type())) {
            return page;
        }
        Metadata without = metadata.withDisplayTable(null).withInverted(false);
        if (picture.hasColour() || !picture.bands().areUsual()) {
            return new HostPage(picture, without);
        }
        DisplayTable table = metadata.displayTable().orElseGet(() -> inverting(page.white()));
        if (becomesPalette(page, format)) {
            return new HostPage(picture, without.withWhite(null).withDisplayTable(table));
        }
        boolean gray = table.red().equals(table.green()) && table.red().equals(table.blue());
        if (!gray && (format == FileFormat.PGM || format == FileFormat.PBM)) {
            return page;
        }
        losses.accept(format + " cannot hold "
                + (metadata.displayTable().isPresent() ? Aspect.DISPLAY_TABLE : Aspect.INVERTED)
                + ", so it is applied to the samples.");
        Picture shown = gray ? picture : picture.hasAlpha() ? picture.select(0, 0, 0, 1) : picture.select(0, 0, 0);
        List<List<Integer>> colours = gray ? List.of(table.red()) : List.of(table.red(), table.green(), table.blue());
        double scale = (double) page.white() / DEEP_WHITE;
        for (int band = 0; band < colours.size(); band++) {
            List<Integer> colour = colours.get(band);
            for (int i = band; i < shown.sampleCount(); i += shown.channels()) {
                int value = (int) shown.sample(i);
                shown.setSample(i, value < colour.size() ? colour.get(value) * scale : 0);
            }
        }
        return new HostPage(shown, without);
    }

    /** A profile for gray does not go with a palette. */
    static boolean becomesPalette(HostPage page, FileFormat format) {
        return format == FileFormat.PNG
                && (page.metadata().displayTable().isPresent()
                        || page.metadata().inverted())
                && page.picture().type() == PixelType.U8
                && !page.picture().hasAlpha()
                && page.metadata().profile().isEmpty();
    }

    private static DisplayTable inverting(int white) {
        List<Integer> ramp = IntStream.rangeClosed(0, white)
                .mapToObj(value -> (int) Math.round((double) (white - value) * DEEP_WHITE / white))
                .toList();
        return new DisplayTable(ramp, ramp, ramp);
    }
}
