package filtersmith.internal.cuda.emit;

import filtersmith.Connectivity;
import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.Scalar;
import filtersmith.internal.graph.Hysteresis;
import filtersmith.internal.graph.Labelling;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Prints and launches the kernels of objects.cuh, for labelling and hysteresis. */
final class ObjectKernels {
    private static final int WORD_PIXELS = 32;
    private static final int TILE_WORDS = 8;
    private static final int TILE_ROWS = 32;
    private static final int THREADS = TILE_WORDS * TILE_ROWS;
    private static final int MOST_RUNS = 16;
    private static final int SUM_THREADS = 1024;

    private static final int JOIN_TILES = 0;
    private static final int JOIN_SEAMS = 1;
    private static final int FLATTEN_SEAMS = 2;
    private static final int PAINT = 3;
    private static final int COUNT_ROOTS = 4;
    private static final int SUM_COUNTS = 5;

    private static final CStruct JOB = new CStruct("fs::objects::Job");
    private static final int IN = JOB.field("in", Long.BYTES);
    private static final int OUT = JOB.field("out", Long.BYTES);
    private static final int IN_STEP = JOB.field("inStep", Long.BYTES);
    private static final int OUT_STEP = JOB.field("outStep", Long.BYTES);
    private static final int BITS = JOB.field("bits", Long.BYTES);
    private static final int PARENTS = JOB.field("parents", Long.BYTES);
    private static final int ROOTS = JOB.field("roots", Long.BYTES);
    private static final int COUNTS = JOB.field("counts", Long.BYTES);
    private static final int FAULTS = JOB.field("faults", Long.BYTES);
    private static final int MOST_LABELS = JOB.field("mostLabels", Long.BYTES);
    private static final int LOW = JOB.field("low", Double.BYTES);
    private static final int HIGH = JOB.field("high", Double.BYTES);
    private static final int WIDTH = JOB.field("width", Integer.BYTES);
    private static final int HEIGHT = JOB.field("height", Integer.BYTES);
    private static final int ROW_WORDS = JOB.field("rowWords", Integer.BYTES);
    private static final int DIAGONALS = JOB.field("diagonals", Integer.BYTES);

    private static final Map<Form, KernelSource> SOURCES = new ConcurrentHashMap<>();

    /** All that shapes the code. Only hysteresis writes 8u. */
    private record Form(PixelType input, PixelType output, boolean longNodes) {
        KernelSource source() {
            String node = longNodes ? "unsigned long long" : "unsigned";
            boolean seeded = output == PixelType.U8;
            PrimitiveSource source = new PrimitiveSource(
                            "objects", JOB, (seeded ? "Hysteresis_" : "Label_") + input.label())
                    .add("joinTiles", THREADS, node, Scalar.of(input), seeded)
                    .add("joinSeams", THREADS, node)
                    .add("flattenSeams", THREADS, node);
            return seeded
                    ? source.add("paintKept", THREADS, node).build()
                    : source.add("paintLabels", THREADS, node, Scalar.of(output))
                            .add("countRoots", THREADS, node)
                            .add("sumCounts", SUM_THREADS, node)
                            .build();
        }
    }

    private final View input;
    private final View output;
    private final int rowWords;
    private final long words;
    private final int tileColumns;
    private final int tileRows;
    private final boolean longNodes;

    ObjectKernels(View input, View output) {
        this.input = input;
        this.output = output;
        rowWords = partsOf(input.width(), WORD_PIXELS);
        words = (long) rowWords * input.height();
        tileColumns = partsOf(rowWords, TILE_WORDS);
        tileRows = partsOf(input.height(), TILE_ROWS);
        longNodes = (words + 1) * MOST_RUNS > 1L << Integer.SIZE;
    }

    PrimitiveProgram program(Labelling labelling) {
        Consumer<Launcher> launches = device -> {
            device.arguments().putLong(MOST_LABELS, labelling.mostLabels());
            join(device, labelling.connectivity());
            device.launch(COUNT_ROOTS, partsOf(words, THREADS), 1, THREADS, 1, 0);
            device.launch(SUM_COUNTS, 1, 1, SUM_THREADS, 1, 0);
            forEachTile(device, PAINT);
        };
        return new PrimitiveProgram(
                source(),
                launches,
                labelling.canRunOut(input.width(), input.height()) ? labelling::tooManyObjects : null);
    }

    PrimitiveProgram program(Hysteresis hysteresis) {
        Consumer<Launcher> launches = device -> {
            device.arguments()
                    .putDouble(LOW, hysteresis.lowFor(input.type()))
                    .putDouble(HIGH, hysteresis.highFor(input.type()));
            join(device, hysteresis.connectivity());
            forEachTile(device, PAINT);
        };
        return new PrimitiveProgram(source(), launches, null);
    }

    private KernelSource source() {
        return SOURCES.computeIfAbsent(new Form(input.type(), output.type(), longNodes), Form::source);
    }

    /** Leaves each run two steps from its object's root. */
    private void join(Launcher device, Connectivity connectivity) {
        int nodeBytes = longNodes ? Long.BYTES : Integer.BYTES;
        long counts = Math.min(MOST_RUNS, partsOf(input.width(), 2)) * (words + 1) * nodeBytes;
        long bits = counts + (long) partsOf(words, THREADS) * nodeBytes;
        long roots = bits + words * Integer.BYTES;
        long scratch = device.scratch(roots + words * Integer.BYTES);
        device.arguments()
                .putLong(IN, device.address(input))
                .putLong(OUT, device.address(output))
                .putLong(IN_STEP, input.step())
                .putLong(OUT_STEP, output.step())
                .putLong(PARENTS, scratch)
                .putLong(COUNTS, scratch + counts)
                .putLong(BITS, scratch + bits)
                .putLong(ROOTS, scratch + roots)
                .putLong(FAULTS, device.faultRecord())
                .putInt(WIDTH, input.width())
                .putInt(HEIGHT, input.height())
                .putInt(ROW_WORDS, rowWords)
                .putInt(DIAGONALS, connectivity == Connectivity.EIGHT ? 1 : 0);
        forEachTile(device, JOIN_TILES);
        long onSeams = (tileRows - 1L) * rowWords * MOST_RUNS + (tileColumns - 1L) * input.height();
        if (onSeams > 0) {
            device.launch(JOIN_SEAMS, partsOf(onSeams, THREADS), 1, THREADS, 1, 0);
            device.launch(FLATTEN_SEAMS, partsOf(onSeams, THREADS), 1, THREADS, 1, 0);
        }
    }

    private void forEachTile(Launcher device, int entry) {
        device.launch(entry, Math.multiplyExact(tileColumns, tileRows), 1, THREADS, 1, 0);
    }

    static int partsOf(long count, int part) {
        return Math.toIntExact((count + part - 1) / part);
    }
}
