package filtersmith.io.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import filtersmith.io.ImageFileException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;

/** Names the format of a file that cannot be read. */
public final class OtherFormats {
    private static final int SIGNATURE_BYTES = 132;
    private static final String CONVERT = "Convert it to PNG or TIFF first.";
    private static final String DECODE = "Decode it to Y4M first, as with ffmpeg.";

    private record Known(String signature, String name, String wayOut) {}

    private static final List<Known> KNOWN = List.of(
            new Known("....ftyp(avi[fs]|mif1.{4,20}avif)", "AVIF (AV1)", CONVERT),
            new Known("....ftyp(he[iv][cxms]|m[is]f1)", "HEIF (HEVC)", CONVERT),
            new Known("....ftypcrx ", "a Canon raw photograph", "Develop it to TIFF first."),
            new Known("FUJIFILMCCD|IIR[OS]|IIU\\x00", "a raw photograph", "Develop it to TIFF first."),
            new Known("\\xFF\\x0A|....JXL ", "JPEG XL", CONVERT),
            new Known("....jP  |\\xFF\\x4F\\xFF\\x51", "JPEG 2000", CONVERT),
            new Known("v/1\\x01", "OpenEXR", "Convert it to floating-point TIFF first."),
            new Known("#\\?(RADIANCE|RGBE)", "Radiance HDR", "Convert it to floating-point TIFF first."),
            new Known("P[Ff]\\s", "PFM", "Convert it to floating-point TIFF first."),
            new Known("8BPS", "a Photoshop document", CONVERT),
            new Known("qoif", "QOI", CONVERT),
            new Known("SIMPLE  =", "FITS", CONVERT),
            new Known(".{128}DICM", "DICOM", CONVERT),
            new Known("%PDF", "PDF", CONVERT),
            new Known("....(ftyp|moov|mdat)", "an MP4 or QuickTime video", DECODE),
            new Known("\\x1A\\x45\\xDF\\xA3", "a Matroska or WebM video", DECODE),
            new Known("RIFF....AVI ", "an AVI video", DECODE),
            new Known("\\x1F\\x8B|PK\\x03\\x04", "a gzip or zip archive", "Unpack it first."));

    private OtherFormats() {}

    public static FileProblem refusal(InputStream in) throws IOException {
        String start = new String(in.readNBytes(SIGNATURE_BYTES), ISO_8859_1);
        return KNOWN.stream()
                .filter(known -> Pattern.compile(known.signature, Pattern.DOTALL)
                        .matcher(start)
                        .lookingAt())
                .findFirst()
                .map(known -> new FileProblem("This is " + known.name + ", which cannot be read. " + known.wayOut))
                .orElseGet(() -> new FileProblem(
                        ImageFileException.Reason.UNKNOWN_FORMAT,
                        "This is not a PNG, JPEG, TIFF, WebP, GIF, BMP, Netpbm or Y4M file."));
    }
}
