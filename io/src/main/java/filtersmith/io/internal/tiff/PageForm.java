package filtersmith.io.internal.tiff;

import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;

/**
 * What a page was like when it was read or written, from which to judge whether its tags still hold.
 *
 * @param inFileUnits whether its samples are in the units of the file that it came from
 */
record PageForm(PixelType type, int width, int height, Bands bands, boolean inFileUnits) {
    static PageForm of(HostPage page) {
        Picture picture = page.picture();
        return new PageForm(
                picture.type(),
                picture.width(),
                picture.height(),
                picture.bands(),
                page.metadata().inFileUnits());
    }

    Size size() {
        return new Size(width, height);
    }
}
