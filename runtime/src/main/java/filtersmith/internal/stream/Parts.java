package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.copy.ImageCopies;
import java.io.IOException;

/** Fills or takes the parts of an image that lies elsewhere. */
@FunctionalInterface
public interface Parts {
    /** Moves the pixels from (x, y) on, counted from the corner of the image's region, to or from a back end's tile. */
    void move(int x, int y, Backend backend, View tile) throws IOException;

    static Parts readFrom(Backend owner, View image) {
        return (x, y, backend, tile) ->
                ImageCopies.copy(owner, image.region(x, y, tile.width(), tile.height()), backend, tile);
    }

    static Parts writeTo(Backend owner, View image) {
        return (x, y, backend, tile) ->
                ImageCopies.copy(backend, tile, owner, image.region(x, y, tile.width(), tile.height()));
    }
}
