package filtersmith.internal.cuda.plan;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import java.util.List;

/** One thread for each pixel; see pixels.cuh. */
final class PixelSchedule implements Schedule, Program {
    private static final int BLOCK_COLUMNS = 32;
    private static final int BLOCK_ROWS = 8;

    /** Beyond this many operations, compiling takes longer than unrolling saves. */
    private static final int MOST_UNROLLED = 3000;

    private final KernelSource source;
    private final Struct.Template template;

    PixelSchedule(Task task) {
        long cost = task.first().bodyCost() + task.addedSampleCost();
        List<Reducer> reducers = task.reducers();
        boolean knownSizes = task.masksAreKnown() && cost <= MOST_UNROLLED;
        for (Reducer reducer : reducers) {
            cost += knownSizes ? reducer.plainCost(1) : 0;
        }
        boolean unrollChannels =
                (knownSizes ? cost : task.first().kernel().traits().cost() + task.addedSampleCost())
                                * task.output().channels()
                        <= MOST_UNROLLED;
        Arguments arguments = new Arguments(task, knownSizes);
        Glue glue = new Glue(task, arguments);
        glue.addKernel(
                "pixels",
                String.valueOf(BLOCK_COLUMNS * BLOCK_ROWS),
                "  fs::storePixel<Out, " + unrollChannels + ">(a.to, [&](int x, int y, int channel) {\n"
                        + glue.sampleFromMemory() + "  });\n");
        source = glue.source("pixels");
        template = arguments.struct().template();
    }

    @Override
    public Program programFor(Call call) {
        return this;
    }

    @Override
    public KernelSource source() {
        return source;
    }

    @Override
    public int batchBytes() {
        return template.size();
    }

    @Override
    public void launch(Call call, Launcher launcher) {
        Arguments.put(template, call, launcher);
        View output = call.output();
        launcher.launch(
                0,
                Format.ceilDiv(output.width(), BLOCK_COLUMNS),
                Format.ceilDiv(output.height(), BLOCK_ROWS),
                BLOCK_COLUMNS,
                BLOCK_ROWS,
                0);
    }
}
