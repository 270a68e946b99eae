package filtersmith.internal.cuda;

import filtersmith.internal.cuda.emit.DeviceTable;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;

/** The tables that one stream has on its device. It frees them only to make room, so recorded launches stay valid. */
final class TableCache {
    static final int MOST_TABLES = 256;
    private static final long MOST_BYTES = 64L << 20;

    private final ToLongFunction<ByteBuffer> upload;
    private final LongConsumer free;
    /** The least recently used comes first. */
    private final Map<DeviceTable, Resident> tables = new LinkedHashMap<>(16, 0.75f, true);

    private long bytes;
    private long run;

    private static final class Resident {
        private long address;
        private int bytes;
        private long lastRun;
    }

    TableCache(ToLongFunction<ByteBuffer> upload, LongConsumer free) {
        this.upload = upload;
        this.free = free;
    }

    /** Begins a call or a batch. None of its tables is freed before the next begins, since it may not have launched. */
    void beginRun() {
        run++;
    }

    long address(DeviceTable table) {
        Resident resident = tables.get(table);
        if (resident == null) {
            makeRoom();
            resident = new Resident();
            resident.bytes = table.content().remaining();
            resident.address = upload.applyAsLong(table.content());
            tables.put(table, resident);
            bytes += resident.bytes;
        }
        resident.lastRun = run;
        return resident.address;
    }

    private void makeRoom() {
        Iterator<Resident> oldestFirst = tables.values().iterator();
        while (tables.size() >= MOST_TABLES || bytes > MOST_BYTES) {
            Resident oldest = oldestFirst.next();
            if (oldest.lastRun == run) {
                return;
            }
            oldestFirst.remove();
            bytes -= oldest.bytes;
            free.accept(oldest.address);
        }
    }

    void close() {
        tables.values().forEach(resident -> free.accept(resident.address));
    }
}
