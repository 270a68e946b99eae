package filtersmith.io;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.files.SidecarWriter;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.zarr.CommonNoData;
import filtersmith.io.internal.zarr.SharedStore;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A Zarr store that many tasks write, on any machines: one begins it, each writes regions, and one commits it. Until then no program
 * takes it for a store. It is immutable, and is sent to the tasks. On one machine, use a {@link PageWriter}.
 */
public final class ZarrDraft implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Size SMALL_CELL = new Size(64, 64);

    private final SharedStore store;
    private final PageShape shape;
    private final int pages;
    private final String[] losses;

    private ZarrDraft(SharedStore store, PageShape shape, int pages, String[] losses) {
        this.store = store;
        this.shape = shape;
        this.pages = pages;
        this.losses = losses;
    }

    /** Begins a store of one page. See {@link #begin(FileStorage, String, PageShape, List, Supplier, WriteOptions)}. */
    public static ZarrDraft begin(
            FileStorage folder, String name, PageShape shape, Metadata metadata, WriteOptions options)
            throws IOException {
        return begin(folder, name, shape, List.of(metadata), BitSet::new, options);
    }

    /**
     * Begins a store. An older one of that name stays as it is until the {@linkplain #commit commit}.
     *
     * @param pages the metadata of each
     * @param survey gives the union of all pages' {@link #validValues}. It is asked only if integer pages have different no-data
     *     values, to find one that serves them all.
     * @throws ImageFileException if the name is that of anything but one image's store, or an unfinished one
     */
    public static ZarrDraft begin(
            FileStorage folder,
            String name,
            PageShape shape,
            List<Metadata> pages,
            Supplier<BitSet> survey,
            WriteOptions options)
            throws IOException {
        if (pages.isEmpty() || name.isEmpty()) {
            throw new IllegalArgumentException("A store needs a name and at least one page.");
        }
        return FileProblem.checked(() -> {
            SidecarWriter sidecars = new SidecarWriter(null, FileFormat.ZARR);
            List<HostRaster> placed = new ArrayList<>();
            for (Metadata metadata : pages) {
                HostRaster page = new Unread(shape, metadata);
                placed.add(page.with(sidecars.carry(metadata.sidecars(), page)));
            }
            Set<String> losses = new LinkedHashSet<>();
            SharedStore store = SharedStore.begin(folder, name, placed, survey::get, options.zarr(), losses::add);
            return new ZarrDraft(store, shape, pages.size(), losses.toArray(String[]::new));
        });
    }

    /** Returns the integers that the valid samples of a region have, counted from the pixel type's lowest. */
    public static BitSet validValues(Raster raster, Region region) throws IOException {
        return FileProblem.checked(() -> CommonNoData.validValues(raster.host(), region, SMALL_CELL));
    }

    /** Returns the grid, from (0, 0), along which regions are written. */
    public Size chunk() {
        return store.cell();
    }

    /** Returns a sentence for each thing that the store does not hold. */
    public List<String> losses() {
        return List.of(losses);
    }

    /** Writes a region of the first page. See {@link #write(FileStorage, int, Raster, Region)}. */
    public void write(FileStorage folder, Raster raster, Region region) throws IOException {
        write(folder, 0, raster, region);
    }

    /**
     * Writes a region of a page. Doing so again, at the same time, or after the commit does no harm.
     *
     * @param raster the whole page, of which only the region is read
     * @param region whole cells of the {@linkplain #chunk grid}, cut at the page's edges
     */
    public void write(FileStorage folder, int page, Raster raster, Region region) throws IOException {
        Objects.checkIndex(page, pages);
        if (!raster.shape().equals(shape)) {
            throw new IllegalArgumentException(
                    "The store was begun for " + shape + ", but this page is " + raster + ".");
        }
        if (!isAligned(region.x(), region.width(), chunk().width(), shape.size().width())
                || !isAligned(
                        region.y(),
                        region.height(),
                        chunk().height(),
                        shape.size().height())) {
            throw new IllegalArgumentException(
                    "The region " + region + " is not whole chunks of " + chunk() + " inside " + shape.size() + ".");
        }
        FileProblem.run(() -> store.write(folder, page, raster.host(), region));
    }

    private static boolean isAligned(int start, int length, int cell, int side) {
        return start >= 0
                && length > 0
                && length <= side - start
                && start % cell == 0
                && (length % cell == 0 || start + length == side);
    }

    /**
     * Makes it a store, in place of any older one.
     *
     * @throws ImageFileException if a region was never written, it was committed before, or another run has begun the store again
     */
    public void commit(FileStorage folder) throws IOException {
        FileProblem.run(() -> store.commit(folder));
    }

    /** A page of which only the description is at hand. */
    private record Unread(PageShape shape, Metadata metadata) implements HostRaster {
        @Override
        public Size chunk() {
            return shape.size();
        }

        @Override
        public Picture read(Region region) {
            throw new IllegalStateException("The samples come with each task.");
        }
    }
}
