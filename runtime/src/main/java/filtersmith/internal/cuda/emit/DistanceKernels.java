package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.ObjectKernels.partsOf;

import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.Scalar;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Prints and launches the kernels of distances.cuh. */
final class DistanceKernels {
    private static final int THREADS = 256;
    private static final int LINK_THREADS = 64;
    private static final int BAND = 32;
    private static final int SEGMENT = 32;

    /** Up to these sides, squares fit an int, and a row of them fits 48 KB of shared memory. */
    private static final int MOST_SHARED_WIDTH = 11_776;

    private static final int MOST_SHARED_HEIGHT = 32_768;

    /** Larger images keep about as many rows in memory as a GPU works on at once. */
    private static final int MOST_ROWS_IN_MEMORY = 1024;

    private static final int FIND_ZEROS = 0;
    private static final int LINK_BANDS = 1;
    private static final int MEASURE_ROWS = 2;

    private static final CStruct JOB = new CStruct("fs::distances::Job");
    private static final int IN = JOB.field("in", Long.BYTES);
    private static final int OUT = JOB.field("out", Long.BYTES);
    private static final int IN_STEP = JOB.field("inStep", Long.BYTES);
    private static final int OUT_STEP = JOB.field("outStep", Long.BYTES);
    private static final int ZEROS = JOB.field("zeros", Long.BYTES);
    private static final int ABOVE = JOB.field("above", Long.BYTES);
    private static final int BELOW = JOB.field("below", Long.BYTES);
    private static final int ROWS = JOB.field("rows", Long.BYTES);
    private static final int ROW_BYTES = JOB.field("rowBytes", Long.BYTES);
    private static final int WIDTH = JOB.field("width", Integer.BYTES);
    private static final int HEIGHT = JOB.field("height", Integer.BYTES);

    private static final Map<Form, KernelSource> SOURCES = new ConcurrentHashMap<>();

    /** All that shapes the code. */
    private record Form(PixelType input, Scalar square) {
        KernelSource source() {
            return new PrimitiveSource("distances", JOB, "Distance_" + input.label())
                    .add("findZeros", THREADS, Scalar.of(input))
                    .add("linkBands", LINK_THREADS)
                    .add("measureRows", THREADS, square)
                    .build();
        }
    }

    private final View input;
    private final View output;
    private final boolean shared;
    private final Scalar square;

    DistanceKernels(View input, View output) {
        this.input = input;
        this.output = output;
        shared = input.width() <= MOST_SHARED_WIDTH && input.height() <= MOST_SHARED_HEIGHT;
        square = shared ? Scalar.INT : Scalar.LONG;
    }

    PrimitiveProgram program() {
        return new PrimitiveProgram(
                SOURCES.computeIfAbsent(new Form(input.type(), square), Form::source), this::launch, null);
    }

    private void launch(Launcher device) {
        int width = input.width();
        int height = input.height();
        int bands = partsOf(height, BAND);
        long segments = partsOf(width, SEGMENT);
        long rowBytes = (segments * SEGMENT * square.bytes() + (segments + 1) * Integer.BYTES + 15) & -16;
        // With half the rows at most, the scratch is hardly larger than the result.
        int blocks = shared ? height : Math.min(partsOf(height, 2), MOST_ROWS_IN_MEMORY);
        long zeros = shared ? 0 : blocks * rowBytes;
        long planeBytes = (long) bands * width * Integer.BYTES;
        long scratch = device.scratch(zeros + 3 * planeBytes);
        device.arguments()
                .putLong(IN, device.address(input))
                .putLong(OUT, device.address(output))
                .putLong(IN_STEP, input.step())
                .putLong(OUT_STEP, output.step())
                .putLong(ROWS, scratch)
                .putLong(ROW_BYTES, rowBytes)
                .putLong(ZEROS, scratch + zeros)
                .putLong(ABOVE, scratch + zeros + planeBytes)
                .putLong(BELOW, scratch + zeros + 2 * planeBytes)
                .putInt(WIDTH, width)
                .putInt(HEIGHT, height);
        device.launch(FIND_ZEROS, Math.multiplyExact(partsOf(width, THREADS), bands), 1, THREADS, 1, 0);
        device.launch(LINK_BANDS, 2 * partsOf(width, LINK_THREADS), 1, LINK_THREADS, 1, 0);
        device.launch(MEASURE_ROWS, blocks, 1, THREADS, 1, shared ? (int) rowBytes : 0);
    }
}
