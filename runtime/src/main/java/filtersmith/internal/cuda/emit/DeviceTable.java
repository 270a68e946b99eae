package filtersmith.internal.cuda.emit;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Bytes that kernels read from device memory, and that never change. Equal tables are one object. */
public final class DeviceTable {
    private static final Map<DeviceTable, WeakReference<DeviceTable>> IN_USE = new WeakHashMap<>();

    private final byte[] bytes;
    private final int hash;

    private DeviceTable(byte[] bytes) {
        this.bytes = bytes;
        CRC32C sum = new CRC32C();
        sum.update(bytes);
        hash = (int) sum.getValue();
    }

    /** Compares the bytes once, so that no launch has to. */
    public static DeviceTable of(byte[] bytes) {
        DeviceTable table = new DeviceTable(bytes);
        synchronized (IN_USE) {
            DeviceTable known =
                    IN_USE.computeIfAbsent(table, WeakReference::new).get();
            return known != null ? known : table;
        }
    }

    public ByteBuffer content() {
        return ByteBuffer.wrap(bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DeviceTable that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
