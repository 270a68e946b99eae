package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.BlockSchedule.SIDE;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.BlockSchedule;
import filtersmith.internal.cuda.schedule.InputKind;
import filtersmith.internal.cuda.schedule.Task;
import java.util.ArrayList;
import java.util.List;

/** Prints and launches the block schedule. */
final class BlockKernel {
    private final BlockSchedule schedule;
    private final Task task;
    private final StepFunction step;

    private BlockKernel(BlockSchedule schedule) {
        this.schedule = schedule;
        task = schedule.task();
        step = StepFunction.of(task, schedule.shape());
    }

    static CudaProgram program(BlockSchedule schedule) {
        BlockKernel kernel = new BlockKernel(schedule);
        return schedule.task().measures() ? kernel.measuring() : kernel.filtering();
    }

    private CudaProgram filtering() {
        String compute = step.compute(schedule.shape().together(), this::cells, schedule::accumulator);
        String statements = area() + "  if (!area.exists) return;\n"
                + forEachPlace("fs::blockMemory", step.results() + compute + step.store());
        step.glue().addKernel("blocks", schedule.shape().threads(), schedule.fewestBlocks(), statements);
        return step.glue().program(List.of("lockstep", "blocks"), true, (call, to, device, grids) -> {
            View output = call.output();
            int shared = (int) schedule.sharedBytes(task.masksOf(call));
            grids.launch(
                    0,
                    ceilDiv(output.width(), SIDE) * schedule.parts(),
                    ceilDiv(output.height(), SIDE),
                    SIDE,
                    schedule.shape().warps(),
                    shared);
        });
    }

    private CudaProgram measuring() {
        TallyKernels tally = new TallyKernels(task, schedule.tally(), false, step.glue().layout);
        String measure = step.measure(this::cells, schedule::accumulator)
                + tally.endPatch(schedule.task().scheduled(), schedule.shape().pixels(), "place.x(0), place.y(0)");
        String statements =
                "  if (area.exists) {\n" + forEachPlace("fs::blockMemory + " + tally.sharedBytes(), measure) + "  }\n";
        tally.addKernels(step.glue(), "blocks", schedule.fewestBlocks(), area(), statements);
        List<String> templates = new ArrayList<>(List.of("lockstep", "blocks"));
        templates.addAll(TallyKernels.TEMPLATES);
        return step.glue().program(templates, false, (call, to, device, grids) -> {
            View grid = call.output();
            int shared = (int) schedule.sharedBytes(task.masksOf(call));
            tally.launch(call, to, device, ceilDiv(grid.width(), SIDE), ceilDiv(grid.height(), SIDE), SIDE, shared);
        });
    }

    private String area() {
        return "  "
                + template(
                        "BlockArea", schedule.shape().pixels(), schedule.shape().warps(), schedule.parts())
                + " area(a.to.image);\n";
    }

    /** Returns statements that fill shared memory from an address on, and then run others for each {@code place}. */
    private String forEachPlace(String start, String statements) {
        List<InputKind> inputs = task.main().inputs();
        StringBuilder blocks = new StringBuilder();
        StringBuilder windows = new StringBuilder();
        String memory = start;
        for (int i = 0; i < inputs.size(); i++) {
            InputKind input = inputs.get(i);
            if (input.hasNeighbours()) {
                blocks.append(
                        "  " + template("Block", schedule.cell(input), "In" + i, "Mask" + i, schedule.planes(input))
                                + " block" + i + "(" + memory + ", a.in" + i + ", " + Glue.mask(i) + ", area);\n");
                windows.append("  auto windows" + i + " = block" + i + ".windows(place, " + Glue.mask(i) + ");\n");
                memory = "block" + i + ".end()";
            }
        }
        return blocks + "  fs::forEachPlace(area, [&](fs::BlockPlace<decltype(area)> place) {\n" + windows + statements
                + "  });\n";
    }

    private String cells(int input) {
        return task.main().inputs().get(input).hasNeighbours()
                ? "windows" + input + ".cells(p, channel)"
                : Glue.inMemory("InsideCells", input);
    }
}
