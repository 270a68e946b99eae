package filtersmith.cli.internal;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.FileFormat;
import filtersmith.io.WriteOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how files are read and written. */
final class FileOptions {
    @Option(
            names = "--format",
            paramLabel = "EXT",
            description =
                    "The output format, where the name does not say: png, jpg, tif, bmp, pgm, ppm, pbm, pam, y4m or yuv.")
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
            description = "Take one page of a TIFF file or one frame of a video, counted from 1.")
    @Nullable
    Integer page;

    @Mixin
    VideoArguments video = new VideoArguments();

    WriteOptions writing(FileFormat chosen) {
        return quality == null
                ? WriteOptions.of(chosen)
                : WriteOptions.of(chosen).withQuality(quality);
    }

    void check() {
        if (quality != null && (quality < 1 || quality > 100)) {
            throw Failure.usage("--quality must be 1 to 100, but is " + quality + ".");
        }
        if (page != null && page < 1) {
            throw Failure.usage("Pages and frames count from 1, so there is no number " + page + ".");
        }
    }
}
