package filtersmith.io.internal;

import java.io.Closeable;
import java.io.IOException;
import java.util.Set;

/** Encodes pages into a file, which is whole once the encoder is closed. */
public interface PageEncoder extends Closeable {
    /** Returns the metadata that it writes. The rest is reported as lost. */
    Set<Aspect> holds();

    /** Writes a page that {@link Fitting} returned. It may change the samples. */
    void write(HostPage page) throws IOException;

    @Override
    default void close() throws IOException {}
}
