package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cuda.schedule.PlanePass;
import filtersmith.internal.cuda.schedule.Scalar;
import java.nio.ByteBuffer;

/** Prints and launches a {@link PlanePass}. */
final class PlaneKernel extends FirstKernel {
    private final int entry;

    PlaneKernel(PlanePass pass, ReducerText reducer, int input, int stage, Glue glue) {
        super(reducer.kind.input().format().sample(), reducer.kind, glue.layout);
        int at = glue.layout.size();
        String cells = glue.layout.bind(
                stage,
                template("InlineArray", Scalar.INT, pass.words()),
                "cells" + at,
                pass.words() * Integer.BYTES,
                to -> to.field()
                        .asIntBuffer()
                        .put(pass.cells(maskAmong(to.binding().masks()))));
        String function = template("selectByPlanes", "In" + input, pass.fieldBits());
        entry = glue.addKernel(
                "planes" + at,
                PlanePass.THREADS,
                "  " + function + "(a.in" + input + ", a.mask" + input + ", " + cells + ", " + reducer.rank() + ", "
                        + picture() + ");\n");
    }

    @Override
    void launch(Call call, Mask mask, long scratch, ByteBuffer to, GridLauncher grids) {
        int width = call.output().width();
        int rows = call.output().height();
        putPicture(to, scratch, 0, width, 0, rows);
        int columns = ceilDiv(width, PlanePass.THREADS) * channels;
        grids.launch(entry, columns, ceilDiv(rows, PlanePass.ROWS), PlanePass.THREADS, 1, 0);
    }
}
