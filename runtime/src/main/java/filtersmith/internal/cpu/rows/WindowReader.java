package filtersmith.internal.cpu.rows;

import filtersmith.Mask;
import filtersmith.spi.Row;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;

/** Reads a window at computed offsets. The rows of a channel are looked up once for each output row. */
final class WindowReader implements Row.Reader {
    private final int width;
    private final int height;
    private final int anchorX;
    private final int anchorY;
    private final IntFunction<RowCache> caches;
    private final Object[][] rows = new Object[4][0];
    private final int[] rowsAreFor = new int[4];
    private int row;

    WindowReader(Mask mask, IntFunction<RowCache> caches) {
        this.width = mask.width();
        this.height = mask.height();
        this.anchorX = mask.anchorX();
        this.anchorY = mask.anchorY();
        this.caches = caches;
        Arrays.fill(rowsAreFor, -1);
    }

    void moveTo(int y) {
        if (y != row) {
            Arrays.fill(rowsAreFor, -1);
        }
        row = y;
    }

    @Override
    public int intAt(int i, int dx, int dy, int channel) {
        return ((int[]) line(dy, channel))[i + column(dx)];
    }

    @Override
    public float floatAt(int i, int dx, int dy, int channel) {
        return ((float[]) line(dy, channel))[i + column(dx)];
    }

    @Override
    public double doubleAt(int i, int dx, int dy, int channel) {
        return ((double[]) line(dy, channel))[i + column(dx)];
    }

    private int column(int dx) {
        return Objects.checkIndex(dx + anchorX, width);
    }

    private Object line(int dy, int channel) {
        if (rowsAreFor[channel] != row) {
            lookUp(channel);
        }
        return rows[channel][dy + anchorY];
    }

    private void lookUp(int channel) {
        if (rows[channel].length == 0) {
            rows[channel] = new Object[height];
        }
        caches.apply(channel).window(row, rows[channel]);
        rowsAreFor[channel] = row;
    }
}
