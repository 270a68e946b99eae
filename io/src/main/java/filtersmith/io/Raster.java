package filtersmith.io;

import filtersmith.Affine;
import filtersmith.Device;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.Mapped;
import filtersmith.io.internal.pixels.Regions;
import filtersmith.io.internal.streaming.Budget;
import filtersmith.io.internal.streaming.FileRaster;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;

/**
 * A page of any size, whose samples are read or computed region by region. It holds nothing to close, works while its {@link
 * PageReader} is open, and may be read from several threads at once.
 */
public final class Raster {
    private final HostRaster host;

    Raster(HostRaster host) {
        this.host = host;
    }

    /** Returns a copy of a page that is in memory. */
    public static Raster of(Page page) {
        return new Raster(HostPage.of(page));
    }

    /** Returns the size, the pixel type and the bands. */
    public PageShape shape() {
        return host.shape();
    }

    /** Returns what the samples mean. */
    public Metadata metadata() {
        return host.metadata();
    }

    /** Returns the grid along which reading is cheapest: that of the file's tiles, strips or chunks. */
    public Size chunk() {
        return host.chunk();
    }

    /** Returns the same samples with another meaning. */
    public Raster with(Metadata other) {
        return new Raster(host.with(other));
    }

    /** Returns the same samples, which a writer then copies within a budget and with progress. A filter's result keeps its own. */
    public Raster with(Streaming streaming) {
        return new Raster(FileRaster.within(host, new Budget(streaming.budget()), streaming.progress()));
    }

    /** Returns one band, counted from 0 without alpha, and any alpha. Its metadata changes as with {@link Page#with(Image)}. */
    public Raster band(int index, Device device) {
        PageShape shape = shape();
        int bands = shape.hasAlpha() ? shape.bands() - 1 : shape.bands();
        int band = Objects.checkIndex(index, bands) + (shape.hasAlpha() && index >= shape.alpha() ? 1 : 0);
        int[] wanted = shape.hasAlpha() ? new int[] {band, shape.alpha()} : new int[] {band};
        HostRaster chosen = Mapped.of(host, part -> new HostPage(part.picture().select(wanted), part.metadata()));
        return new Raster(chosen.with(outline(device)
                .with(HostPage.outlineOf(chosen, device).images(), null)
                .metadata()));
    }

    /** Returns a page of {@linkplain filtersmith.Image#outline images without pixels}, for code that goes by sizes, layouts and metadata. */
    public Page outline(Device device) {
        return HostPage.outlineOf(host, device);
    }

    /** Returns all of it as a page, which the caller closes. */
    public Page read(Device device) throws IOException {
        return FileProblem.checked(() -> host.whole().toPage(device));
    }

    /** Returns a region as a page, which the caller closes. Its placement and scale are the region's. */
    public Page read(Region region, Device device) throws IOException {
        Region whole = shape().whole();
        if (region.width() < 1
                || region.height() < 1
                || !Regions.shared(whole, region).equals(region)) {
            throw new IllegalArgumentException(
                    "The region " + region + " is not inside the page, which is " + this + ".");
        }
        Metadata there = region.equals(whole)
                ? metadata()
                : metadata()
                        .moved(new Movement(
                                shape().size(),
                                new Size(region.width(), region.height()),
                                Optional.of(new Affine(1, 0, region.x(), 0, 1, region.y()))));
        return FileProblem.checked(() -> new HostPage(host.read(region), there).toPage(device));
    }

    HostRaster host() {
        return host;
    }

    /** Returns words such as {@code 40000x30000 16u gray}. */
    @Override
    public String toString() {
        return shape().toString();
    }
}
