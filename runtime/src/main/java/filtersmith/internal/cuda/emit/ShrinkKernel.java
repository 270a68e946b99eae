package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.ShrinkShape.WARPS;
import static filtersmith.internal.cuda.schedule.TileSchedule.WARP;

import filtersmith.Size;
import filtersmith.internal.backend.Resampled;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.ResampleKind;
import filtersmith.internal.cuda.schedule.ShrinkLayout;
import filtersmith.internal.cuda.schedule.ShrinkSchedule;
import filtersmith.internal.cuda.schedule.ShrinkShape;
import filtersmith.internal.cuda.schedule.StageKind;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.WindowLevel;
import filtersmith.internal.graph.Area;
import java.util.List;

/** Prints and launches small windows together with the resampling that follows them. */
final class ShrinkKernel {
    private static final CStruct STAGING = new CStruct("fs::Staging");
    private static final int ORIGIN = STAGING.field("origin", 4);
    private static final int KEPT_ROWS = STAGING.field("keptRows", 4);

    private static final List<String> TEMPLATES =
            List.of("tiles", "tile_reductions", "dots", "patches", "lockstep", "resampling", "resamplers", "shrinking");

    private final ShrinkSchedule schedule;
    private final WindowLevel level;
    private final ResampleKind kind;
    private final Glue glue;

    /** The number of the input that is resampled. */
    private final int picture;

    private ShrinkKernel(ShrinkSchedule schedule) {
        this.schedule = schedule;
        level = schedule.level();
        kind = level.resample();
        glue = new Glue(level.task(), true);
        picture = level.task().firstInputOf(level.sampler());
    }

    static CudaProgram program(ShrinkSchedule schedule, Alignment alignment) {
        return new ShrinkKernel(schedule).program(alignment);
    }

    private CudaProgram program(Alignment alignment) {
        ShrinkShape shape = schedule.shape();
        glue.layout.check(ResampleFields.AXIS);
        int patchesAt = glue.layout.add(ResampleFields.PATCHES, "patches");
        int resamplingAt = glue.layout.add(ResampleFields.RESAMPLING, "resampling");
        int stagingAt = glue.layout.add(STAGING, "staging");
        glue.addKernel("shrink", WARP * WARPS, shape.blocks(), types(alignment) + walk());
        return glue.program(TEMPLATES, true, (call, to, device, grids) -> {
            View output = call.output();
            Resampled job = Resampled.of(
                    call.pass().steps().get(level.sampler()), kind.source(), Task.inputOf(call, picture), output);
            ShrinkLayout layout = new ShrinkLayout(level, shape, job.across(), job.down());
            int origin = Math.max(0, schedule.alignedColumn(call));
            Area wanted = output.shape().area().moved(job.x(), job.y());
            Size patch = layout.patchFor(wanted, origin, grids.layers(), device.multiprocessors());
            to.putInt(stagingAt + ORIGIN, origin).putInt(stagingAt + KEPT_ROWS, layout.keptRows());
            ResampleFields.putJob(to, resamplingAt, job, kind.real());
            int patches = ResampleFields.putPatches(to, patchesAt, patch.width(), patch.height(), output);
            grids.launch(0, patches, 1, WARP, WARPS, layout.sharedBytes(patch.width(), patch.height()));
        });
    }

    private String types(Alignment alignment) {
        ShrinkShape shape = schedule.shape();
        StageKind last = level.tiles().last();
        Reach reach = shape.cellsOf(level);
        int samples = shape.pixels() * last.output().channels();
        String tile = template(
                "TileShape", Glue.output(last, List.of()), samples, shape.rows(), Alignment.NONE_ALIGNED, false);
        String mask = template("FixedMask", -reach.left(), -reach.up(), reach.width(), reach.height(), true);
        boolean aligned = alignment == Alignment.ALL_ALIGNED;
        return "  using Shape = " + tile + ";\n  using Sheet = "
                + template("SourceSheet", "In" + level.input(), mask, "Shape", shape.across(), shape.down(), aligned)
                + ";\n";
    }

    private String walk() {
        Task task = level.task();
        int sampler = level.sampler();
        String type = template(
                "Shrinking",
                kind.real(),
                "In" + picture,
                kind.method(),
                "Sheet",
                schedule.shape().abreast());
        String sample = glue.followedBy(
                glue.stage(sampler, glue::cellsInMemory, i -> "sums.of(faults, channel)"),
                sampler + 1,
                task.stages().size(),
                glue::cellsInMemory);
        return "  if (blockIdx.x >= a.patches.count) return;\n  fs::Patch patch(a.to.image, a.patches);\n"
                + "  " + type + " walk(a.in" + level.input() + ", a.resampling, a.staging, patch, a.position" + sampler
                + ");\n"
                + Glue.AWAIT
                + "  walk.forEachPixel([&](const Sheet::Cells& " + TileStages.held(task.sourceOf(level.input()))
                + ", const fs::PatchPlace<Shape>& place, const fs::Bounds& needed) {\n" + tile()
                + "  }, [&](int x, int y, const " + template("PixelSums", kind.real(), "In" + picture) + "& sums) {\n"
                + "   fs::storePixels<Out, 1>(a.to, x, y, [&](int, int channel) {\n" + sample + "   });\n  });\n";
    }

    /** Returns the statements that take a tile through the windows and the point operations after them. */
    private String tile() {
        TileStages stages =
                new TileStages(level.task().scheduling(level.sampler()).leadInAlone(), glue);
        StringBuilder text = new StringBuilder();
        for (int stage = level.task().scheduled(); stage < level.sampler(); stage++) {
            Task.Source own = Task.Source.stage(stage);
            String shape = "Shape" + stage;
            text.append(stages.prepare(stage));
            String samples = schedule.guarded()
                    ? template("guarded", shape) + "(needed, place, " + stages.samples(stage) + ")"
                    : stages.samples(stage);
            text.append("  auto " + TileStages.held(own) + " = "
                    + template("stageTile", "In" + level.task().readersOf(own).get(0), shape) + "(" + samples + ");\n");
        }
        return text + "  return " + TileStages.held(Task.Source.stage(level.sampler() - 1)) + ";\n";
    }
}
