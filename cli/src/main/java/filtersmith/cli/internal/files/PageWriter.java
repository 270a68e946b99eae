package filtersmith.cli.internal.files;

import java.io.Closeable;
import java.io.IOException;

/** Encodes pages into a file. Only TIFF and video take more than one. */
public interface PageWriter extends Closeable {
    /** Writes a page whose picture {@link Format#fit} returned. */
    void write(Page page) throws IOException;

    @Override
    default void close() throws IOException {}
}
