package filtersmith.io;

import filtersmith.Size;
import java.io.Serializable;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How a Zarr store is written. It is immutable. */
public final class ZarrOptions implements Serializable {
    private static final long serialVersionUID = 1;

    /** The input's version, or else 2 for a map and 3 for the rest, and chunks of 512x512 pixels. */
    public static final ZarrOptions DEFAULT = new ZarrOptions(null, null);

    private final @Nullable Integer version;
    private final @Nullable Size chunk;

    private ZarrOptions(@Nullable Integer version, @Nullable Size chunk) {
        this.version = version;
        this.chunk = chunk;
    }

    /** Returns the version, if one was asked for. */
    public OptionalInt version() {
        return version == null ? OptionalInt.empty() : OptionalInt.of(version);
    }

    /** Returns these options with version 2 or 3. */
    public ZarrOptions withVersion(int version) {
        if (version != 2 && version != 3) {
            throw new IllegalArgumentException("The version of Zarr must be 2 or 3, but is " + version + ".");
        }
        return new ZarrOptions(version, chunk);
    }

    /** Returns the size of a chunk, if one was asked for. */
    public Optional<Size> chunk() {
        return Optional.ofNullable(chunk);
    }

    /** Returns these options with chunks of a size. None is larger than the page. */
    public ZarrOptions withChunk(Size chunk) {
        if (chunk.width() < 1 || chunk.height() < 1) {
            throw new IllegalArgumentException("A chunk has at least one pixel, but this is " + chunk + ".");
        }
        return new ZarrOptions(version, chunk);
    }
}
