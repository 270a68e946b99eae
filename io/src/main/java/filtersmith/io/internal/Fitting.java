package filtersmith.io.internal;

import filtersmith.PixelType;
import filtersmith.io.Animation;
import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException.Reason;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.SampleKind;
import filtersmith.io.internal.embedded.Refresher;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.tiff.PageMask;
import filtersmith.io.internal.video.FrameRate;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Fits a page to a format. It refuses to lose samples, and names the metadata that is lost. */
public final class Fitting {
    private static final Set<FileFormat> WITH_ALPHA =
            Set.of(FileFormat.PNG, FileFormat.TIFF, FileFormat.ZARR, FileFormat.PAM);
    private static final Set<FileFormat> WITH_MAXVAL =
            Set.of(FileFormat.PGM, FileFormat.PPM, FileFormat.PNM, FileFormat.PAM);

    private Fitting() {}

    /**
     * Returns the page in the channels that the format is written from, with metadata that describes it.
     *
     * @param losses takes whole sentences
     * @param lost takes the parts that are left out, so that those of many pages make {@linkplain #nameLost one sentence}
     */
    public static HostPage fit(
            HostPage given, FileFormat format, Set<Aspect> held, Consumer<String> losses, Set<String> lost) {
        HostPage page = withSamplesFor(format, given, held, losses);
        return new HostPage(page.picture(), described(page, format, held, lost));
    }

    /** Does the same for a format that takes a page in parts, and so holds any alpha. */
    public static HostRaster fitParts(
            HostRaster given, FileFormat format, Set<Aspect> held, Consumer<String> losses, Set<String> lost) {
        HostRaster page = Mapped.of(given, part -> withSamplesFor(format, part, held, losses));
        return page.with(described(page, format, held, lost));
    }

    private static HostPage withSamplesFor(
            FileFormat format, HostPage given, Set<Aspect> held, Consumer<String> losses) {
        if (given.metadata().kind() == SampleKind.LABELS && (format == FileFormat.JPEG || format.isVideo())) {
            throw new FileProblem(format + " would change the labels. Write a .tif file.");
        }
        boolean masksNoData = format == FileFormat.JPEG
                && given.metadata().noData().isPresent()
                && format.types().contains(given.picture().type());
        HostPage page = Displays.fit(masksNoData ? PageMask.insteadOfNoData(given) : given, format, losses);
        Picture picture = fit(page.picture(), format, page.metadata().masked());
        Metadata metadata = page.metadata();
        if (!held.contains(Aspect.WHITE)
                && metadata.white().isPresent()
                && picture.type().isInteger()) {
            stretch(picture, page.white(), losses);
            metadata = metadata.withWhite(null);
        }
        return new HostPage(picture, metadata);
    }

    private static Metadata described(HostRaster page, FileFormat format, Set<Aspect> held, Set<String> lost) {
        PageShape shape = page.shape();
        Metadata metadata = Refresher.describing(shape, page.metadata(), lost::add);
        if (!held.contains(Aspect.COLOUR_TAGS)) {
            metadata = Refresher.withoutColourTags(shape, metadata, held.contains(Aspect.PROFILE));
        }
        Optional<Animation> timing = metadata.animation();
        if (timing.isPresent() && format == FileFormat.TIFF && metadata.axes().isEmpty()) {
            metadata = metadata.withAxes(
                    FrameRate.axes(shape.size().width(), shape.size().height(), timing.get()));
        }
        for (Aspect aspect : Aspect.values()) {
            if (aspect.isIn(metadata) && !held.contains(aspect)) {
                lost.add(aspect.toString());
            }
        }
        metadata.formatTags()
                .filter(tags -> tags.format() != format)
                .ifPresent(tags -> lost.addAll(
                        format.streams() && tags instanceof StackTags stack ? stack.otherNames() : tags.names()));
        lost.addAll(metadata.unread());
        return metadata;
    }

    /** Returns whether a page's samples are sure to be written as they are, and not as they look. */
    public static boolean keepsValues(HostPage page, FileFormat format) {
        return format.streams()
                || Displays.becomesPalette(page, format)
                || Stream.of(Aspect.WHITE, Aspect.DISPLAY_TABLE, Aspect.INVERTED)
                        .noneMatch(aspect -> aspect.isIn(page.metadata()));
    }

    /** Returns the value that a page's missing samples will have in a lossless format, if valid ones cannot get it too. */
    public static OptionalDouble noDataAsWritten(HostPage page, FileFormat format) {
        Metadata metadata = page.metadata();
        double value = metadata.noData().orElseThrow();
        if (metadata.displayTable().isPresent() || metadata.inverted()) {
            return OptionalDouble.empty();
        }
        if (metadata.white().isEmpty() || WITH_MAXVAL.contains(format)) {
            return metadata.noData();
        }
        PixelType type = page.picture().type();
        return value <= page.white()
                ? OptionalDouble.of(type.stored(value * type.opaque() / page.white()))
                : OptionalDouble.empty();
    }

    public static void nameLost(FileFormat format, Set<String> lost, Consumer<String> losses) {
        if (!lost.isEmpty()) {
            losses.accept("This is not carried over to " + format + ": " + String.join(", ", lost) + ".");
        }
    }

    public static void checkSides(Picture picture, FileFormat format, int longest) {
        if (Math.max(picture.width(), picture.height()) > longest) {
            throw new FileProblem(format + " holds at most " + longest + " pixels a side, but this is " + picture
                    + ". Write a .png or .tif file.");
        }
    }

    /** Takes white to the pixel type's, in place, for a format that knows no other. Alpha always has the type's range. */
    private static void stretch(Picture picture, int white, Consumer<String> losses) {
        double full = picture.type().opaque();
        boolean clipped = false;
        for (int i = 0; i < picture.sampleCount(); i++) {
            if (i % picture.channels() != picture.bands().alpha()) {
                clipped |= picture.sample(i) > white;
                picture.setSample(i, picture.type().stored(picture.sample(i) * full / white));
            }
        }
        if (clipped) {
            losses.accept("Samples above the white level of " + white + " were lowered to white.");
        }
    }

    private static Picture fit(Picture picture, FileFormat format, boolean masked) {
        if (!format.types().contains(picture.type())) {
            throw new FileProblem(
                    Reason.PIXEL_TYPE,
                    format + " cannot hold " + picture.type().label() + " samples. Write a .tif file.");
        }
        if (!format.streams() && !picture.bands().areUsual() && (format != FileFormat.PAM || picture.hasAlpha())) {
            throw new FileProblem(
                    Reason.BANDS, format + " holds gray or RGB, but this is " + picture + ". Write a .tif file.");
        }
        // Few programs read BMP with alpha, so it is written only where it matters.
        if (WITH_ALPHA.contains(format) || (format == FileFormat.BMP && !picture.isOpaque())) {
            return picture;
        }
        if (!picture.isOpaque()) {
            if (format == FileFormat.JPEG && masked && PageMask.ofAlpha(picture).isPresent()) {
                return picture;
            }
            throw new FileProblem(
                    Reason.TRANSPARENCY, format + " output cannot hold transparency. Write a .png or .tif file.");
        }
        if ((format == FileFormat.PGM || format == FileFormat.PBM) && picture.hasColour()) {
            throw new FileProblem(Reason.COLOUR, format + " cannot hold colour. Write a .ppm file.");
        }
        return (format == FileFormat.PPM || format.isVideo()) && !picture.hasColour()
                ? picture.select(0, 0, 0)
                : picture.withoutAlpha();
    }
}
