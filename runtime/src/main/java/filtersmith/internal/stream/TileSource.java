package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.copy.ImageCopies;
import java.io.IOException;

/** Supplies the parts of an image that lies elsewhere. */
@FunctionalInterface
public interface TileSource {
    /** Fills a back end's tile with the pixels from (x, y) on, counted from the corner of the image's region. */
    void fill(int x, int y, Backend backend, View tile) throws IOException;

    static TileSource of(Backend owner, View image) {
        return (x, y, backend, tile) ->
                ImageCopies.copy(owner, image.region(x, y, tile.width(), tile.height()), backend, tile);
    }
}
