package filtersmith.spark;

import filtersmith.Device;
import filtersmith.Size;
import filtersmith.io.Streaming;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of a job on one raster, and how they are shared out.
 *
 * @param page the only one to take, counted from 1
 */
record RasterSetting(
        ClusterFiles cluster,
        TaskRunner runner,
        List<Path> inputs,
        @Nullable Integer page,
        @Nullable Size part,
        @Nullable Long budget)
        implements Serializable {
    private static final int USUAL_PIXELS = 4096 * 4096;

    /** A part also decodes the cells that its halo touches. Those are wide and flat, so parts must be wider still. */
    private static final Size USUAL_PART = new Size(32768, 2048);

    /** The tasks that run at once share half of their heap. */
    Streaming streaming(Device device, int tasks) {
        long share = Math.max(Streaming.LEAST_BUDGET, Runtime.getRuntime().maxMemory() / 2 / tasks);
        return Streaming.on(device).withBudget(budget != null ? budget : share);
    }

    /** A part is whole cells of the output, and no smaller than the input's strip or tile, which each part would decode again. */
    Size partOf(Size area, Size input, Size cell) {
        int width = Math.min(area.width(), Math.max(USUAL_PART.width(), input.width()));
        int rows = input.width() < area.width() ? Math.max(USUAL_PART.height(), input.height()) : input.height();
        Size wish = part != null ? part : new Size(width, Math.max(USUAL_PIXELS / width, rows));
        return new Size(
                roundedUp(Math.min(wish.width(), area.width()), cell.width()),
                roundedUp(Math.min(wish.height(), area.height()), cell.height()));
    }

    /** Returns whether so many pixels are more than one task's share. */
    boolean shares(double pixels) {
        return pixels > (part != null ? (double) part.width() * part.height() : USUAL_PIXELS);
    }

    private static int roundedUp(int length, int side) {
        return (int) Math.min(Integer.MAX_VALUE, RasterSlice.cells(length, side) * side);
    }
}
