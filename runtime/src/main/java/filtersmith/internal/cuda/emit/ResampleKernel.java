package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.ResampleSchedule.WARPS;

import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.ResampleKind;
import filtersmith.internal.cuda.schedule.ResampleLayout;
import filtersmith.internal.cuda.schedule.ResamplePlanner;
import filtersmith.internal.cuda.schedule.ResampleSchedule;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.spi.Reduction;
import java.util.List;

/** Prints and launches the resampling schedule. */
final class ResampleKernel {
    private static final int WARP = 32;

    private ResampleKernel() {}

    static CudaProgram program(ResampleSchedule schedule, Alignment alignment) {
        Task task = schedule.task();
        List<ResampleKind> kinds = task.main().resamples();
        Glue glue = new Glue(task, false);
        glue.layout.check(ResampleFields.AXIS);
        int patchesAt = glue.layout.add(ResampleFields.PATCHES, "patches");
        int[] resamplingsAt = new int[kinds.size()];
        String form = switch (schedule.form()) {
            case GATHER -> "Gather";
            case TWO_PASSES -> "TwoPasses";
            case LONG_PASSES -> "LongPasses";
        };
        StringBuilder resamplers = new StringBuilder();
        StringBuilder starts = new StringBuilder();
        StringBuilder sums = new StringBuilder();
        for (int i = 0; i < kinds.size(); i++) {
            ResampleKind kind = kinds.get(i);
            int input = schedule.inputOf(kind);
            resamplingsAt[i] = glue.layout.add(ResampleFields.RESAMPLING, "resampling" + i);
            resamplers.append(
                    "  " + template(form, kind.real(), "In" + input, kind.method(), alignment == Alignment.ALL_ALIGNED)
                            + " resampler" + i + "(a.in" + input + ", a.resampling" + i + ", patch, a.position"
                            + task.scheduled() + ");\n");
            starts.append("   resampler" + i + ".startRow(y);\n");
            sums.append("    " + template("PixelSums", kind.real(), "In" + input) + " sums" + i + "[PIXELS];\n"
                    + "    FS_EACH(p, PIXELS) sums" + i + "[p] = resampler" + i + ".at(patch.column(start, p));\n");
        }
        String sample = glue.sample(glue::cellsInMemory, i -> reduction(task, glue, i));
        glue.addKernel(
                "resample",
                WARP * WARPS,
                schedule.fewestBlocks(),
                "  constexpr int PIXELS = " + schedule.pixels() + ";\n"
                        + "  if (blockIdx.x >= a.patches.count) return;\n"
                        + "  fs::Patch patch(a.to.image, a.patches);\n" + resamplers + Glue.AWAIT
                        + "  FS_NO_UNROLL for (int y = patch.top + threadIdx.y; y < patch.bottom; y += blockDim.y) {\n"
                        + starts
                        + "   FS_NO_UNROLL for (int start = patch.left; start < patch.right; start += 32 * PIXELS) {\n"
                        + sums
                        + "    FS_EACH(p, PIXELS) if (int x = patch.column(start, p); patch.has(start, p))\n"
                        + "     fs::storePixels<Out, 1>(a.to, x, y, [&](int, int channel) {\n" + sample
                        + "     });\n   }\n  }\n");
        ResamplePlanner planner = new ResamplePlanner(schedule);
        return glue.program(List.of("lockstep", "resampling", "resamplers"), true, (call, to, device, grids) -> {
            ResampleLayout layout = planner.layoutOf(call, grids.layers());
            for (int i = 0; i < resamplingsAt.length; i++) {
                ResampleFields.putResampling(
                        to, resamplingsAt[i], layout, i, kinds.get(i).real());
            }
            int patches = ResampleFields.putPatches(to, patchesAt, layout.columns(), layout.rows(), call.output());
            grids.launch(0, patches, 1, WARP, WARPS, (int) layout.sharedBytes());
        });
    }

    /** A window's reductions have their own list, in the same order. */
    private static String reduction(Task task, Glue glue, int index) {
        List<Reduction> all = task.main().kernel().reductions();
        int resamplesBefore =
                (int) all.stream().limit(index).filter(Reduction::resamples).count();
        return all.get(index).resamples()
                ? "sums" + resamplesBefore + "[p].of(faults, channel)"
                : glue.fromWindow(task.scheduled(), index - resamplesBefore);
    }
}
