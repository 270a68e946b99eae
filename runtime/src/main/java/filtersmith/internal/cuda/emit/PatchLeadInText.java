package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.StageKind;
import filtersmith.internal.cuda.schedule.Task;
import java.util.List;

/** Prints a lead-in that has windows or branches; see patches.cuh. */
final class PatchLeadInText {
    static final List<String> TEMPLATES = List.of("tiles", "tile_reductions", "dots", "patches");

    private final Task lead;
    private final Glue glue;

    PatchLeadInText(Task task, Glue glue) {
        lead = task.leadInAlone();
        this.glue = glue;
    }

    String text() {
        TileStages stages = new TileStages(lead, glue, true);
        int last = lead.lastNumber();
        StringBuilder patch = new StringBuilder(stages.loads());
        for (int stage = 0; stage < last; stage++) {
            patch.append(stages.prepare(stage)).append(stages.hold(stage));
        }
        String arguments = glue.argumentsAroundPicture();
        return "\nstruct LeadIn {\n using Results = " + Glue.output(lead.last(), List.of()) + ";\n"
                + " static constexpr bool HAS_WINDOWS = " + hasWindows() + ";\n"
                + " static FS_DEVICE bool needsNoBorder(const fs::Picture& picture, int x, int y, int columns, int rows) {\n"
                + arguments + "  return " + needsNoBorder() + ";\n }\n"
                + " template <class F, class Shape> static FS_DEVICE auto patch(const fs::Picture& picture, fs::PatchPlace<Shape> place) {\n"
                + arguments + patch + stages.prepare(last)
                + "  return fs::stageTile<F, Shape>(" + stages.samples(last) + ");\n }\n"
                + " static __device__ __noinline__ fs::Wide<Results::T> sample(const fs::Picture& picture, int x, int y, int channel) {\n"
                + "  __builtin_assume(unsigned(channel) < Results::CHANNELS);  // or checks of it would stay\n"
                + arguments + glue.sampleAlone(last) + " }\n};\n";
    }

    private boolean hasWindows() {
        return lead.stages().stream().anyMatch(StageKind::hasNeighbours);
    }

    private String needsNoBorder() {
        StringBuilder text = new StringBuilder("fs::holds<0, 0, 0, 0>(picture, x, y, columns, rows)");
        for (int i = 0; i < lead.inputCount(); i++) {
            if (lead.input(i).hasNeighbours()) {
                Reach reach = lead.reachThrough(i);
                text.append(" & " + template("holds", reach.left(), reach.right(), reach.up(), reach.down()) + "(a.in"
                        + i + ", x, y, columns, rows)");
            }
        }
        return text.toString();
    }
}
