package filtersmith.internal.cuda.emit;

import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.TallySlice;

/** Prints and launches the kernel of readouts.cuh, of which one serves every accumulator. */
final class ReadoutKernel {
    private static final int THREADS = 128;

    private static final CStruct JOB = new CStruct("fs::readouts::Job");
    private static final int CELLS = JOB.field("cells", Long.BYTES);
    private static final int OUT = JOB.field("out", Long.BYTES);
    private static final int BINS = JOB.field("bins", Integer.BYTES);
    private static final int PLANE = JOB.field("plane", Integer.BYTES);
    private static final int MERGED = JOB.field("merged", Integer.BYTES);
    private static final int CHANNELS = JOB.field("channels", Integer.BYTES);
    private static final int STRIDE = JOB.field("stride", Integer.BYTES);
    private static final int OPERATION = JOB.field("operation", Integer.BYTES);
    private static final int WHOLE = JOB.field("whole", Integer.BYTES);
    private static final int PART = JOB.field("part", Integer.BYTES);

    private static final KernelSource SOURCE = new PrimitiveSource("readouts", JOB, "Readout")
            .add("write", THREADS)
            .build();

    private ReadoutKernel() {}

    static PrimitiveProgram program(Readout readout, View tally, View output) {
        return new PrimitiveProgram(SOURCE, device -> launch(readout, tally, output, device), null);
    }

    @SuppressWarnings("EnumOrdinal") // the template lists the same constants
    private static void launch(Readout readout, View tally, View output, Launcher device) {
        TallySlice slice = readout.slice();
        long first = readout.tally().cell(slice.accumulator(), slice.first(), 0);
        device.arguments()
                .putLong(CELLS, device.address(tally) + first * Long.BYTES)
                .putLong(OUT, device.address(output))
                .putInt(BINS, output.width())
                .putInt(PLANE, readout.tally().plane(slice.accumulator()))
                .putInt(MERGED, readout.merged() ? slice.channels() : 1)
                .putInt(CHANNELS, output.layout().filteredChannels())
                .putInt(STRIDE, output.layout().channels())
                .putInt(OPERATION, readout.accumulator().operation().ordinal())
                .putInt(WHOLE, readout.accumulator().isWhole() ? 1 : 0)
                .putInt(PART, readout.part().ordinal());
        device.launch(0, (output.width() - 1) / THREADS + 1, output.layout().channels(), THREADS, 1, 0);
    }
}
