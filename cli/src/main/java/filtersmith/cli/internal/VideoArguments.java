package filtersmith.cli.internal;

import filtersmith.Device;
import filtersmith.Size;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.io.Page;
import filtersmith.io.VideoLayout;
import filtersmith.io.VideoOptions;
import filtersmith.io.VideoReader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that concern video. */
final class VideoArguments {
    /** What the steps see of a frame. */
    enum Planes {
        RGB,
        LUMA,
        EACH;

        /** Returns the next frame as one page, or as a page for each plane that is seen. */
        List<Page> next(VideoReader frames, Device device) throws IOException {
            if (this == RGB) {
                return List.of(Page.of(frames.next(device)));
            }
            List<Page> all = frames.nextPlanes(device);
            int seen = this == LUMA ? 1 : all.size();
            all.subList(seen, all.size()).forEach(Page::close);
            return all.subList(0, seen);
        }
    }

    @Option(
            names = "--planes",
            paramLabel = "WAY",
            description =
                    "What the steps see of a video: rgb (the default), or the faster luma or each plane by itself.")
    Planes planes = Planes.RGB;

    @Option(names = "--size", paramLabel = "WxH", description = "The frame size of raw video.")
    @Nullable
    Size size;

    @Option(
            names = "--pixel-format",
            paramLabel = "LAYOUT",
            description = "The layout of raw video, or of the video to write: i420, yv12, nv12, nv21, p010, or planes"
                    + " such as yuv422p, yuv420p10 or gray.")
    @Nullable
    VideoLayout layout;

    @Option(
            names = "--matrix",
            paramLabel = "MATRIX",
            description =
                    "The colours of video: bt601, bt709, bt2020 or analogue. Default: bt709 for HD and above, else bt601.")
    @Nullable
    YuvMatrix matrix;

    @Option(
            names = "--range",
            paramLabel = "RANGE",
            description =
                    "The range of video: limited or full. Default: what a Y4M header says, or else limited, and full"
                            + " for mono.")
    @Nullable
    YuvRange range;

    VideoOptions options() {
        VideoOptions options = VideoOptions.DEFAULT;
        options = layout == null ? options : options.withLayout(layout);
        options = matrix == null ? options : options.withMatrix(matrix);
        return range == null ? options : options.withRange(range);
    }

    /** There is no default layout, because several have the same length and a wrong guess would go unnoticed. */
    VideoOptions optionsOfRaw(Optional<VideoLayout> named) {
        if (size == null) {
            throw Failure.usage("Raw video has no header. Describe it, as in --size 1920x1080 --pixel-format i420.");
        }
        VideoLayout known = Optional.ofNullable(layout)
                .or(() -> named)
                .orElseThrow(
                        () -> Failure.usage("Raw video needs --pixel-format, such as i420, yv12, nv12, nv21 or p010."));
        return options().withSize(size.width(), size.height()).withLayout(known);
    }
}
