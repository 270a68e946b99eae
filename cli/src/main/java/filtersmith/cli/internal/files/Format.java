package filtersmith.cli.internal.files;

import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Choices;
import filtersmith.cli.internal.messages.Failure;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The file formats: how to recognise each, and which types of picture it is written from. */
public enum Format {
    PNG("\\x89PNG", List.of("png"), U8, U16),
    JPEG("\\xFF\\xD8", List.of("jpg", "jpeg", "jpe", "jfif"), U8),
    TIFF("II[*+]\\x00|MM\\x00[*+]", List.of("tif", "tiff"), PixelType.values()),
    BMP("BM", List.of("bmp"), U8),
    PGM("P[25][\\s#]", List.of("pgm"), U8, U16),
    PPM("P[36][\\s#]", List.of("ppm"), U8, U16),
    PBM("P[14][\\s#]", List.of("pbm"), U8, U16),
    PAM("P7[\\s#]", List.of("pam"), U8, U16),
    /** Is written as PGM or PPM, as the picture needs. */
    PNM("(?!)", List.of("pnm"), U8, U16),
    Y4M("YUV4MPEG2", List.of("y4m"), U8),
    /** Has no signature. */
    RAW("(?!)", List.of("yuv", "raw", "i420", "yv12", "nv12", "nv21"), U8);

    private static final int SIGNATURE_BYTES = 9;

    private final Pattern signature;

    @SuppressWarnings("ImmutableEnumChecker") // Both come from List.of.
    private final List<String> extensions;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<PixelType> types;

    Format(String signature, List<String> extensions, PixelType... types) {
        this.signature = Pattern.compile(signature);
        this.extensions = extensions;
        this.types = List.of(types);
    }

    /** Returns the format that a file's name promises. */
    public static Optional<Format> ofName(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot < 0 ? Optional.empty() : ofExtension(name.substring(dot + 1));
    }

    public static Format parse(String extension) {
        return ofExtension(extension)
                .orElseThrow(() -> Choices.refusal(
                        extension,
                        Arrays.stream(values()).map(Format::extension).toList()));
    }

    private static Optional<Format> ofExtension(String extension) {
        return Arrays.stream(values())
                .filter(format -> format.extensions.contains(extension.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    /** Returns the format that a stream begins with, and leaves the stream where it was. */
    public static Optional<Format> ofContent(BufferedInputStream in) throws IOException {
        in.mark(SIGNATURE_BYTES);
        String start = new String(in.readNBytes(SIGNATURE_BYTES), StandardCharsets.ISO_8859_1);
        in.reset();
        if (start.isEmpty()) {
            throw new Failure("The file is empty.");
        }
        return Arrays.stream(values())
                .filter(format -> format.signature.matcher(start).lookingAt())
                .findFirst();
    }

    public String extension() {
        return extensions.get(0);
    }

    public boolean isVideo() {
        return this == Y4M || this == RAW;
    }

    public boolean isNetpbm() {
        return this == PGM || this == PPM || this == PBM || this == PAM || this == PNM;
    }

    public boolean holdsSeveral() {
        return this == TIFF || isVideo();
    }

    /** Returns a page in the channels that this format is written from. It refuses to lose any samples. */
    public Page fit(Page page, Consumer<String> notices) {
        if (page.maxval().isPresent() && !isNetpbm()) {
            notices.accept("Samples keep their values, but " + this + " does not record that white is "
                    + page.maxval().getAsInt() + ", so the picture looks darker.");
        }
        if (page.profile().isPresent() && this != PNG && this != JPEG && this != TIFF) {
            notices.accept("The colour profile is not carried over to " + this + ".");
            return new Page(fit(page.picture()));
        }
        return page.with(fit(page.picture()));
    }

    private Picture fit(Picture picture) {
        if (!types.contains(picture.type())) {
            throw new Failure(this + " cannot hold " + picture.type().label() + " samples. Write a .tif file, or add a"
                    + " last step such as " + ConvertAdvice.forPicture(picture, types.get(types.size() - 1)) + ".");
        }
        if (this == PNG || this == TIFF || this == PAM) {
            return picture;
        }
        if (!picture.isOpaque()) {
            throw new Failure(
                    this + " output cannot hold transparency. Write a .png or .tif file, or give --alpha drop.");
        }
        if ((this == PGM || this == PBM) && picture.hasColour()) {
            throw new Failure(this + " cannot hold colour. Write a .ppm file, or add the step gray.");
        }
        return (this == PPM || isVideo()) && !picture.hasColour() ? picture.select(0, 0, 0) : picture.withoutAlpha();
    }
}
