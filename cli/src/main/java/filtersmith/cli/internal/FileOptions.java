package filtersmith.cli.internal;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.messages.Size;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.io.FileFormat;
import filtersmith.io.RawLayout;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code apply} that say how files are read and written. */
final class FileOptions {
    @Option(
            names = "--format",
            paramLabel = "EXT",
            description =
                    "The output format, where the name does not say: png, jpg, tif, bmp, pgm, ppm, pbm, pam, y4m or yuv.")
    @Nullable
    FileFormat format;

    @Option(names = "--quality", paramLabel = "1..100", description = "The quality of JPEG output. Default: 95.")
    int quality = 95;

    @Option(
            names = {"--page", "--frame"},
            paramLabel = "N",
            description = "Take one page of a TIFF file or one frame of a video, counted from 1.")
    @Nullable
    Integer page;

    @Option(names = "--size", paramLabel = "WxH", description = "The frame size of raw video.")
    @Nullable
    Size size;

    @Option(
            names = "--pixel-format",
            paramLabel = "LAYOUT",
            description = "The layout of raw video: i420, yv12, nv12 or nv21.")
    @Nullable
    RawLayout layout;

    @Option(
            names = "--matrix",
            paramLabel = "MATRIX",
            description = "Between video and images: bt601 (the default), bt709, bt2020 or analogue.")
    YuvMatrix matrix = YuvMatrix.BT601;

    @Option(
            names = "--range",
            paramLabel = "RANGE",
            description = "Between video and images: limited or full. Default: what a Y4M header says, or limited.")
    @Nullable
    YuvRange range;

    void check() {
        if (quality < 1 || quality > 100) {
            throw Failure.usage("--quality must be 1 to 100, but is " + quality + ".");
        }
        if (page != null && page < 1) {
            throw Failure.usage("Pages and frames count from 1, so there is no number " + page + ".");
        }
    }

    Size rawSize() {
        if (size == null) {
            throw Failure.usage("Raw video has no header. Describe it, as in --size 1920x1080 --pixel-format i420.");
        }
        return size;
    }

    Optional<YuvRange> range() {
        return Optional.ofNullable(range);
    }

    /** There is no default, because all four layouts have the same length and a wrong guess would go unnoticed. */
    RawLayout inputLayout(String input) {
        return Optional.ofNullable(layout)
                .or(() -> RawLayout.ofName(input))
                .orElseThrow(() -> Failure.usage("Raw video needs --pixel-format: i420, yv12, nv12 or nv21."));
    }

    RawLayout outputLayout(String input, String output) {
        return RawLayout.ofName(output).orElseGet(() -> inputLayout(input));
    }
}
