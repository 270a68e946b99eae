package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.LevelGraph;
import filtersmith.internal.cuda.schedule.LevelGraph.Level;
import filtersmith.internal.cuda.schedule.LevelGraph.Split;
import filtersmith.internal.cuda.schedule.LevelLayout;
import filtersmith.internal.cuda.schedule.LevelLayout.Expanse;
import filtersmith.internal.cuda.schedule.LevelLayout.Sheet;
import filtersmith.internal.cuda.schedule.LevelSchedule;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.Task.Source;
import filtersmith.internal.graph.Area;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** Prints and launches the level schedule. In its statements, the tile starts at {@code tileX} and {@code tileY}. */
final class LevelKernel {
    private final LevelSchedule schedule;
    private final Task task;
    private final LevelGraph graph;
    private final LevelLayout layout;
    private final Glue glue;
    private final StringBuilder text = new StringBuilder();
    private final LevelColumns columns;
    private final LevelRuns runs;

    private LevelKernel(LevelSchedule schedule) {
        this.schedule = schedule;
        task = schedule.task().scheduling(0);
        graph = schedule.graph();
        layout = schedule.layout();
        glue = new Glue(task, true);
        columns = new LevelColumns(schedule, task, glue, text);
        runs = new LevelRuns(schedule, task, glue, text);
    }

    static CudaProgram program(LevelSchedule schedule) {
        return new LevelKernel(schedule).program();
    }

    private CudaProgram program() {
        int leadAt = glue.layout.add("int", "lead", Integer.BYTES);
        columns.printEarlyImages();
        text.append("  int tileX = blockIdx.x * " + layout.width() + " - a.lead, tileY = fs::blockRow() * "
                + layout.height() + ";\n  if (tileX >= a.to.image.width || tileY >= a.to.image.height) return;\n");
        for (int i = 0; i < graph.levels().size(); i++) {
            printLevel(i, graph.levels().get(i));
        }
        glue.addKernel("levels", layout.shape().threads(), layout.shape().residentBlocks(), text.toString());
        boolean shifts = !schedule.roundsByTile();
        LevelLayout tile = layout;
        return glue.program(List.of("lines", "levels"), true, (call, to, device, grids) -> {
            Area frame = Task.frameOf(call);
            int lead = shifts ? lead(call, tile.shape().run()) : 0;
            to.putInt(leadAt, lead);
            int across = ceilDiv((long) frame.width() + lead, tile.width());
            grids.launch(
                    0,
                    across,
                    ceilDiv(frame.height(), tile.height()),
                    tile.shape().threads(),
                    1,
                    tile.bytes());
        });
    }

    /** Returns how many pixels before the frame the last output's runs are aligned. */
    private static int lead(Call call, int run) {
        int last = call.outputs().size() - 1;
        View output = call.outputs().get(last);
        long left = Task.areaOf(call, last).left();
        int access = Math.min(16, Integer.lowestOneBit(run * output.pixelBytes()));
        for (int lead = 0; lead < run; lead++) {
            if ((output.offset() - (left + lead) * output.pixelBytes()) % access == 0) {
                return lead;
            }
        }
        return 0;
    }

    private void printLevel(int index, Level level) {
        text.append("  // Level " + (index + 1) + "\n");
        Expanse extent = layout.extent(index);
        for (Source source : level.filled()) {
            columns.printFill(index, extent.fills(), source);
        }
        for (int channels :
                new TreeSet<>(level.splits().stream().map(Split::channels).toList())) {
            columns.printPasses(index, level, channels);
        }
        if (!level.filled().isEmpty() || !level.splits().isEmpty()) {
            text.append("  __syncthreads();\n");
        }
        runs.print(index, level);
        if (index < graph.levels().size() - 1) {
            text.append("  __syncthreads();\n");
            printBorders(index, level);
        }
    }

    /** Only blocks at an image's edges fill in its border, and wait for that. */
    private void printBorders(int index, Level level) {
        Expanse extent = layout.extent(index);
        String place = "tileX - " + extent.left() + ", tileY - " + extent.up() + ", "
                + (extent.left() + layout.width() + extent.right()) + ", " + (layout.height() + 2 * extent.up());
        List<String> inside = new ArrayList<>();
        StringBuilder fills = new StringBuilder();
        for (int stage : level.kept()) {
            List<Integer> windows = graph.windowsOnSheet(Source.stage(stage));
            if (!windows.isEmpty()) {
                Sheet sheet = layout.sheetOf(index, Source.stage(stage));
                inside.add("fs::holds(a.in" + windows.get(0) + ", " + place + ")");
                fills.append("    " + template("fillBorder", sheet.cell()) + "(a.in" + windows.get(0) + ", " + place
                        + ", " + sheet.channels() + ", " + sheet.offset() + ", " + sheet.pitch() + ", "
                        + sheet.channelPitch() + ");\n");
            }
        }
        text.append("  if (!(" + String.join(" & ", inside) + ")) {\n" + fills + "    __syncthreads();\n  }\n");
    }
}
