package filtersmith.io.internal.imageio;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.Directory;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.GpsDirectory;
import com.drew.metadata.icc.IccDirectory;
import com.drew.metadata.iptc.IptcDirectory;
import com.drew.metadata.jpeg.JpegCommentDirectory;
import com.drew.metadata.jpeg.JpegDirectory;
import com.drew.metadata.png.PngChromaticitiesDirectory;
import com.drew.metadata.png.PngDirectory;
import com.drew.metadata.xmp.XmpDirectory;
import filtersmith.io.FileFormat;
import filtersmith.io.internal.FileProblem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Reads the orientation of a JPEG or PNG file, and which kinds of metadata it has. */
final class EmbeddedMetadata {
    static final String PROFILE = "colour profile";

    record Facts(int orientation, Set<String> metadata) {}

    private static final Map<Class<? extends Directory>, String> KINDS = Map.of(
            ExifIFD0Directory.class, "EXIF",
            GpsDirectory.class, "GPS position",
            IccDirectory.class, PROFILE,
            IptcDirectory.class, "IPTC",
            XmpDirectory.class, "XMP",
            JpegCommentDirectory.class, "text",
            PngChromaticitiesDirectory.class, "chromaticities");

    private static final Map<Integer, String> PNG_KINDS = Map.of(
            PngDirectory.TAG_TEXTUAL_DATA, "text",
            PngDirectory.TAG_GAMMA, "gamma",
            PngDirectory.TAG_PIXELS_PER_UNIT_X, "resolution");

    private static final int LOSSLESS_JPEG = 3;

    private EmbeddedMetadata() {}

    static Facts read(FileFormat format, Path file, Consumer<String> notices) {
        if (format == FileFormat.BMP) {
            return new Facts(1, Set.of());
        }
        Metadata metadata;
        try {
            metadata = ImageMetadataReader.readMetadata(file.toFile());
        } catch (ImageProcessingException | IOException | RuntimeException | OutOfMemoryError damaged) {
            // The pixels may still be whole. If they are not, the decoder says so.
            return new Facts(1, Set.of("all of it, any orientation included, because it is damaged"));
        }
        Set<String> kinds = new TreeSet<>();
        KINDS.forEach((directory, kind) -> {
            if (metadata.containsDirectoryOfType(directory)) {
                kinds.add(kind);
            }
        });
        for (PngDirectory chunk : metadata.getDirectoriesOfType(PngDirectory.class)) {
            PNG_KINDS.forEach((tag, kind) -> {
                if (chunk.containsTag(tag)) {
                    kinds.add(kind);
                }
            });
        }
        JpegDirectory frame = metadata.getFirstDirectoryOfType(JpegDirectory.class);
        if (frame != null && Objects.equals(frame.getInteger(JpegDirectory.TAG_NUMBER_OF_COMPONENTS), 4)) {
            notices.accept(BufferedImages.CMYK_NOTICE);
        }
        if (frame != null
                && Objects.equals(frame.getInteger(JpegDirectory.TAG_DATA_PRECISION), 12)
                && !Objects.equals(frame.getInteger(JpegDirectory.TAG_COMPRESSION_TYPE), LOSSLESS_JPEG)) {
            throw new FileProblem("Lossy 12-bit JPEG cannot be read. Convert it to PNG or TIFF first.");
        }
        Directory exif = metadata.getFirstDirectoryOfType(ExifIFD0Directory.class);
        Integer orientation = exif == null ? null : exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
        return new Facts(orientation == null ? 1 : orientation, kinds);
    }
}
