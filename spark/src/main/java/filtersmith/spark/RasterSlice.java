package filtersmith.spark;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import filtersmith.Region;
import filtersmith.Size;
import java.io.Serializable;
import java.util.List;
import java.util.stream.LongStream;

/**
 * One task's share of a page: some cells of a grid over an area, counted row by row.
 *
 * @param answers those to the page's earlier passes
 */
@DefaultSerializer(JavaSerializer.class) // Kryo cannot make a record.
record RasterSlice(int page, List<byte[]> answers, Size area, Size cell, long first, long end) implements Serializable {
    /** What a task reports: its merged answer, which is empty if it wrote. */
    @DefaultSerializer(JavaSerializer.class)
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Report(int page, byte[] answer, String device, List<String> notes) implements Serializable {}

    /** The slices depend on neither the cluster nor its timing, so floating sums are merged in one order. */
    static List<RasterSlice> of(int page, List<byte[]> answers, Size area, Size cell, int most) {
        long cells = cells(area.width(), cell.width()) * cells(area.height(), cell.height());
        long count = Math.min(cells, most);
        return LongStream.range(0, count)
                .mapToObj(slice -> new RasterSlice(
                        page, List.copyOf(answers), area, cell, slice * cells / count, (slice + 1) * cells / count))
                .toList();
    }

    static long cells(long length, int side) {
        return (length + side - 1) / side;
    }

    List<Region> regions() {
        long columns = cells(area.width(), cell.width());
        return LongStream.range(first, end)
                .mapToObj(index -> {
                    int x = (int) (index % columns * cell.width());
                    int y = (int) (index / columns * cell.height());
                    return new Region(
                            x, y, Math.min(cell.width(), area.width() - x), Math.min(cell.height(), area.height() - y));
                })
                .toList();
    }
}
