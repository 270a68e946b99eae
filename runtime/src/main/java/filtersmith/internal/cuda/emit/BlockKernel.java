package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.BlockSchedule.SIDE;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.BlockSchedule;
import filtersmith.internal.cuda.schedule.InputKind;
import filtersmith.internal.cuda.schedule.Task;
import java.util.List;

/** Prints and launches the block schedule. */
final class BlockKernel {
    private BlockKernel() {}

    static CudaProgram program(BlockSchedule schedule) {
        Task task = schedule.task();
        List<InputKind> inputs = task.main().inputs();
        StepFunction step = StepFunction.of(task, schedule.shape());
        StringBuilder text = new StringBuilder("  "
                + template(
                        "BlockArea", schedule.shape().pixels(), schedule.shape().warps(), schedule.parts())
                + " area(a.to.image);\n  if (!area.exists) return;\n");
        StringBuilder windows = new StringBuilder();
        String memory = "fs::blockMemory";
        for (int i = 0; i < inputs.size(); i++) {
            InputKind input = inputs.get(i);
            if (input.hasNeighbours()) {
                text.append("  " + template("Block", schedule.cell(input), "In" + i, "Mask" + i, schedule.planes(input))
                        + " block" + i + "(" + memory + ", a.in" + i + ", " + Glue.mask(i) + ", area);\n");
                windows.append("  auto windows" + i + " = block" + i + ".windows(place, " + Glue.mask(i) + ");\n");
                memory = "block" + i + ".end()";
            }
        }
        String compute = step.compute(
                schedule.shape().together(),
                i -> inputs.get(i).hasNeighbours()
                        ? "windows" + i + ".cells(p, channel)"
                        : Glue.inMemory("InsideCells", i),
                schedule::accumulator);
        text.append("  fs::forEachPlace(area, [&](fs::BlockPlace<decltype(area)> place) {\n" + windows + step.results()
                + compute + step.store() + "  });\n");
        step.glue().addKernel("blocks", schedule.shape().threads(), schedule.fewestBlocks(), text.toString());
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
}
