package filtersmith.io;

import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.PixelType;
import filtersmith.io.internal.zarr.StoreFolder;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The file formats: how to recognise each, and which types of picture it is written from. */
public enum FileFormat {
    PNG("\\x89PNG", List.of("png"), U8, U16),
    JPEG("\\xFF\\xD8", List.of("jpg", "jpeg", "jpe", "jfif"), U8),
    TIFF("II[*+]\\x00|MM\\x00[*+]", List.of("tif", "tiff"), PixelType.values()),
    /** Is a folder. */
    ZARR("(?!)", List.of("zarr"), PixelType.values()),
    /** Is only read. */
    WEBP("(?s)RIFF....WEBP", List.of("webp")),
    /** Is only read. */
    GIF("GIF8[79]a", List.of("gif")),
    BMP("BM", List.of("bmp"), U8),
    PGM("P[25][\\s#]", List.of("pgm"), U8, U16),
    PPM("P[36][\\s#]", List.of("ppm"), U8, U16),
    PBM("P[14][\\s#]", List.of("pbm"), U8, U16),
    PAM("P7[\\s#]", List.of("pam"), U8, U16),
    /** Is written as PGM or PPM, as the picture needs. */
    PNM("(?!)", List.of("pnm"), U8, U16),
    Y4M("YUV4MPEG2", List.of("y4m"), U8, U16),
    /** Has no signature. */
    RAW("(?!)", List.of("yuv", "raw", "i420", "yv12", "nv12", "nv21", "p010"), U8, U16);

    private static final int SIGNATURE_BYTES = 12;

    private final Pattern signature;

    @SuppressWarnings("ImmutableEnumChecker") // Both come from List.of.
    private final List<String> extensions;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<PixelType> types;

    FileFormat(String signature, List<String> extensions, PixelType... types) {
        this.signature = Pattern.compile(signature);
        this.extensions = extensions;
        this.types = List.of(types);
    }

    /** Returns the format that a file's name promises. */
    public static Optional<FileFormat> ofName(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot < 0 ? Optional.empty() : ofExtension(name.substring(dot + 1));
    }

    /** Returns whether a path is a Zarr store, finished or not, and so one image rather than a folder of files. */
    public static boolean isZarr(Path folder) {
        try {
            return Files.isDirectory(folder) && new StoreFolder(FileStorage.of(folder), "").isStore();
        } catch (IOException unreadable) {
            // Its metadata is there, and opening the store will say why that cannot be read.
            return true;
        }
    }

    /** Returns the format of an extension, such as {@code jpg}, in any case. */
    public static Optional<FileFormat> ofExtension(String extension) {
        return Arrays.stream(values())
                .filter(format -> format.extensions.contains(extension.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    /** Returns the format that a stream begins with, and leaves the stream where it was. */
    public static Optional<FileFormat> ofContent(BufferedInputStream in) throws IOException {
        in.mark(SIGNATURE_BYTES);
        String start = new String(in.readNBytes(SIGNATURE_BYTES), StandardCharsets.ISO_8859_1);
        in.reset();
        if (start.isEmpty()) {
            throw new ImageFileException(ImageFileException.Reason.UNUSABLE, "The file is empty.", null);
        }
        return Arrays.stream(values())
                .filter(format -> format.signature.matcher(start).lookingAt())
                .findFirst();
    }

    /** Returns the usual extension, without a dot. */
    public String extension() {
        return extensions.get(0);
    }

    /** Returns whether this is for a {@link VideoReader} and a {@link VideoWriter}. */
    public boolean isVideo() {
        return this == Y4M || this == RAW;
    }

    /** Returns whether a file is written with any number of pages. PNG takes several only as the frames of an animation. */
    public boolean holdsSeveral() {
        return streams() || isVideo();
    }

    /** Returns whether a page of any size is read and written in parts. */
    public boolean streams() {
        return this == TIFF || this == ZARR;
    }

    /** Returns the pixel types that this format is written from, the narrowest first. WebP and GIF have none. */
    public List<PixelType> types() {
        return types;
    }
}
