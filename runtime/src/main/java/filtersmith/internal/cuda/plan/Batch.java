package filtersmith.internal.cuda.plan;

import filtersmith.internal.Call;
import filtersmith.internal.Memory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Independent calls of one program. Small images of about one size share a launch, one layer of its grid each. */
public final class Batch {
    /** A larger image keeps a GPU busy by itself. */
    private static final int LONGEST_SIDE = 2048;

    private final Program program;
    private final boolean shared;
    private final List<Call> calls;

    private record Key(Program program, boolean small) {}

    /** What a program would launch for one call. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or changed
 private record Launch(byte[] arguments, int columns, int rows, int blockColumns, int blockRows) {}

    /** Grids within a factor of two, so that few blocks are idle. */
    private record GridClass(int columnBits, int rowBits, int blockColumns) {}

    private record Member(Call call, Launch launch) {}

    private Batch(Key key, List<Call> calls) {
        this.program = key.program();
        this.calls = calls;
        shared = key.small() && calls.size() > 1 && program.batchBytes() > 0;
    }

    /** Sorts calls of one input each, of which none overlaps another's output, by their programs. */
    public static List<Batch> of(List<Call> calls) {
        Map<Key, List<Call>> groups = new LinkedHashMap<>();
        List<Call> group = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            Call call = calls.get(i);
            if (i == 0 || !call.liesLike(calls.get(i - 1))) {
                boolean small = Math.max(call.output().width(), call.output().height()) <= LONGEST_SIDE;
                group = groups.computeIfAbsent(new Key(Planner.programFor(call), small), unused -> new ArrayList<>());
            }
            group.add(call);
        }
        return groups.entrySet().stream()
                .map(entry -> new Batch(entry.getKey(), entry.getValue()))
                .toList();
    }

    public KernelSource source() {
        return shared ? program.source().forBatches() : program.source();
    }

    public Call firstCall() {
        return calls.get(0);
    }

    public void launch(BatchLauncher launcher) {
        if (!shared) {
            calls.forEach(call -> program.launch(call, launcher));
            return;
        }
        int most = BatchLauncher.MOST_BATCH_BYTES / program.batchBytes();
        for (List<Member> members : byGrid(launcher)) {
            for (int first = 0; first < members.size(); first += most) {
                launchTogether(members.subList(first, Math.min(members.size(), first + most)), launcher);
            }
        }
    }

    private Iterable<List<Member>> byGrid(Launcher launcher) {
        Map<GridClass, List<Member>> classes = new LinkedHashMap<>();
        Recorder recorder = new Recorder(launcher, program.batchBytes());
        List<Member> members = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            Call call = calls.get(i);
            if (i == 0 || !call.liesLike(calls.get(i - 1))) {
                program.launch(call, recorder);
                Launch launch = recorder.last;
                GridClass grid = new GridClass(bits(launch.columns()), bits(launch.rows()), launch.blockColumns());
                members = classes.computeIfAbsent(grid, unused -> new ArrayList<>());
            }
            members.add(new Member(call, recorder.last));
        }
        return classes.values();
    }

    private static int bits(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
    }

    private void launchTogether(List<Member> members, BatchLauncher launcher) {
        ByteBuffer table = launcher.batchTable();
        int columns = 0;
        int rows = 0;
        for (Member member : members) {
            int at = table.position();
            Arguments.putAddresses(table.put(member.launch().arguments()), at, member.call(), launcher);
            columns = Math.max(columns, member.launch().columns());
            rows = Math.max(rows, member.launch().rows());
        }
        Launch any = members.get(0).launch();
        launcher.launchBatch(members.size(), columns, rows, any.blockColumns(), any.blockRows());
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
