package filtersmith.io.internal.streaming;

import static java.util.Objects.requireNonNull;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.Mapped;
import filtersmith.io.internal.files.ScratchFile;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.pixels.Regions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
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
    private static final int FEWEST_CELLS = 32;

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
        private final Map<Region, Long> onDisk = new HashMap<>();
        private long decodedAgain;
        private @Nullable ScratchFile disk;

        private Cells(HostRaster raster, Function<Picture, List<Picture>> split) {
            this.raster = raster;
            this.split = split;
            this.pixel = split.apply(Mapped.pixelOf(raster).picture());
            this.grid = Regions.grown(
                    raster.chunk(),
                    raster.shape().size(),
                    Math.min(CELL_BYTES, capacity / FEWEST_CELLS)
                            / raster.shape().pixelBytes());
        }

        /** Returns a new picture. */
        Picture read(Region region, int layer) throws IOException {
            Picture target = Picture.blank(pixel.get(layer).shape(), region);
            for (Region part : Regions.cells(region, grid)) {
                Region cell = Regions.shared(
                        raster.shape().whole(),
                        new Region(
                                part.x() - part.x() % grid.width(),
                                part.y() - part.y() % grid.height(),
                                grid.width(),
                                grid.height()));
                Region from = Regions.within(cell, part);
                Region to = Regions.within(region, part);
                List<Picture> layers = find(new CellKey(this, cell));
                if (layers == null) {
                    fetch(cell, layer, from, target, to);
                } else {
                    layers.get(layer).copyTo(from, target, to.x(), to.y());
                }
            }
            used.addAndGet(target.array().length);
            return target;
        }

        private synchronized void fetch(Region cell, int layer, Region from, Picture target, Region to)
                throws IOException {
            Long start = onDisk.get(cell);
            if (start == null) {
                List<Picture> layers = find(new CellKey(this, cell));
                (layers == null ? decode(cell) : layers).get(layer).copyTo(from, target, to.x(), to.y());
                return;
            }
            long first = start + bytesOf(pixel.subList(0, layer)) * cell.width() * cell.height();
            int size = pixel.get(layer).array().length;
            byte[] rows = new byte[from.width() * from.height() * size];
            int together = from.width() == cell.width() ? from.height() : 1;
            for (int y = 0; y < from.height(); y += together) {
                long at = first + ((long) (from.y() + y) * cell.width() + from.x()) * size;
                requireNonNull(disk).read(at, rows, y * from.width() * size, together * from.width() * size);
            }
            for (int y = 0; y < from.height(); y++) {
                int at = ((to.y() + y) * target.width() + to.x()) * size;
                System.arraycopy(rows, y * from.width() * size, target.array(), at, from.width() * size);
            }
        }

        private List<Picture> decode(Region cell) throws IOException {
            List<Picture> layers = split.apply(raster.read(cell));
            decodedAgain += decoded.add(cell) ? 0 : bytesOf(layers);
            if (disk == null && decodedAgain > capacity + WASTE * used.get()) {
                disk = new ScratchFile();
            }
            if (disk != null) {
                long start = disk.reserve(bytesOf(layers));
                for (int layer = 0; layer < layers.size(); layer++) {
                    disk.write(
                            start + bytesOf(layers.subList(0, layer)),
                            layers.get(layer).array());
                }
                onDisk.put(cell, start);
            }
            keep(new CellKey(this, cell), layers);
            return layers;
        }

        private synchronized void forget() throws IOException {
            decoded.clear();
            onDisk.clear();
            decodedAgain = 0;
            used.set(0);
            if (disk != null) {
                disk.close();
                disk = null;
            }
        }
    }
}
