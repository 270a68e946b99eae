package filtersmith.internal.cuda;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.internal.cuda.emit.DeviceTable;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class TableCacheTest {
    private final Map<Long, ByteBuffer> device = new HashMap<>();
    private long uploads;
    private final TableCache cache = new TableCache(this::upload, device::remove);

    private long upload(ByteBuffer content) {
        device.put(++uploads, content);
        return uploads;
    }

    private static DeviceTable table(int number, int bytes) {
        return DeviceTable.of(ByteBuffer.allocate(bytes).putInt(number).array());
    }

    private long use(int number, int bytes) {
        cache.beginRun();
        return cache.address(table(number, bytes));
    }

    @Test
    void newTablesKeepMemoryFlatAndLeaveOneThatIsInUse() {
        long kept = use(-1, 8);
        for (int i = 0; i < 10_000; i++) {
            assertThat(device.get(use(i, 8)).getInt(0)).isEqualTo(i);
            assertThat(use(-1, 8)).isEqualTo(kept);
        }
        assertThat(uploads).isEqualTo(10_001);
        assertThat(device).hasSize(TableCache.MOST_TABLES);
        cache.close();
        assertThat(device).isEmpty();
    }

    @Test
    void largeTablesAreBoundedByTheirBytes() {
        for (int i = 0; i < 6; i++) {
            assertThat(use(i, 20 << 20)).isEqualTo(use(i, 20 << 20));
        }
        assertThat(device).hasSize(4);
    }

    @Test
    void aBatchKeepsAllItsTablesUntilTheNextRun() {
        cache.beginRun();
        for (int i = 0; i < 1000; i++) {
            cache.address(table(i, 8));
        }
        assertThat(device).hasSize(1000);
        use(-1, 8);
        assertThat(device).hasSize(TableCache.MOST_TABLES);
    }
}
