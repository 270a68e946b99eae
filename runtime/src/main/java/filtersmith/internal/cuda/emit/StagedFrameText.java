package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.StagedFrame;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.graph.Area;
import java.nio.ByteBuffer;
import java.util.List;

/** Prints the frame of a graph's tiles, and writes its parts; see frames.cuh. */
final class StagedFrameText {
    private static final CStruct PART = new CStruct("fs::FramePart");
    private static final int LEFT = PART.field("left", 4);
    private static final int TOP = PART.field("top", 4);
    private static final int RIGHT = PART.field("right", 4);
    private static final int BOTTOM = PART.field("bottom", 4);
    private static final int PIECE_COLUMNS = PART.field("pieceColumns", 4);
    private static final int PIECE_ROWS = PART.field("pieceRows", 4);
    private static final int PIECES_ACROSS = PART.field("piecesAcross", 4);
    private static final int FIRST_PIECE = PART.field("firstPiece", 4);
    private static final int PARTS = 4;

    private final Task task;
    private final Glue glue;
    private final StagedFrame frame;
    private final int at;

    StagedFrameText(Task task, Glue glue, StagedFrame frame) {
        this.task = task;
        this.glue = glue;
        this.frame = frame;
        glue.layout.check(PART);
        at = glue.layout.add("fs::FrameParts", "frame", PARTS * PART.bytes());
    }

    /** Returns the statements with which a block does the piece that has this number. */
    String statements(String piece) {
        StringBuilder text = new StringBuilder(
                "  auto piece = fs::FramePiece::numbered(a.frame, " + piece + ");\n  if (!piece.exists()) return;\n");
        if (frame.slotCount() > 0) {
            text.append(
                    "  __shared__ __align__(8) char slots[" + frame.slotCount() + "][" + frame.slotBytes() + "];\n");
        }
        for (Task.Source source : task.stored()) {
            int input = task.readersOf(source).get(0);
            if (!task.formatOf(source).halfSize()) {
                text.append("  " + template("prefetch", "In" + input) + "(a.in" + input + ", piece.grown("
                        + sides(task.reachOf(source).symmetric()) + "));\n");
            }
        }
        for (int stage = 0; stage < task.stages().size(); stage++) {
            int number = stage;
            String sample = glue.stage(stage, this::cells, i -> glue.fromWindow(number, i));
            List<Integer> readers = task.readersOf(stage);
            int output = task.outputs().indexOf(stage);
            String edges = readers.isEmpty() ? Glue.target(output) + ".image" : "a.in" + readers.get(0);
            String area = "piece.grown(" + sides(frame.reaches().get(stage)) + ")";
            for (int input : task.inputsOf(stage)) {
                Task.Source source = task.sourceOf(input);
                if (!source.stored() && task.input(input).hasNeighbours()) {
                    text.append("  image" + source.number() + ".pad(a.in" + input + ", " + area + ".within(" + edges
                            + "), " + sides(task.input(input).reach().symmetric()) + ");\n");
                }
            }
            if (!readers.isEmpty()) {
                String format = "In" + readers.get(0);
                text.append("  fs::PieceImage<" + format + "> image" + stage + "{(" + format + "::T*)slots["
                        + frame.slots().get(stage) + "], " + area + "};\n  image" + stage + ".fill(" + edges + ", "
                        + forSample(sample) + ");\n");
                sample = "    return image" + stage + ".at(x, y, channel);\n";
            }
            if (output >= 0) {
                text.append("  " + template("storePiece", Glue.outType(output)) + "(" + Glue.target(output)
                        + ", piece, " + forSample(sample) + ");\n");
            }
        }
        return text.toString();
    }

    private static String sides(Reach symmetric) {
        return symmetric.left() + ", " + symmetric.up();
    }

    private static String forSample(String statements) {
        return "[&](int x, int y, int channel) {\n" + statements + "  }";
    }

    private String cells(int input) {
        Task.Source source = task.sourceOf(input);
        return source.stored()
                ? glue.cellsInMemory(input)
                : "image" + source.number() + ".cells<Mask" + input + ">(x, y, channel)";
    }

    void put(ByteBuffer to, List<StagedFrame.Part> parts) {
        for (int i = 0, first = 0; i < PARTS; first += parts.get(i++).pieces()) {
            StagedFrame.Part part = parts.get(i);
            Area area = part.area();
            int own = at + i * PART.bytes();
            to.putInt(own + LEFT, area.x()).putInt(own + RIGHT, (int) area.right());
            to.putInt(own + TOP, area.y()).putInt(own + BOTTOM, (int) area.bottom());
            to.putInt(own + PIECE_COLUMNS, part.pieceColumns()).putInt(own + PIECE_ROWS, part.pieceRows());
            to.putInt(own + PIECES_ACROSS, part.piecesAcross()).putInt(own + FIRST_PIECE, first);
        }
    }
}
