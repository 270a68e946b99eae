package filtersmith.internal.cuda.emit;

import filtersmith.Size;
import filtersmith.internal.backend.Call;
import filtersmith.internal.graph.Alpha;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Independent calls of one kernel. Small images of about one size share a launch, one layer of its grid each. */
public final class LaunchBatch {
    /** A larger image keeps a GPU busy by itself. */
    private static final int LONGEST_SIDE = 2048;

    /** That of the first run. All have its source, and so its layout of arguments. */
    private final CudaProgram program;

    private final boolean shared;
    private final int inputs;
    private final List<Run> runs;

    private final CStruct image = new CStruct("fs::BatchImage");
    private final int argumentsAt = image.field("argumentsOffset", 8);
    private final int outputAt = image.field("output", 8);
    private final int alphaAt = image.field("alpha", 8);
    private final int inputsAt;

    /** Filters that were planned apart, as resizes by different ratios are, may still have one kernel. */
    private record Key(KernelSource source, boolean batches, boolean small) {}

    /** Consecutive calls whose images lie alike. */
    private record Run(CudaProgram program, List<Call> calls) {
        Size size() {
            return calls.get(0).output().shape().size();
        }
    }

    /** Calls whose images lie alike, and what the program would launch for each. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or changed
    private record Alike(
            List<Call> calls,
            byte[] arguments,
            int columns,
            int rows,
            int blockColumns,
            int blockRows,
            int sharedBytes) {}

    /** Grids within a factor of two, so that few blocks are idle. */
    private record GridClass(int columnBits, int rowBits, int blockColumns, int blockRows) {}

    private record Layered(GridLauncher grids, int layers) implements GridLauncher {
        @Override
        public void launch(int entry, int columns, long rows, int blockColumns, int blockRows, int sharedBytes) {
            grids.launch(entry, columns, rows, blockColumns, blockRows, sharedBytes);
        }
    }

    private LaunchBatch(Key key, List<Run> runs) {
        this.program = runs.get(0).program();
        this.runs = runs;
        shared = key.small() && (runs.size() > 1 || runs.get(0).calls().size() > 1) && key.batches();
        inputs = program.arguments.addressedInputs();
        inputsAt = image.field("inputs", Long.BYTES * inputs);
    }

    /** Sorts calls, of which none overlaps another's output, by their kernels. */
    public static List<LaunchBatch> of(List<Call> calls, Predicate<KernelSource> canFault) {
        Map<Key, List<Run>> groups = new LinkedHashMap<>();
        for (int first = 0, end = 1; first < calls.size(); first = end++) {
            Call call = calls.get(first);
            CudaProgram program = CudaGroup.programFor(call, canFault);
            // Any run fills at most half of a list, and a full list has fewer images than a grid can have layers.
            int longest = Launcher.MOST_BATCH_BYTES / 2 / Long.BYTES / (3 + program.arguments.addressedInputs());
            while (end < calls.size() && end - first < longest && calls.get(end).liesLike(call)) {
                end++;
            }
            boolean small = Math.max(call.output().width(), call.output().height()) <= LONGEST_SIDE;
            groups.computeIfAbsent(new Key(program.source(), program.batches, small), unused -> new ArrayList<>())
                    .add(new Run(program, calls.subList(first, end)));
        }
        return groups.entrySet().stream()
                .map(entry -> new LaunchBatch(entry.getKey(), entry.getValue()))
                .toList();
    }

    public KernelSource source() {
        return shared ? program.source().forBatches(inputs, image.checks()) : program.source();
    }

    public Call firstCall() {
        return runs.get(0).calls().get(0);
    }

    public void launch(Launcher launcher) {
        if (!shared) {
            runs.forEach(run -> run.calls().forEach(call -> run.program().launch(call, launcher)));
            return;
        }
        Map<GridClass, List<Alike>> classes = new LinkedHashMap<>();
        Map<List<Object>, GridClass> bySize = new HashMap<>();
        Map<Size, Integer> layers = new HashMap<>();
        runs.forEach(run -> layers.merge(run.size(), run.calls().size(), Integer::sum));
        for (Run run : runs) {
            GridLauncher note = (entry, columns, rows, blockColumns, blockRows, sharedBytes) -> {
                byte[] arguments = new byte[program.argumentBytes()];
                launcher.arguments().get(0, arguments);
                // The grids of a resampling vary with its ratio, which is no reason to launch twice for one batch.
                GridClass grid = bySize.computeIfAbsent(
                        List.of(run.size(), blockColumns, blockRows),
                        unused -> new GridClass(bits(columns), bits(rows), blockColumns, blockRows));
                classes.computeIfAbsent(grid, unused -> new ArrayList<>())
                        .add(new Alike(
                                run.calls(),
                                arguments,
                                columns,
                                Math.toIntExact(rows),
                                blockColumns,
                                blockRows,
                                sharedBytes));
            };
            run.program().launch(run.calls().get(0), launcher, new Layered(note, layers.getOrDefault(run.size(), 1)));
        }
        for (List<Alike> similar : classes.values()) {
            int first = 0;
            int bytes = 0;
            for (int i = 0; i < similar.size(); i++) {
                int more = similar.get(i).calls().size() * image.bytes() + program.argumentBytes();
                if (bytes + more > Launcher.MOST_BATCH_BYTES) {
                    launchTogether(similar.subList(first, i), launcher);
                    first = i;
                    bytes = 0;
                }
                bytes += more;
            }
            launchTogether(similar.subList(first, similar.size()), launcher);
        }
    }

    private static int bits(long count) {
        return Long.SIZE - Long.numberOfLeadingZeros(count - 1);
    }

    /** Writes an {@code fs::BatchImage} for each call, and then the arguments of each run. */
    private void launchTogether(List<Alike> similar, Launcher launcher) {
        ByteBuffer list = launcher.batchList();
        int images = similar.stream().mapToInt(alike -> alike.calls().size()).sum();
        list.position(images * image.bytes());
        int at = 0;
        int columns = 0;
        int rows = 0;
        int sharedBytes = 0;
        for (Alike alike : similar) {
            boolean takesAlpha = alike.calls().get(0).pass().outputs().get(0).alpha() == Alpha.CARRIED;
            for (Call call : alike.calls()) {
                long output = launcher.address(call.output());
                list.putLong(at + argumentsAt, list.position()).putLong(at + outputAt, output);
                list.putLong(at + alphaAt, takesAlpha ? launcher.address(call.alphaSource()) : output);
                for (int i = 0; i < inputs; i++) {
                    list.putLong(at + inputsAt + i * Long.BYTES, program.arguments.addressOf(call, i, launcher));
                }
                at += image.bytes();
            }
            list.put(alike.arguments());
            columns = Math.max(columns, alike.columns());
            rows = Math.max(rows, alike.rows());
            sharedBytes = Math.max(sharedBytes, alike.sharedBytes());
        }
        launcher.launchBatch(
                images,
                columns,
                rows,
                similar.get(0).blockColumns(),
                similar.get(0).blockRows(),
                sharedBytes);
    }
}
