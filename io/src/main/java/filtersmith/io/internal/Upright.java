package filtersmith.io.internal;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.internal.pixels.Orientation;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;

/** A raster turned the way that an orientation says it is shown. */
public record Upright(HostRaster stored, int orientation) implements HostRaster {
    @Override
    public PageShape shape() {
        return stored.shape().withSize(turned(stored.shape().size()));
    }

    @Override
    public Metadata metadata() {
        return stored.metadata();
    }

    @Override
    public Size chunk() {
        return turned(stored.chunk());
    }

    @Override
    public Picture read(Region shown) throws IOException {
        Size whole = stored.shape().size();
        Region part = Orientation.isTransposed(orientation)
                ? new Region(shown.y(), shown.x(), shown.height(), shown.width())
                : shown;
        int x = Orientation.isFromRight(orientation) ? whole.width() - part.x() - part.width() : part.x();
        int y = Orientation.isFromBottom(orientation) ? whole.height() - part.y() - part.height() : part.y();
        return Orientation.upright(stored.read(new Region(x, y, part.width(), part.height())), orientation);
    }

    private Size turned(Size size) {
        return Orientation.isTransposed(orientation)
                ? new Size(/* width= */ size.height(), /* height= */ size.width())
                : size;
    }
}
