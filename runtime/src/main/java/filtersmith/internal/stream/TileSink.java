package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.copy.ImageCopies;
import java.io.IOException;
import java.util.List;

/** Takes what a visit gives for one tile. */
@FunctionalInterface
public interface TileSink {
    /** Takes the pixels of each result from (x, y) on, or the tally of each measurement. They are freed afterwards. */
    void take(int x, int y, Backend backend, List<View> results) throws IOException;

    /** Returns one that copies a lone result into an image. */
    static TileSink into(Backend owner, View image) {
        return (x, y, backend, results) -> {
            View tile = results.get(0);
            ImageCopies.copy(backend, tile, owner, image.region(x, y, tile.width(), tile.height()));
        };
    }
}
