package filtersmith.internal.cuda.emit;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.ReductionKind;
import filtersmith.internal.cuda.schedule.RunShape;
import filtersmith.internal.cuda.schedule.Scalar;
import java.nio.ByteBuffer;
import java.util.List;

/** The kernel of a first pass, and its temporary image, which is padded as {@code fs::Padded} promises. */
abstract class FirstKernel {
    private static final int CACHE_LINE_BYTES = 128;
    /** A span may start before the first sample and end after the last, by at most this. */
    private static final int PADDING_BYTES = 512;

    final int channels;
    private final Scalar sample;
    private final int mask;
    private final int pictureAt;

    FirstKernel(Scalar sample, ReductionKind reduction, ArgumentLayout layout) {
        this.sample = sample;
        channels = reduction.input().format().channels();
        mask = reduction.source().input();
        pictureAt = layout.add(PictureFields.TYPE, "temporary" + layout.size());
    }

    /** Returns the pixels of a temporary row. */
    long pixels(View output, Mask mask) {
        return output.width();
    }

    /** Returns the memory that it needs after its image. */
    long workingBytes(View output, Mask mask) {
        return 0;
    }

    abstract void launch(Call call, Mask mask, long scratch, ByteBuffer to, GridLauncher grids);

    final Mask maskAmong(List<Mask> masks) {
        return masks.get(mask);
    }

    /** Returns the image in C++. Its column 0 is the first that pixel 0 needs. */
    final String picture() {
        return "a.temporary" + pictureAt;
    }

    final String format() {
        return CTypes.template("Padded", sample, channels);
    }

    final long step(long pixels) {
        return (pixels * channels * sample.bytes() + CACHE_LINE_BYTES - 1) / CACHE_LINE_BYTES * CACHE_LINE_BYTES;
    }

    final long imageBytes(View output, Mask mask) {
        return step(pixels(output, mask)) * ((long) output.height() + RunShape.MOST_ROWS) + 2 * PADDING_BYTES;
    }

    final long scratchBytes(View output, List<Mask> masks) {
        return imageBytes(output, maskAmong(masks)) + workingBytes(output, maskAmong(masks));
    }

    /**
     * Describes rows of {@code pixels}, of which the first {@code lead} are of no use, and in which {@code alignedSample}
     * starts a cache line. Returns the address of the first.
     */
    final long putPicture(ByteBuffer to, long scratch, int alignedSample, long pixels, int lead, int rows) {
        long start = scratch + PADDING_BYTES - (long) alignedSample * sample.bytes() % CACHE_LINE_BYTES;
        PictureFields.putRows(to, pictureAt, start + (long) lead * channels * sample.bytes(), step(pixels));
        PictureFields.putEdges(to, pictureAt, 0, 0, (int) (pixels - lead), rows);
        return start;
    }
}
