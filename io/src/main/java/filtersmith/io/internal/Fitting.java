package filtersmith.io.internal;

import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException.Reason;
import filtersmith.io.Metadata;
import filtersmith.io.internal.pixels.Picture;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fits a page to a format. It refuses to lose samples, and names the metadata that is lost. */
public final class Fitting {
    private Fitting() {}

    /** Returns the page in the channels that the format is written from. */
    public static HostPage fit(HostPage page, FileFormat format, Set<Aspect> held, Consumer<String> losses) {
        Picture picture = fit(page.picture(), format);
        Metadata metadata = page.metadata();
        String lost = Stream.concat(
                        Stream.of(Aspect.values())
                                .filter(aspect -> aspect.isIn(metadata) && !held.contains(aspect))
                                .map(Aspect::toString),
                        metadata.unread().stream())
                .collect(Collectors.joining(", "));
        if (!lost.isEmpty()) {
            losses.accept("This is not carried over to " + format + ": " + lost + ".");
        }
        return new HostPage(picture, metadata);
    }

    private static Picture fit(Picture picture, FileFormat format) {
        if (!format.types().contains(picture.type())) {
            throw new FileProblem(
                    Reason.PIXEL_TYPE,
                    format + " cannot hold " + picture.type().label() + " samples. Write a .tif file.");
        }
        if (format != FileFormat.TIFF && !picture.bands().areUsual()) {
            throw new FileProblem(
                    Reason.BANDS, format + " holds gray or RGB, but this is " + picture + ". Write a .tif file.");
        }
        if (format == FileFormat.PNG || format == FileFormat.TIFF || format == FileFormat.PAM) {
            return picture;
        }
        if (!picture.isOpaque()) {
            throw new FileProblem(
                    Reason.TRANSPARENCY, format + " output cannot hold transparency. Write a .png or .tif file.");
        }
        if ((format == FileFormat.PGM || format == FileFormat.PBM) && picture.hasColour()) {
            throw new FileProblem(Reason.COLOUR, format + " cannot hold colour. Write a .ppm file.");
        }
        return format == FileFormat.PPM && !picture.hasColour() ? picture.select(0, 0, 0) : picture.withoutAlpha();
    }
}
