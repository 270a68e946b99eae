package filtersmith.pipelines;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.emit.CudaProgram;
import filtersmith.internal.cuda.emit.DeviceTable;
import filtersmith.internal.cuda.emit.LaunchBatch;
import filtersmith.internal.cuda.emit.Launcher;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;

/** Launches nothing, and keeps what a GPU would get. Equal tables have equal addresses. */
final class DryLauncher implements Launcher {
    private final ByteBuffer arguments =
            ByteBuffer.allocate(MOST_ARGUMENT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final ByteBuffer batchList = ByteBuffer.allocate(MOST_BATCH_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final IdentityHashMap<Object, Long> addresses = new IdentityHashMap<>();
    private final List<Object> launches = new ArrayList<>();
    private int argumentBytes;

    /** Returns the source of a call, and then the grid and the argument of each launch. */
    List<Object> launch(Call call) {
        CudaProgram program = CudaGroup.programFor(call);
        argumentBytes = program.argumentBytes();
        launches.clear();
        launches.add(program.source());
        program.launch(call, this);
        return List.copyOf(launches);
    }

    /** Returns the images in each launch of a batch, and its list. */
    List<Object> launch(LaunchBatch batch) {
        launches.clear();
        batch.launch(this);
        return List.copyOf(launches);
    }

    @Override
    public ByteBuffer arguments() {
        return arguments;
    }

    @Override
    public long address(Memory memory) {
        return addressOf(memory);
    }

    @Override
    public long address(DeviceTable table) {
        return addressOf(table);
    }

    private long addressOf(Object thing) {
        return addresses.computeIfAbsent(thing, unused -> (addresses.size() + 1L) << 32);
    }

    @Override
    public long faultRecord() {
        return addressOf(this);
    }

    @Override
    public long scratch(long bytes) {
        launches.add(bytes);
        return addressOf(launches);
    }

    @Override
    public long zeros(long bytes) {
        launches.add(bytes);
        return addressOf(addresses);
    }

    @Override
    public int multiprocessors() {
        return 132;
    }

    @Override
    public void launch(int entry, int columns, long rows, int blockColumns, int blockRows, int sharedBytes) {
        launches.add(List.of(entry, columns, rows, blockColumns, blockRows, sharedBytes));
        launches.add(HexFormat.of().formatHex(arguments.array(), 0, argumentBytes));
    }

    @Override
    public ByteBuffer batchList() {
        return batchList.clear();
    }

    @Override
    public void launchBatch(int images, int columns, int rows, int blockColumns, int blockRows, int sharedBytes) {
        launches.add(images);
        launches.add(batchList.duplicate().flip().order(ByteOrder.LITTLE_ENDIAN));
    }
}
