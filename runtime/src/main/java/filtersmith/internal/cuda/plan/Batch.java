package filtersmith.internal.cuda.plan;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Memory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Independent calls of one program. Small images of about one size share a launch, one layer of its grid each. */
public final class Batch {
    /** A larger image keeps a GPU busy by itself. */
    private static final int LONGEST_SIDE = 2048;

    private static final int IMAGE_BYTES = 4 * Long.BYTES;
    /** Any run fits a table, and a full table has fewer images than a grid can have layers. */
    private static final int LONGEST_RUN = BatchLauncher.MOST_BATCH_BYTES / IMAGE_BYTES / 2;

    private final Program program;
    private final boolean shared;
    /** Each holds consecutive calls whose images lie alike. */
    private final List<List<Call>> runs;

    private record Key(Program program, boolean small) {}

    /** What a program would launch for one call. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or changed
    private record Launch(byte[] arguments, int columns, int rows, int blockColumns, int blockRows) {}

    /** Grids within a factor of two, so that few blocks are idle. */
    private record GridClass(int columnBits, int rowBits, int blockColumns) {}

    /** Calls whose images lie alike. */
    private record Alike(List<Call> calls, Launch launch) {}

    private Batch(Key key, List<List<Call>> runs) {
        this.program = key.program();
        this.runs = runs;
        shared = key.small() && (runs.size() > 1 || runs.get(0).size() > 1) && program.batchBytes() > 0;
    }

    /** Sorts calls, of which none overlaps another's output, by their programs. */
    public static List<Batch> of(List<Call> calls) {
        Map<Key, List<List<Call>>> groups = new LinkedHashMap<>();
        for (int first = 0, end = 1; first < calls.size(); first = end++) {
            Call call = calls.get(first);
            while (end < calls.size()
                    && end - first < LONGEST_RUN
                    && calls.get(end).liesLike(call)) {
                end++;
            }
            boolean small = call.inputs().size() == 1
                    && Math.max(call.output().width(), call.output().height()) <= LONGEST_SIDE;
            groups.computeIfAbsent(new Key(Planner.programFor(call), small), unused -> new ArrayList<>())
                    .add(calls.subList(first, end));
        }
        return groups.entrySet().stream()
                .map(entry -> new Batch(entry.getKey(), entry.getValue()))
                .toList();
    }

    public KernelSource source() {
        return shared ? program.source().forBatches() : program.source();
    }

    public Call firstCall() {
        return runs.get(0).get(0);
    }

    public void launch(BatchLauncher launcher) {
        if (!shared) {
            runs.forEach(run -> run.forEach(call -> program.launch(call, launcher)));
            return;
        }
        for (List<Alike> similar : byGrid(launcher)) {
            int first = 0;
            int bytes = 0;
            for (int i = 0; i < similar.size(); i++) {
                int more = similar.get(i).calls().size() * IMAGE_BYTES + program.batchBytes();
                if (bytes + more > BatchLauncher.MOST_BATCH_BYTES) {
                    launchTogether(similar.subList(first, i), launcher);
                    first = i;
                    bytes = 0;
                }
                bytes += more;
            }
            launchTogether(similar.subList(first, similar.size()), launcher);
        }
    }

    private Iterable<List<Alike>> byGrid(Launcher launcher) {
        Map<GridClass, List<Alike>> classes = new LinkedHashMap<>();
        Recorder recorder = new Recorder(launcher, program.batchBytes());
        for (List<Call> run : runs) {
            program.launch(run.get(0), recorder);
            Launch launch = recorder.last;
            GridClass grid = new GridClass(bits(launch.columns()), bits(launch.rows()), launch.blockColumns());
            classes.computeIfAbsent(grid, unused -> new ArrayList<>()).add(new Alike(run, launch));
        }
        return classes.values();
    }

    private static int bits(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
    }

    /** Writes an {@code fs::BatchImage} for each call, and then the arguments of each run. */
    private void launchTogether(List<Alike> similar, BatchLauncher launcher) {
        ByteBuffer table = launcher.batchTable();
        int images = similar.stream().mapToInt(alike -> alike.calls().size()).sum();
        int argumentsAt = images * IMAGE_BYTES;
        int columns = 0;
        int rows = 0;
        for (Alike alike : similar) {
            for (Call call : alike.calls()) {
                long output = Pictures.address(call.output(), launcher);
                long input = Pictures.address(call.inputs().get(0), launcher);
                table.putLong(argumentsAt).putLong(output);
                table.putLong(Pictures.address(call.alphaSource(), launcher)).putLong(input);
            }
            argumentsAt += program.batchBytes();
            columns = Math.max(columns, alike.launch().columns());
            rows = Math.max(rows, alike.launch().rows());
        }
        similar.forEach(alike -> table.put(alike.launch().arguments()));
        Launch any = similar.get(0).launch();
        launcher.launchBatch(images, columns, rows, any.blockColumns(), any.blockRows());
    }

    /** Keeps a launch in place of making it. */
    private static final class Recorder implements Launcher {
        private final Launcher device;
        private final int bytes;
        private Launch last = new Launch(new byte[0], 0, 0, 0, 0);

        Recorder(Launcher device, int bytes) {
            this.device = device;
            this.bytes = bytes;
        }

        @Override
        public ByteBuffer arguments() {
            return device.arguments();
        }

        @Override
        public long address(Memory memory) {
            return device.address(memory);
        }

        @Override
        public long faultRecord() {
            return device.faultRecord();
        }

        @Override
        public long table(byte[] content) {
            return device.table(content);
        }

        @Override
        public long scratch(long scratchBytes) {
            return device.scratch(scratchBytes);
        }

        @Override
        public void launch(int entry, int columns, long rows, int blockColumns, int blockRows, int sharedBytes) {
            byte[] arguments = new byte[bytes];
            arguments().get(0, arguments);
            last = new Launch(arguments, columns, Math.toIntExact(rows), blockColumns, blockRows);
        }
    }
}
