package filtersmith.cli.internal.steps;

import filtersmith.ImageFilter;
import filtersmith.PixelType;

/** A step whose filter depends only on the white of the samples that reach it. */
interface ByWhite extends ByPixelType {
    ImageFilter reaching(int white);

    @Override
    default ImageFilter filterFor(PixelType input) {
        return reaching(input.opaque());
    }

    @Override
    default ImageFilter filterFor(PixelType input, int white) {
        return reaching(white);
    }
}
