package filtersmith.cli.internal.files;

import java.awt.color.ICC_Profile;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One image of a file.
 *
 * @param maxval its white, where that is not the pixel type's, as in a 12-bit PGM file
 * @param profile what its RGB values mean, where the file says
 */
public record Page(Picture picture, OptionalInt maxval, Optional<ICC_Profile> profile) {
    public Page(Picture picture) {
        this(picture, Optional.empty());
    }

    public Page(Picture picture, Optional<ICC_Profile> profile) {
        this(picture, OptionalInt.empty(), profile);
    }

    public Page(Picture picture, int maxval) {
        this(
                picture,
                maxval == Picture.white(picture.type()) ? OptionalInt.empty() : OptionalInt.of(maxval),
                Optional.empty());
    }

    /** Returns this page with filtered pixels. A maxval means nothing in another type, nor a profile in gray. */
    public Page with(Picture filtered) {
        return new Page(
                filtered,
                filtered.type() == picture.type() ? maxval : OptionalInt.empty(),
                filtered.hasColour() ? profile : Optional.empty());
    }
}
