package filtersmith.cli.internal.files;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** The pages of a file, decoded one at a time. */
public interface PageReader extends Closeable {
    /** Returns the next page, upright, or nothing at the end. */
    Optional<Page> next() throws IOException;

    @Override
    default void close() throws IOException {}
}
