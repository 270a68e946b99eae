package filtersmith.io.internal.tiff;

import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.io.PageShape;
import filtersmith.io.SampleKind;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.pixels.Bands;

/**
 * What a page was like when it was read or written, from which to judge whether its tags still hold.
 *
 * @param inFileUnits whether its samples are in the units of the file that it came from
 * @param inFileBands whether each band is still that of the file
 * @param hasTones whether the file's colour tables still suit its samples
 */
record PageForm(
        PixelType type,
        int width,
        int height,
        Bands bands,
        boolean inFileUnits,
        boolean inFileBands,
        boolean hasTones) {
    static PageForm of(HostRaster page) {
        PageShape shape = page.shape();
        return new PageForm(
                shape.type(),
                shape.size().width(),
                shape.size().height(),
                Bands.of(shape),
                page.metadata().inFileUnits(),
                page.metadata().inFileBands(),
                page.metadata().kind() == SampleKind.TONES);
    }

    Size size() {
        return new Size(width, height);
    }
}
