package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.ResamplingAxis;
import filtersmith.internal.backend.Resampled;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.ResampleLayout;
import filtersmith.internal.cuda.schedule.Scalar;
import java.nio.ByteBuffer;

/** Writes an {@code fs::Resampling} and an {@code fs::Patches}. */
final class ResampleFields {
    static final CStruct AXIS = new CStruct("fs::Axis");
    private static final int START = AXIS.field("start", 8);
    private static final int STEP = AXIS.field("step", 8);
    private static final int REACH = AXIS.field("reach", 8);
    private static final int SOURCE_SIZE = AXIS.field("sourceSize", 4);
    private static final int FIRST = AXIS.field("first", 4);
    private static final int END = AXIS.field("end", 4);
    private static final int MOST_TAPS = AXIS.field("mostTaps", 4);
    private static final int GAIN = AXIS.field("gain", 4);
    private static final int EDGE = AXIS.field("edge", 4);

    static final CStruct RESAMPLING = new CStruct("fs::Resampling");
    private static final int ACROSS = RESAMPLING.field("across", AXIS.bytes());
    private static final int DOWN = RESAMPLING.field("down", AXIS.bytes());
    private static final int FILL = RESAMPLING.field("fill", 32);
    private static final int SHARED_AT = RESAMPLING.field("sharedAt", 4);
    private static final int ROW_SAMPLES = RESAMPLING.field("rowSamples", 4);

    static final CStruct PATCHES = new CStruct("fs::Patches");
    private static final int COLUMNS = PATCHES.field("columns", 4);
    private static final int ROWS = PATCHES.field("rows", 4);
    private static final int PATCHES_ACROSS = PATCHES.field("across", 4);
    private static final int COUNT = PATCHES.field("count", 4);

    private ResampleFields() {}

    static void putResampling(ByteBuffer to, int at, ResampleLayout layout, int index, Scalar real) {
        putJob(to, at, layout.jobs().get(index), real);
        to.putInt(at + SHARED_AT, (int) layout.sharedAt(index))
                .putInt(at + ROW_SAMPLES, (int) layout.rowSamples(index));
    }

    /** Writes all of an {@code fs::Resampling} but its part of the shared memory. */
    static void putJob(ByteBuffer to, int at, Resampled job, Scalar real) {
        putAxis(to, at + ACROSS, job.across());
        putAxis(to, at + DOWN, job.down());
        for (int channel = 0; channel < job.source().layout().channels(); channel++) {
            if (real == Scalar.FLOAT) {
                to.putFloat(at + FILL + channel * Float.BYTES, (float) job.fill(channel));
            } else {
                to.putDouble(at + FILL + channel * Double.BYTES, job.fill(channel));
            }
        }
    }

    private static void putAxis(ByteBuffer to, int at, ResamplingAxis axis) {
        to.putDouble(at + START, axis.start())
                .putDouble(at + STEP, axis.step())
                .putDouble(at + REACH, axis.reach())
                .putInt(at + SOURCE_SIZE, axis.sourceSize())
                .putInt(at + FIRST, axis.first())
                .putInt(at + END, axis.end())
                .putInt(at + MOST_TAPS, axis.mostTaps())
                .putFloat(at + GAIN, axis.gain())
                .putFloat(at + EDGE, axis.edge());
    }

    /** Returns the number of patches. */
    static int putPatches(ByteBuffer to, int at, int columns, int rows, View output) {
        int across = ceilDiv(output.width(), columns);
        int count = Math.multiplyExact(across, ceilDiv(output.height(), rows));
        to.putInt(at + COLUMNS, columns)
                .putInt(at + ROWS, rows)
                .putInt(at + PATCHES_ACROSS, across)
                .putInt(at + COUNT, count);
        return count;
    }
}
