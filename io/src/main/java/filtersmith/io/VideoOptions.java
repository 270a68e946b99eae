package filtersmith.io;

import static java.util.Objects.requireNonNull;

import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a video does not say about itself, for a {@link VideoReader} or a {@link VideoWriter}. Options are immutable. */
public final class VideoOptions {
    /** Gives nothing, which suits Y4M. */
    public static final VideoOptions DEFAULT = new VideoOptions(0, 0, null, null, null);

    /** 0 if no size is given. */
    final int width;

    final int height;
    private final @Nullable VideoLayout layout;
    private final @Nullable YuvMatrix matrix;
    private final @Nullable YuvRange range;

    private VideoOptions(
            int width, int height, @Nullable VideoLayout layout, @Nullable YuvMatrix matrix, @Nullable YuvRange range) {
        this.width = width;
        this.height = height;
        this.layout = layout;
        this.matrix = matrix;
        this.range = range;
    }

    /** Returns these options with the frame size of raw input. */
    public VideoOptions withSize(int width, int height) {
        if (width < 1 || height < 1) {
            throw new IllegalArgumentException("A frame is at least 1x1, not " + width + "x" + height + ".");
        }
        return new VideoOptions(width, height, layout, matrix, range);
    }

    /** Returns these options with the layout of raw video, or of a video that is written from images. */
    public VideoOptions withLayout(VideoLayout layout) {
        return new VideoOptions(width, height, requireNonNull(layout, "layout"), matrix, range);
    }

    /** Returns these options with a matrix. The default is BT.709 from a width of 1280 or above 576 rows, and else BT.601. */
    public VideoOptions withMatrix(YuvMatrix matrix) {
        return new VideoOptions(width, height, layout, requireNonNull(matrix, "matrix"), range);
    }

    /** Returns these options with a range. The default is a Y4M header's, and else limited for colour and full for mono. */
    public VideoOptions withRange(YuvRange range) {
        return new VideoOptions(width, height, layout, matrix, requireNonNull(range, "range"));
    }

    Optional<VideoLayout> layout() {
        return Optional.ofNullable(layout);
    }

    Optional<YuvMatrix> matrix() {
        return Optional.ofNullable(matrix);
    }

    Optional<YuvRange> range() {
        return Optional.ofNullable(range);
    }
}
