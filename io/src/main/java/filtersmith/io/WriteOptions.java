package filtersmith.io;

import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a file is written. It is immutable. */
public final class WriteOptions implements Serializable {
    private static final long serialVersionUID = 1;

    /** The format that the file's name promises, and a JPEG quality of 95. */
    public static final WriteOptions DEFAULT = new WriteOptions(null, null, ZarrOptions.DEFAULT);

    private static final int USUAL_QUALITY = 95;

    private final @Nullable FileFormat format;
    private final @Nullable Integer quality;
    private final ZarrOptions zarr;

    private WriteOptions(@Nullable FileFormat format, @Nullable Integer quality, ZarrOptions zarr) {
        this.format = format;
        this.quality = quality;
        this.zarr = zarr;
    }

    /** Returns the defaults for a format, whatever the file's name. A stream needs this. */
    public static WriteOptions of(FileFormat format) {
        return new WriteOptions(format, null, ZarrOptions.DEFAULT);
    }

    /** Returns the format, if it is not left to the name. */
    public Optional<FileFormat> format() {
        return Optional.ofNullable(format);
    }

    /** Returns the quality of JPEG. */
    public int quality() {
        return quality == null ? USUAL_QUALITY : quality;
    }

    /** Returns whether a quality was asked for. If not, a JPEG file's unchanged pixels are not encoded again. */
    public boolean hasQuality() {
        return quality != null;
    }

    /** Returns these options with a JPEG quality of 1 to 100. */
    public WriteOptions withQuality(int quality) {
        if (quality < 1 || quality > 100) {
            throw new IllegalArgumentException("The quality must be 1 to 100, but is " + quality + ".");
        }
        return new WriteOptions(format, quality, zarr);
    }

    /** Returns how Zarr is written. */
    public ZarrOptions zarr() {
        return zarr;
    }

    /** Returns these options with others for Zarr. */
    public WriteOptions withZarr(ZarrOptions zarr) {
        return new WriteOptions(format, quality, zarr);
    }
}
