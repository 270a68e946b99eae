package filtersmith.io.internal.tiff;

import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.io.SampleKind;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;

/**
 * What a page was like when it was read or written, from which to judge whether its tags still hold.
 *
 * @param inFileUnits whether its samples are in the units of the file that it came from
 * @param hasTones whether the file's colour tables still suit its samples
 */
record PageForm(PixelType type, int width, int height, Bands bands, boolean inFileUnits, boolean hasTones) {
    static PageForm of(HostPage page) {
        Picture picture = page.picture();
        return new PageForm(
                picture.type(),
                picture.width(),
                picture.height(),
                picture.bands(),
                page.metadata().inFileUnits(),
                page.metadata().kind() == SampleKind.TONES);
    }

    Size size() {
        return new Size(width, height);
    }
}
