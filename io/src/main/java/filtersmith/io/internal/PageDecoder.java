package filtersmith.io.internal;

import filtersmith.io.PageShape;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.SortedMap;

/** The pages of a still image file. */
public interface PageDecoder extends Closeable {
    int count();

    /** Decodes a page, counted from 0, upright. Pages are asked for in rising order, each at most once. */
    HostPage read(int index) throws IOException;

    /** Opens a page, upright, in place of {@link #read}. A format that can leaves its samples in the file. */
    default HostRaster raster(int index) throws IOException {
        return read(index);
    }

    /** Returns the shapes of such pages as are known to be stored unlike each other, by their index. No sample is read. */
    default SortedMap<Integer, PageShape> shapes() {
        return Collections.emptySortedMap();
    }

    /** Returns whether there are several pages, which are the frames of an animation. */
    default boolean isAnimation() {
        return false;
    }

    /** Decodes the first page and no other. An animation reports its other frames as unread. */
    default HostPage readStill() throws IOException {
        return read(0);
    }
}
