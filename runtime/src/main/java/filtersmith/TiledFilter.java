package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.pipeline.Tiles;
import java.io.IOException;
import java.util.List;

/**
 * Filters images that are too large for a device, in overlapping tiles, with the same result as in one piece. The images
 * stay where they are, usually on the CPU, and only tiles go to the working devices.
 *
 * <pre>{@code
 * Image result = TiledFilter.of(blur.then(sharpen), List.of(gpu)).withBudget(256 << 20).run(hugeImageOnCpu);
 * }</pre>
 *
 * <p>A sampler may read anywhere, so its image must fit a device whole. Floating-point {@code sum()} and {@code
 * sumOfSquares()} over large masks may round differently in a tile, within their usual bounds.
 */
public final class TiledFilter implements ImageFilter {
    /** Supplies the parts of an image that is nowhere in memory as a whole. */
    @FunctionalInterface
    public interface Source {
        /** Fills {@code part} with the pixels from (x, y) on. Parts overlap, and lie wholly inside the image. */
        void read(int x, int y, Image part) throws IOException;
    }

    /** Receives a result part by part. */
    @FunctionalInterface
    public interface Sink {
        /** Takes the pixels from (x, y) on. Each comes once, and {@code part} is freed when this returns. */
        void write(int x, int y, Image part) throws IOException;
    }

    private final ImageFilter filter;
    private final List<Device> devices;
    private final long budget;
    private final Tiles tiles;

    private TiledFilter(ImageFilter filter, List<Device> devices, long budget) {
        this.filter = filter;
        this.devices = devices;
        this.budget = budget;
        tiles = new Tiles(filter, devices, budget);
    }

    /**
     * Returns the filter, spread over these devices, each of which spends at most half of its free memory. Unlike other
     * filters, it works only while they are open.
     *
     * @throws IllegalArgumentException if some step is neither generated nor built in, so that its reach is unknown
     */
    public static TiledFilter of(ImageFilter filter, List<Device> devices) {
        return new TiledFilter(requireNonNull(filter, "filter"), List.copyOf(devices), Tiles.HALF_OF_FREE);
    }

    /** Returns this filter with a limit on the bytes that tiles and their intermediates take on each device. */
    public TiledFilter withBudget(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("A budget must be a positive number of bytes, but it is " + bytes + ".");
        }
        return new TiledFilter(filter, devices, bytes);
    }

    @Override
    public TiledFilter withBorder(Border border) {
        return new TiledFilter(filter.withBorder(border), devices, budget);
    }

    /** Filters into a new image on the first input's device. The inputs may be on any devices. */
    @Override
    public Image run(List<? extends Image> inputs) {
        return tiles.run(inputs, null);
    }

    @Override
    public void run(List<? extends Image> inputs, Image output) {
        tiles.run(inputs, requireNonNull(output, "output"));
    }

    /**
     * Filters an image that need not fit any memory, such as one in a file. The source and the sink may be called on
     * other threads, but never two at once. Their parts lie on the working devices.
     *
     * @throws java.io.InterruptedIOException if the thread is interrupted, once the tiles under way are done
     */
    public void stream(PixelType type, Layout layout, int width, int height, Source source, Sink sink)
            throws IOException {
        tiles.stream(
                requireNonNull(type, "type"),
                requireNonNull(layout, "layout"),
                width,
                height,
                requireNonNull(source, "source"),
                requireNonNull(sink, "sink"));
    }

    @Override
    public String toString() {
        return filter + ", in tiles on " + devices;
    }
}
