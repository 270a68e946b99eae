package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.backend.Call;
import filtersmith.internal.cuda.schedule.AccumulatorKind;
import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.internal.cuda.schedule.SharedTally;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.spi.AccumulatorDefinition.Operation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints and launches what a measuring kernel needs under any schedule; see accumulators.cuh and bins.cuh. */
final class TallyKernels {
    static final List<String> TEMPLATES = List.of("totals", "accumulators", "bins");

    private static final CStruct TALLY = new CStruct("fs::Tally");
    private static final int CELLS = TALLY.field("cells", 8);
    private static final int PENDING = TALLY.field("pending", 8);
    private static final int PARTIALS = TALLY.field("partials", 8);
    private static final int ARRIVALS = TALLY.field("arrivals", 8);
    private static final CStruct PART = new CStruct("fs::TallyPart");
    private static final int START = PART.field("start", 4);
    private static final int BINS = PART.field("bins", 4);

    private static final int CACHE_LINE_BYTES = 128;
    private static final int PARTIAL_BYTES = 16;
    private static final int SETTLING_THREADS = 256;

    private final Task task;
    private final List<AccumulatorKind> kinds;
    private final SharedTally shared;
    private final boolean backwards;
    /** By output. */
    private final int[] talliesAt;

    /** By accumulator. */
    private final int[] outputs;

    private final int[] partsAt;
    private final int singles;
    private final List<Integer> rounds = new ArrayList<>();
    private int settling = -1;

    /** With {@code backwards}, the samples of a patch come one after another, from the last to the first. */
    TallyKernels(Task task, SharedTally shared, boolean backwards, ArgumentLayout layout) {
        this.backwards = backwards;
        this.task = task;
        this.shared = shared;
        kinds = task.accumulators();
        talliesAt = IntStream.range(0, task.outputs().size())
                .map(output -> layout.add(TALLY, tallyName(output)))
                .toArray();
        outputs = IntStream.range(0, talliesAt.length)
                .flatMap(output -> task.stages().get(task.outputs().get(output)).accumulators().stream()
                        .mapToInt(unused -> output))
                .toArray();
        partsAt = IntStream.range(0, kinds.size())
                .map(i -> layout.add(PART, "part" + i))
                .toArray();
        singles = singlesBefore(kinds.size());
    }

    /** Returns the name of an accumulator in C++. */
    static String name(int index) {
        return "tally" + index;
    }

    private static String tallyName(int output) {
        return output == 0 ? "tally" : "tally" + output;
    }

    int sharedBytes() {
        return shared.bytes();
    }

    /**
     * Returns statements that measure a patch for one stage.
     *
     * @param unrolledRows those for whose samples the code is repeated: all, one or none
     * @param corner its first column and row
     * @param sample statements for one sample, which may also use its {@code row} and {@code pixel} in the patch
     */
    String patch(int stage, int columns, int rows, int unrolledRows, String corner, String sample) {
        return "    "
                + template(
                        "forEachSpot", columns, rows, task.stages().get(stage).computedChannels(), unrolledRows) + "("
                + corner
                + ", [&](fs::Spot spot, int row, int pixel) {\n    int x = spot.x, y = spot.y, channel = spot.channel;\n"
                + sample + "    });\n" + endPatch(stage, columns, corner);
    }

    /** Returns the statement that follows the samples of a patch. */
    String endPatch(int stage, int columns, String corner) {
        return "    " + template("endPatch", columns) + "(" + corner + ", " + names(i -> stageOf(i) == stage) + ");\n";
    }

    /**
     * Adds a schedule's kernel, and those that follow it.
     *
     * @param before statements that no longer need shared memory once they are done
     * @param statements those that add to the accumulators, from which no thread may return
     */
    void addKernels(Glue glue, String role, int fewestBlocks, String before, String statements) {
        boolean finishes = shared.parts().stream().anyMatch(part -> !part.settlesApart());
        rounds.add(glue.addKernel(role, shared.threads(), fewestBlocks, before + around(statements, false, finishes)));
        if (kinds.stream().anyMatch(AccumulatorKind::twoRounds)) {
            rounds.add(glue.addKernel(
                    role + "_places", shared.threads(), fewestBlocks, before + around(statements, true, false)));
        }
        IntPredicate apart = i -> shared.parts().get(i).settlesApart();
        if (!names(apart).isEmpty()) {
            settling = glue.addKernel(
                    "settle",
                    SETTLING_THREADS,
                    declarations(apart, false) + "  fs::settleBins(" + names(apart) + ");\n");
        }
    }

    private String around(String statements, boolean findsPlaces, boolean finishes) {
        String all = names(i -> true);
        return declarations(i -> true, findsPlaces) + "  fs::clearTally(" + all + ");\n" + statements + "  "
                + template("endTally", finishes) + "(a.tally, " + all + ");\n";
    }

    private int stageOf(int accumulator) {
        return task.outputs().get(outputs[accumulator]);
    }

    private String names(IntPredicate which) {
        return IntStream.range(0, kinds.size())
                .filter(which)
                .mapToObj(TallyKernels::name)
                .collect(Collectors.joining(", "));
    }

    private String declarations(IntPredicate which, boolean findsPlaces) {
        StringBuilder text = new StringBuilder();
        IntStream.range(0, kinds.size()).filter(which).forEach(i -> {
            boolean idles = findsPlaces && !kinds.get(i).twoRounds();
            text.append("  " + (idles ? "fs::Ignored" : type(i, findsPlaces)) + " " + name(i) + "(a."
                    + tallyName(outputs[i]) + ", a.part" + i + ", a.to.image, a.position" + stageOf(i) + ");\n");
            if (!idles) {
                text.append("  static_assert(decltype(" + name(i) + ")::BYTES == "
                        + shared.parts().get(i).bytes() + ");\n");
            }
        });
        return text.toString();
    }

    private String type(int index, boolean findsPlaces) {
        AccumulatorKind kind = kinds.get(index);
        SharedTally.Part part = shared.parts().get(index);
        int channels = kind.channels();
        String operation = operation(kind, findsPlaces);
        if (!kind.isBinned()) {
            return template("Single", operation, channels, shared.threads(), singlesBefore(index), part.offset());
        }
        String binned = template(
                "Binned",
                operation,
                channels,
                shared.threads(),
                part.slots(),
                part.copies(),
                part.tagged(),
                part.offset());
        return part.settlesApart() ? binned : template("Settled", binned, shared.threads());
    }

    private String operation(AccumulatorKind kind, boolean findsPlaces) {
        boolean greater = kind.operation() == Operation.MAX;
        if (!kind.isExtreme()) {
            String plural = kind.isBinned() ? "s" : "";
            return kind.isWhole()
                    ? template("WholeSum" + plural, kind.bits(), kind.operation() == Operation.COUNT)
                    : "fs::FloatingSum" + plural;
        } else if (!kind.isBinned() && kind.isNarrowExtreme()) {
            return template("NarrowExtreme", kind.type(), greater);
        } else if (!kind.isBinned()) {
            return kind.type() == Scalar.FLOAT && backwards
                    ? template("FloatExtreme", greater)
                    : template("AnyExtreme", kind.type(), greater, backwards);
        }
        String name = !kind.twoRounds() ? "PackedExtremes" : findsPlaces ? "ExtremePlaces" : "ExtremeKeys";
        return template(name, kind.type(), greater);
    }

    /** Returns the channels of the accumulators without bins that come before this one. */
    private int singlesBefore(int index) {
        return kinds.stream()
                .limit(index)
                .filter(kind -> !kind.isBinned())
                .mapToInt(AccumulatorKind::channels)
                .sum();
    }

    /** Launches all the kernels. The schedule's have a grid of blocks that are {@code blockColumns} wide. */
    void launch(Call call, ByteBuffer to, Launcher device, int columns, long rows, int blockColumns, int sharedBytes) {
        long partials = CACHE_LINE_BYTES;
        for (int output = 0; output < talliesAt.length; output++) {
            partials += pendingBytes(call.tally(output));
        }
        long zeros = device.zeros(partials + columns * GridLauncher.mostRows(rows) * singles * PARTIAL_BYTES);
        long pending = zeros + CACHE_LINE_BYTES;
        int mostCells = 0;
        for (int output = 0, part = 0; output < talliesAt.length; output++) {
            TallyLayout layout = call.tally(output);
            int at = talliesAt[output];
            to.putLong(at + CELLS, device.address(call.outputs().get(output).memory()))
                    .putLong(at + PENDING, pending);
            to.putLong(at + ARRIVALS, zeros).putLong(at + PARTIALS, zeros + partials);
            pending += pendingBytes(layout);
            for (int i = 0; i < layout.accumulators().size(); i++, part++) {
                to.putInt(partsAt[part] + START, layout.start(i)).putInt(partsAt[part] + BINS, layout.bins(i));
                mostCells = Math.max(mostCells, layout.plane(i));
            }
        }
        for (int i = 0; i < rounds.size(); i++) {
            device.launch(rounds.get(i), columns, rows, blockColumns, shared.threads() / blockColumns, sharedBytes);
        }
        if (settling >= 0) {
            device.launch(settling, ceilDiv(mostCells, SETTLING_THREADS), 1, SETTLING_THREADS, 1, 0);
        }
    }

    private static long pendingBytes(TallyLayout layout) {
        return (layout.bytes() + CACHE_LINE_BYTES - 1L) & -CACHE_LINE_BYTES;
    }
}
