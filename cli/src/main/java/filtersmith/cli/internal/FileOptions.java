package filtersmith.cli.internal;

import filtersmith.Device;
import filtersmith.Size;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.FileFormat;
import filtersmith.io.Streaming;
import filtersmith.io.WriteOptions;
import filtersmith.io.ZarrOptions;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how files are read and written. */
final class FileOptions {
    private static final Pattern BYTES = Pattern.compile("(\\d+(?:\\.\\d+)?)([kmgt])(?:i?b)?");

    @Option(
            names = "--format",
            paramLabel = "EXT",
            description =
                    "The output format, where the name does not say: png, jpg, tif, zarr, bmp, pgm, ppm, pbm, pam, y4m or yuv.")
    @Nullable
    FileFormat format;

    @Option(names = "--strip", description = "Leave out EXIF with GPS, XMP, IPTC and comments.")
    boolean strip;

    @Option(
            names = "--quality",
            paramLabel = "1..100",
            description = "The quality of JPEG output. Default: 95, but unchanged pixels are not encoded again.")
    @Nullable
    Integer quality;

    @Option(
            names = {"--page", "--frame"},
            paramLabel = "N",
            description = "Take one page of a TIFF file or Zarr store, or one frame of a video, counted from 1.")
    @Nullable
    Integer page;

    @Option(
            names = "--budget",
            paramLabel = "BYTES",
            description =
                    "The memory for samples, such as 512m or 4g. Larger pages go tile by tile. Default: half of Java's.")
    @Nullable
    String budget;

    @Option(
            names = "--zarr-version",
            paramLabel = "2|3",
            description = "The version of Zarr output. Default: the input's, or else 2 for a map and 3 for the rest.")
    @Nullable
    Integer zarrVersion;

    @Option(names = "--chunk", paramLabel = "WxH", description = "The chunks of Zarr output. Default: 512x512.")
    @Nullable
    Size chunk;

    @Mixin
    VideoArguments video = new VideoArguments();

    WriteOptions writing(FileFormat chosen) {
        WriteOptions options = WriteOptions.of(chosen).withZarr(zarr());
        return quality == null ? options : options.withQuality(quality);
    }

    private ZarrOptions zarr() {
        ZarrOptions options = zarrVersion == null ? ZarrOptions.DEFAULT : ZarrOptions.DEFAULT.withVersion(zarrVersion);
        return chunk == null ? options : options.withChunk(chunk);
    }

    Streaming streaming(Device device, Streaming.Progress progress) {
        Streaming usual = Streaming.on(device).withProgress(progress);
        return budget == null ? usual : usual.withBudget(bytes(budget));
    }

    static long bytes(String text) {
        Matcher parts = BYTES.matcher(text.toLowerCase(Locale.ROOT));
        double bytes = parts.matches()
                ? Math.scalb(Double.parseDouble(parts.group(1)), 10 * ("kmgt".indexOf(parts.group(2)) + 1))
                : 0;
        if (bytes < Streaming.LEAST_BUDGET) {
            throw Failure.usage("--budget must be 1m or more, with a unit as in 512m or 4g, but is " + text + ".");
        }
        return (long) bytes;
    }

    void check() {
        if (budget != null) {
            bytes(budget);
        }
        if (quality != null && (quality < 1 || quality > 100)) {
            throw Failure.usage("--quality must be 1 to 100, but is " + quality + ".");
        }
        if (zarrVersion != null && zarrVersion != 2 && zarrVersion != 3) {
            throw Failure.usage("--zarr-version must be 2 or 3, but is " + zarrVersion + ".");
        }
        if (page != null && page < 1) {
            throw Failure.usage("Pages and frames count from 1, so there is no number " + page + ".");
        }
    }
}
