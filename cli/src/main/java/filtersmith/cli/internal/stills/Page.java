package filtersmith.cli.internal.stills;

import filtersmith.cli.internal.files.Picture;
import java.util.OptionalInt;

/**
 * One image of a file.
 *
 * @param maxval the white of a PGM or PPM file, where it is not that of the pixel type
 */
public record Page(Picture picture, OptionalInt maxval) {
    public Page(Picture picture) {
        this(picture, OptionalInt.empty());
    }

    /** Returns this page with filtered pixels. A maxval means nothing in another pixel type. */
    public Page with(Picture filtered) {
        return new Page(filtered, filtered.type() == picture.type() ? maxval : OptionalInt.empty());
    }
}
