package filtersmith.io.internal.streaming;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.Mapped;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.pixels.Regions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the decoded cells of rasters, so that tiles and their halos decode each once. Where the order of the reads defeats that, as
 * when a file in strips is transposed, the cells go to disk instead, and time stays linear.
 */
final class CellCache {
    private static final long CELL_BYTES = 2 << 20;
    private static final int FEWEST_CELLS = 128;
    private static final long READ_BYTES = 32 << 20;
    private static final int FEWEST_READS = 8;

    /** How many bytes may be decoded again for each that is used. */
    private static final int WASTE = 4;

    private final long capacity;
    private final List<Cells> rasters = new ArrayList<>();
    private final Map<CellKey, List<Picture>> held = new LinkedHashMap<>(FEWEST_CELLS, 0.75f, true);
    private long heldBytes;

    private record CellKey(Cells raster, Region cell) {}

    CellCache(long capacity) {
        this.capacity = capacity;
    }

    /** Takes a raster, and what cuts its pictures into the layers that are read. */
    synchronized Cells add(HostRaster raster, Function<Picture, List<Picture>> split) {
        Cells cells = new Cells(raster, split);
        rasters.add(cells);
        return cells;
    }

    /** Returns the height of a row of tiles whose input it holds, with room for their halo and for the next row's beginning. */
    synchronized int tallest() {
        long rowBytes = rasters.stream()
                .map(cells -> cells.raster.shape())
                .mapToLong(shape -> (long) shape.size().width() * shape.pixelBytes())
                .sum();
        return (int) Math.max(1, capacity / rowBytes / 2);
    }

    /** Frees all. A later read begins anew. */
    void clear() throws IOException {
        List<Cells> all;
        synchronized (this) {
            held.clear();
            heldBytes = 0;
            all = List.copyOf(rasters);
        }
        for (Cells cells : all) {
            cells.forget();
        }
    }

    private synchronized @Nullable List<Picture> find(CellKey key) {
        return held.get(key);
    }

    private synchronized void keep(CellKey key, List<Picture> layers) {
        held.put(key, layers);
        heldBytes += bytesOf(layers);
        for (Iterator<List<Picture>> oldest = held.values().iterator(); heldBytes > capacity && held.size() > 1; ) {
            heldBytes -= bytesOf(oldest.next());
            oldest.remove();
        }
    }

    private static long bytesOf(List<Picture> layers) {
        return layers.stream().mapToLong(layer -> layer.array().length).sum();
    }

    /** One raster, as it is read through the cache. */
    final class Cells {
        private final HostRaster raster;
        private final Function<Picture, List<Picture>> split;
        private final List<Picture> pixel;
        private final Size grid;
        private final AtomicLong used = new AtomicLong();
        private final Set<Region> decoded = new HashSet<>();
        private long decodedAgain;
        private @Nullable SpilledCells disk;

        private Cells(HostRaster raster, Function<Picture, List<Picture>> split) {
            this.raster = raster;
            this.split = split;
            this.pixel = split.apply(Mapped.pixelOf(raster).picture());
            this.grid = Regions.grown(
                    raster.chunk(), raster.shape().size(), pixelsIn(Math.min(CELL_BYTES, capacity / FEWEST_CELLS)));
        }

        private long pixelsIn(long bytes) {
            return bytes / raster.shape().pixelBytes();
        }

        /** Returns a new picture. */
        Picture read(Region region, int layer) throws IOException {
            Request request =
                    new Request(region, layer, Picture.blank(pixel.get(layer).shape(), region));
            List<Region> missing = new ArrayList<>();
            for (Region part : Regions.cells(region, grid)) {
                Region cell = Regions.shared(
                        raster.shape().whole(),
                        new Region(
                                part.x() - part.x() % grid.width(),
                                part.y() - part.y() % grid.height(),
                                grid.width(),
                                grid.height()));
                if (!copyHeld(cell, request)) {
                    missing.add(cell);
                }
            }
            if (!missing.isEmpty()) {
                fetch(missing, request);
            }
            used.addAndGet(request.target.array().length);
            return request.target;
        }

        private boolean copyHeld(Region cell, Request request) {
            List<Picture> layers = find(new CellKey(this, cell));
            if (layers != null) {
                request.take(cell, layers);
            }
            return layers != null;
        }

        /** Neighbours are read together, since a codec spreads the blocks of one read over the cores. */
        private synchronized void fetch(List<Region> cells, Request request) throws IOException {
            List<Region> coded = new ArrayList<>();
            for (Region cell : cells) {
                if (disk != null && disk.has(cell)) {
                    disk.copy(cell, request.layer, request.region, request.target);
                } else if (!copyHeld(cell, request)) {
                    coded.add(cell);
                }
            }
            for (Region area : Regions.joined(coded, pixelsIn(Math.min(READ_BYTES, capacity / FEWEST_READS)))) {
                List<Picture> layers = split.apply(raster.read(area));
                request.take(area, layers);
                for (Region cell : Regions.cells(area, grid)) {
                    Region place = Regions.within(area, cell);
                    store(
                            cell,
                            cell.equals(area)
                                    ? layers
                                    : layers.stream()
                                            .map(all -> all.cropped(place))
                                            .toList());
                }
            }
        }

        private void store(Region cell, List<Picture> layers) throws IOException {
            decodedAgain += decoded.add(cell) ? 0 : bytesOf(layers);
            if (disk == null && decodedAgain > capacity + WASTE * used.get()) {
                disk = new SpilledCells();
            }
            if (disk != null) {
                disk.add(cell, layers);
            }
            keep(new CellKey(this, cell), layers);
        }

        private synchronized void forget() throws IOException {
            decoded.clear();
            decodedAgain = 0;
            used.set(0);
            if (disk != null) {
                disk.close();
                disk = null;
            }
        }
    }

    /** One layer of a region, and the picture that it goes to. */
    private record Request(Region region, int layer, Picture target) {
        void take(Region area, List<Picture> layers) {
            Region part = Regions.shared(area, region);
            layers.get(layer).copyTo(Regions.within(area, part), target, part.x() - region.x(), part.y() - region.y());
        }
    }
}
