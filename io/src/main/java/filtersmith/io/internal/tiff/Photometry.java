package filtersmith.io.internal.tiff;

import filtersmith.io.DisplayTable;
import filtersmith.io.Metadata;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Gives a page's stored samples their meaning: gray, RGB or data, with straight alpha and a white level. */
final class Photometry {
    static final int WHITE_IS_ZERO = 0;
    static final int BLACK_IS_ZERO = 1;
    static final int RGB = 2;
    static final int PALETTE = 3;
    static final int MASK = 4;
    static final int YCBCR = 6;
    static final int STRAIGHT_ALPHA = 2;

    private static final int INKS = 5;
    private static final int PREMULTIPLIED_ALPHA = 1;
    private static final Set<Integer> LAB = Set.of(8, 9, 10);
    private static final Set<Integer> CAMERA_RAW = Set.of(32_803, 34_892);

    private final TagDirectory tags;
    private final SampleCoding coding;
    private final int kind;
    private final Bands bands;
    private final boolean premultiplied;

    Photometry(BlockReader page) {
        this.tags = page.tags();
        this.coding = page.coding();
        int count = page.bands();
        int declared = tags.integer(Tags.PHOTOMETRIC, page.compression() == Compression.FAX ? WHITE_IS_ZERO : RGB);
        if (CAMERA_RAW.contains(declared)) {
            throw cameraRaw();
        }
        boolean cmyk = declared == INKS && tags.integer(Tags.INK_SET, 1) == 1;
        int colours = cmyk ? 4 : declared == RGB || declared == YCBCR || LAB.contains(declared) ? 3 : 1;
        if (count < colours || (declared == INKS && !cmyk)) {
            declared = BLACK_IS_ZERO;
            colours = 1;
        }
        this.kind = declared;
        List<Integer> extras = tags.integers(Tags.EXTRA_SAMPLES);
        int firstExtra = Math.max(colours, count - extras.size());
        int alpha = IntStream.range(firstExtra, count)
                .filter(band -> Set.of(PREMULTIPLIED_ALPHA, STRAIGHT_ALPHA).contains(extras.get(band - firstExtra)))
                .findFirst()
                .orElse(Bands.NO_ALPHA);
        this.bands = new Bands(count, colours > 1, alpha);
        this.premultiplied = alpha != Bands.NO_ALPHA && extras.get(alpha - firstExtra) == PREMULTIPLIED_ALPHA;
    }

    static FileProblem cameraRaw() {
        return new FileProblem("This is a camera's raw file. Develop it first, as dcraw -T does.");
    }

    boolean isLab() {
        return LAB.contains(kind);
    }

    /**
     * Returns the page. It may change the stored samples.
     *
     * @param measured whether a microscope's or a map's tags show that the samples are data, and not just a picture
     * @param rgb whether the decoder has already made RGB
     */
    HostPage interpret(Picture stored, boolean measured, boolean rgb, Findings findings) {
        Picture picture = stored.as(bands);
        if (premultiplied && kind != YCBCR && kind != PALETTE) {
            divideByAlpha(picture);
        }
        if (kind == YCBCR) {
            // TwelveMonkeys follows the tags, but leaves old-style JPEG to the JPEG decoder.
            if (!rgb || Compression.of(tags) == Compression.OLD_JPEG) {
                YcbcrCoding.of(tags, coding.white()).toRgb(picture, rgb);
            }
        } else if (kind == INKS) {
            findings.skip("the CMYK inks, which become RGB");
            picture = InkColours.toRgb(picture, coding.white(), tags.field(Tags.PROFILE));
        } else if (isLab()) {
            findings.skip("the Lab values, which become RGB");
        }
        if (picture.hasAlpha()) {
            scale(picture, picture.bands().alpha(), false);
        }
        if (coding.format() != SampleCoding.FLOATING && coding.bits() > 16) {
            findings.note(coding.bits() + "-bit integers are read as 64f, which holds them exactly.");
        } else if (coding.format() == SampleCoding.SIGNED && coding.bits() < 16) {
            findings.note("Signed " + coding.bits() + "-bit integers are read as 16s, which holds them exactly.");
        }
        Optional<DisplayTable> table = Palettes.of(tags, coding).filter(any -> !bands.colour());
        if (table.isPresent() && (kind == PALETTE || measured)) {
            return Palettes.interpret(picture, table.get(), measured);
        }
        return withWhite(picture, measured);
    }

    private HostPage withWhite(Picture picture, boolean measured) {
        boolean inverted = kind == WHITE_IS_ZERO;
        if (coding.format() != SampleCoding.UNSIGNED || coding.bits() > 16) {
            return new HostPage(picture, Metadata.NONE.withInverted(inverted));
        }
        if (coding.bits() >= Byte.SIZE || measured) {
            return new HostPage(
                    picture,
                    new HostPage(picture, (int) coding.white()).metadata().withInverted(inverted));
        }
        // A fax or a scan of a few bits becomes what it looks like.
        for (int band = 0; band < picture.channels(); band++) {
            if (band != picture.bands().alpha()) {
                scale(picture, band, inverted);
            }
        }
        return new HostPage(picture, Metadata.NONE);
    }

    /** Takes a band from the stored white to that of the pixel type. */
    private void scale(Picture picture, int band, boolean invert) {
        double white = picture.type().opaque();
        double factor = white / coding.white();
        for (int i = band; (factor != 1 || invert) && i < picture.sampleCount(); i += picture.channels()) {
            double scaled = picture.sample(i) * factor;
            picture.setSample(i, invert ? white - scaled : scaled);
        }
    }

    private void divideByAlpha(Picture picture) {
        double white = coding.white();
        boolean floating = coding.format() == SampleCoding.FLOATING;
        int colours = kind == INKS ? 4 : bands.colour() ? 3 : 1;
        for (int pixel = 0; pixel < picture.sampleCount(); pixel += bands.count()) {
            double alpha = picture.sample(pixel + bands.alpha());
            for (int i = pixel; alpha > 0 && alpha != white && i < pixel + colours; i++) {
                double straight = picture.sample(i) * white / alpha;
                picture.setSample(i, floating ? straight : Math.max(-white - 1, Math.min(white, Math.rint(straight))));
            }
        }
    }
}
