package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cuda.schedule.OutlinePass;
import java.nio.ByteBuffer;

/** Prints and launches an {@link OutlinePass}. */
final class OutlineKernel extends FirstKernel {
    private final int entry;

    OutlineKernel(ReducerText reducer, int input, int stage, Glue glue) {
        super(reducer.kind.accumulator(), reducer.kind, glue.layout);
        int at = glue.layout.size();
        String strokes = glue.layout.bind(stage, KernelArguments.MEMORY_ARRAY, "strokes" + at, to -> {
            int[] list = OutlinePass.strokes(maskAmong(to.binding().masks()));
            to.point(KernelArguments.ELEMENTS, CTypes.bytesOf(list));
            to.field().putInt(KernelArguments.COUNT, list.length / OutlinePass.STROKE_INTS);
        });
        entry = glue.addKernel(
                "outline" + at,
                OutlinePass.THREADS,
                "  " + CTypes.template("sumByOutline", "In" + input) + "(" + reducer.down(reducer.kind.accumulator())
                        + ", a.in" + input + ", " + strokes + ", " + picture() + ");\n");
    }

    @Override
    void launch(Call call, Mask mask, long scratch, ByteBuffer to, GridLauncher grids) {
        int width = call.output().width();
        int rows = call.output().height();
        putPicture(to, scratch, 0, width, 0, rows);
        int columns = ceilDiv((long) width * channels, OutlinePass.THREADS);
        grids.launch(entry, columns, ceilDiv(rows, OutlinePass.ROWS), OutlinePass.THREADS, 1, 0);
    }
}
