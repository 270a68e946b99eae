package filtersmith.io.internal.streaming;

import static java.util.Objects.requireNonNull;

import filtersmith.Region;
import filtersmith.io.internal.files.ScratchFile;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.pixels.Regions;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Decoded cells of one raster, on disk. */
final class SpilledCells implements Closeable {
    private final ScratchFile file = new ScratchFile();

    /** Where each layer of a cell begins. */
    private final Map<Region, long[]> starts = new HashMap<>();

    SpilledCells() throws IOException {}

    void add(Region cell, List<Picture> layers) {
        long[] places = new long[layers.size()];
        for (int layer = 0; layer < places.length; layer++) {
            byte[] samples = layers.get(layer).array();
            places[layer] = file.reserve(samples.length);
            file.write(places[layer], samples);
        }
        starts.put(cell, places);
    }

    boolean has(Region cell) {
        return starts.containsKey(cell);
    }

    /** Fills in what a cell has of a region's picture. */
    void copy(Region cell, int layer, Region region, Picture target) throws IOException {
        Region part = Regions.shared(cell, region);
        Region from = Regions.within(cell, part);
        Picture rows = Picture.blank(target.shape(), part);
        int size = target.shape().pixelBytes();
        int together = part.width() == cell.width() ? part.height() : 1;
        long start = requireNonNull(starts.get(cell))[layer];
        for (int y = 0; y < part.height(); y += together) {
            long at = start + ((long) (from.y() + y) * cell.width() + from.x()) * size;
            file.read(at, rows.array(), y * part.width() * size, together * part.width() * size);
        }
        rows.copyTo(Regions.within(part, part), target, part.x() - region.x(), part.y() - region.y());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
