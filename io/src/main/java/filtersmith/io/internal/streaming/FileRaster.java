package filtersmith.io.internal.streaming;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.ImageFileException;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.Streaming;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.util.List;

/** A file's raster, which a writer can walk along any grid without decoding a block twice. Its refusals name the file. */
public record FileRaster(HostRaster source, String name, Budget budget, Streaming.Progress progress)
        implements HostRaster {
    /** A raster that is computed already has a budget of its own. */
    public static HostRaster within(HostRaster raster, Budget budget, Streaming.Progress progress) {
        return raster instanceof FileRaster copied
                ? new FileRaster(copied.source, copied.name, budget, progress)
                : raster;
    }

    @Override
    public PageShape shape() {
        return source.shape();
    }

    @Override
    public Metadata metadata() {
        return source.metadata();
    }

    @Override
    public Size chunk() {
        return source.chunk();
    }

    @Override
    public Picture read(Region region) throws IOException {
        try {
            return FileProblem.checked(() -> source.read(region));
        } catch (ImageFileException refusal) {
            throw new ImageFileException(refusal, name);
        }
    }

    @Override
    public HostRaster with(Metadata other) {
        return new FileRaster(source.with(other), name, budget, progress);
    }

    @Override
    public HostPage whole() throws IOException {
        return source.whole();
    }

    @Override
    public void forEach(Region area, Size grid, Sink sink) throws IOException {
        CellCache cache = new CellCache(budget.cells());
        CellCache.Cells cells = cache.add(this, List::of);
        PassMeter meter = new PassMeter(progress, area, true);
        try {
            ReadAhead.walk(
                    area,
                    grid,
                    budget.part() / shape().pixelBytes(),
                    region -> cells.read(region, 0),
                    (region, part) -> {
                        sink.accept(region, part);
                        meter.add(region);
                    });
        } finally {
            cache.clear();
        }
    }
}
