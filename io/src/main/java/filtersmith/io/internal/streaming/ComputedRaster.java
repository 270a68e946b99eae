package filtersmith.io.internal.streaming;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageShape;
import filtersmith.io.Streaming;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.pixels.Regions;
import java.io.IOException;
import java.util.Optional;

/** The samples that a page without pixels stands for. */
record ComputedRaster(Page page, PageShape shape, PartWalk walk, CellCache cache, Streaming.Progress progress)
        implements HostRaster {
    private static final int CHUNK_SIDE = 256;

    @Override
    public Metadata metadata() {
        return page.metadata();
    }

    @Override
    public Size chunk() {
        return new Size(
                Math.min(CHUNK_SIDE, shape.size().width()),
                Math.min(CHUNK_SIDE, shape.size().height()));
    }

    @Override
    public Picture read(Region region) throws IOException {
        Picture target = Picture.blank(shape, region);
        PassMeter meter = new PassMeter(region.equals(shape.whole()) ? progress : (share, writes) -> {}, region, true);
        walk.forEach(region, Optional.empty(), (place, layers) -> {
            Region to = Regions.within(region, place);
            HostPage.joined(layers, page).copyTo(Regions.within(place, place), target, to.x(), to.y());
            meter.add(place);
        });
        return target;
    }

    @Override
    public void forEach(Region area, Size grid, Sink sink) throws IOException {
        PassMeter meter = new PassMeter(progress, area, true);
        try {
            walk.forEach(area, Optional.of(grid), (region, layers) -> {
                sink.accept(region, HostPage.joined(layers, page));
                meter.add(region);
            });
        } finally {
            cache.clear();
        }
    }
}
