package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cuda.schedule.ShapePass;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** Prints and launches a {@link ShapePass}. */
final class ShapeKernel extends FirstKernel {
    private static final CStruct JOB = new CStruct("fs::ShapeJob");
    private static final int PIECES = JOB.field("pieces", 8);
    private static final int RESULTS = JOB.field("results", 8);
    private static final int STEP = JOB.field("step", 8);
    private static final int PIECE_COUNT = JOB.field("pieceCount", 4);
    private static final int SAMPLES = JOB.field("samples", 4);
    private static final int ROWS = JOB.field("rows", 4);
    private static final int WORKERS = JOB.field("workers", 4);

    private final ShapePass pass;
    private final int at;
    private final int entry;

    ShapeKernel(ShapePass pass, ReducerText reducer, int input, int stage, Glue glue) {
        super(reducer.kind.input().format().sample(), reducer.kind, glue.layout);
        this.pass = pass;
        at = glue.layout.size();
        String job = glue.layout.bind(stage, JOB, "job" + at, to -> {
            IntStream.Builder pieces = IntStream.builder();
            to.field()
                    .putInt(PIECE_COUNT, pass.listPieces(maskAmong(to.binding().masks()), pieces));
            to.point(PIECES, CTypes.bytesOf(pieces.build().toArray()));
        });
        String operation = reducer.down(reducer.kind.runAccumulator(true));
        String function = CTypes.template("reduceShape", "In" + input, pass.threads());
        String statement = "  " + function + "(" + operation + ", a.in" + input + ", " + job + ");\n";
        entry = glue.addKernel("shape" + at, pass.threads(), statement);
    }

    @Override
    void launch(Call call, Mask mask, long scratch, ByteBuffer to, GridLauncher grids) {
        int width = call.output().width();
        int rows = call.output().height();
        int workers = pass.workers(mask);
        to.putLong(at + RESULTS, putPicture(to, scratch, 0, width, 0, rows)).putLong(at + STEP, step(width));
        to.putInt(at + SAMPLES, width * channels).putInt(at + ROWS, rows).putInt(at + WORKERS, workers);
        int columns = ceilDiv((long) width * channels, workers);
        grids.launch(entry, columns, ceilDiv(rows, pass.blockRows()), pass.threads(), 1, 0);
    }
}
