package filtersmith.io.internal;

import filtersmith.io.Metadata;
import java.io.Closeable;
import java.io.IOException;
import java.util.Set;

/** Encodes pages into a file, which is whole once the encoder is closed. */
public interface PageEncoder extends Closeable {
    /** Returns the metadata that it writes. The rest is reported as lost. */
    Set<Aspect> holds();

    /** Returns whether a format of one page takes this one too, as the next frame of an animation. */
    default boolean continuesWith(Metadata next) {
        return false;
    }

    /** Writes a page that {@link Fitting} returned. It may change the samples. */
    void write(HostPage page) throws IOException;

    /** Does the same for a page of any size. A format that can takes it part by part. */
    default void stream(HostRaster page) throws IOException {
        write(page.whole());
    }

    @Override
    default void close() throws IOException {}
}
