package filtersmith.io.internal;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;

/** The samples of a raster, with another meaning. */
record Relabelled(HostRaster source, Metadata metadata) implements HostRaster {
    @Override
    public PageShape shape() {
        return source.shape();
    }

    @Override
    public Size chunk() {
        return source.chunk();
    }

    @Override
    public Picture read(Region region) throws IOException {
        return source.read(region);
    }

    @Override
    public void forEach(Region area, Size grid, Sink sink) throws IOException {
        source.forEach(area, grid, sink);
    }

    @Override
    public HostRaster with(Metadata other) {
        return new Relabelled(source, other);
    }
}
