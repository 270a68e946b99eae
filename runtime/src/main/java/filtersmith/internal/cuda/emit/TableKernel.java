package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.cuda.schedule.Alignment;
import filtersmith.internal.cuda.schedule.TableSchedule;
import filtersmith.internal.cuda.schedule.Task;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints and launches the table schedule. */
final class TableKernel {
    private static final int THREADS = 64;

    private TableKernel() {}

    static CudaProgram program(TableSchedule schedule, Alignment alignment) {
        Task task = schedule.task();
        Glue glue = new Glue(task, true);
        int tableAt = glue.layout.add("void*", "table", Long.BYTES);
        String sample = glue.followedBy(
                glue.stage(
                        0,
                        i -> template("tableCells", "In" + i, shiftOf(task, i)) + "(index, channel)",
                        i -> glue.fromWindow(0, i)),
                1,
                task.stages().size(),
                glue::cellsInMemory);
        int fill = glue.addKernel(
                "table",
                THREADS,
                "  " + template("fillTable", "Out", schedule.bits(), schedule.channels())
                        + "(a.table, [&](unsigned index, int channel) {\n" + "    int x = 0, y = 0;\n" + sample
                        + "  });\n");

        String tiles = IntStream.range(0, task.firstInputOf(1))
                .mapToObj(i -> "  fs::Tile<In" + i + ", Mask" + i + ", Shape> tile" + i + "(a.in" + i + ", place);\n")
                .collect(Collectors.joining());
        CudaProgram.Launches lookups = new TileKernel(glue, schedule.tiles(), alignment)
                .add(
                        () -> lookUp(schedule, i -> Glue.inMemory("NearCells", i)),
                        tiles
                                + "  fs::storeTile(a.to, place, [&](int row, int i) {\n    int channel = place.channel(i);\n"
                                + lookUp(schedule, i -> "tile" + i + ".cells(row, i)")
                                + "  }, [&](int row, int i) { return Out::computedAlpha(a.to, place.x(i), place.y + row); });\n");
        return glue.program(List.of("tiles", "tables"), false, (call, to, device, grids) -> {
            int entries = 1 << schedule.bits();
            to.putLong(
                    tableAt,
                    device.scratch((long) entries
                            * schedule.channels()
                            * task.output().type().bytes()));
            grids.launch(fill, entries / THREADS, schedule.channels(), THREADS, 1, 0);
            lookups.launch(call, to, device, grids);
        });
    }

    private static String lookUp(TableSchedule schedule, IntFunction<String> cells) {
        Task task = schedule.task();
        String index = IntStream.range(0, task.firstInputOf(1))
                .mapToObj(i -> template("tableIndex", "In" + i, shiftOf(task, i)) + "(" + cells.apply(i) + ")")
                .collect(Collectors.joining(" + "));
        return "    return fs::lookUp<Out>(a.table, " + index
                + (schedule.channels() == 1 ? "" : " + (channel << " + schedule.bits() + ")") + ");\n";
    }

    private static int shiftOf(Task task, int input) {
        return task.main().inputs().stream()
                .limit(input)
                .mapToInt(TableSchedule::bitsOf)
                .sum();
    }
}
