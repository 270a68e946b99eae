package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;
import static filtersmith.internal.cuda.schedule.PixelSchedule.BLOCK_COLUMNS;
import static filtersmith.internal.cuda.schedule.PixelSchedule.BLOCK_ROWS;

import filtersmith.internal.cuda.schedule.PixelSchedule;
import java.util.List;

/** Prints and launches the pixel schedule. */
final class PixelKernel {
    private PixelKernel() {}

    static CudaProgram program(PixelSchedule schedule) {
        Glue glue = new Glue(schedule.task(), schedule.knownSizes());
        glue.addKernel(
                "pixels",
                BLOCK_COLUMNS * BLOCK_ROWS,
                "  fs::storePixel<Out, " + schedule.unrollsChannels() + ">(a.to, [&](int x, int y, int channel) {\n"
                        + glue.sampleFromMemory() + "  });\n");
        return glue.program(List.of("pixels"), true, (call, to, device, grids) -> {
            int columns = ceilDiv(call.output().width(), BLOCK_COLUMNS);
            grids.launch(0, columns, ceilDiv(call.output().height(), BLOCK_ROWS), BLOCK_COLUMNS, BLOCK_ROWS, 0);
        });
    }
}
