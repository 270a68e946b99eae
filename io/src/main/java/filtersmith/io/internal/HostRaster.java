package filtersmith.io.internal;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.pixels.Regions;
import java.io.IOException;

/** A page whose samples come region by region, as codecs make and take it. It is called from several threads at once. */
public interface HostRaster {
    /** Takes the parts of a page. */
    @FunctionalInterface
    interface Sink {
        /** Takes a picture that it may keep or change. */
        void accept(Region region, Picture part) throws IOException;
    }

    PageShape shape();

    Metadata metadata();

    /** Returns the grid along which reading is cheapest. */
    Size chunk();

    /** Returns a new picture of a region inside the page. */
    Picture read(Region region) throws IOException;

    /**
     * Gives each pixel of an area once, in parts that are one or more whole cells of a grid from (0, 0), cut to the area. They come in
     * any order and on any thread, but one at a time.
     */
    default void forEach(Region area, Size grid, Sink sink) throws IOException {
        for (Region cell : Regions.cells(area, grid)) {
            sink.accept(cell, read(cell));
        }
    }

    /** Returns the same samples with another meaning. */
    default HostRaster with(Metadata other) {
        return new Relabelled(this, other);
    }

    /** Returns all of it in memory. */
    default HostPage whole() throws IOException {
        return new HostPage(read(shape().whole()), metadata());
    }
}
