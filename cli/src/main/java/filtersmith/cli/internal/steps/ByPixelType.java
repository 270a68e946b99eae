package filtersmith.cli.internal.steps;

import filtersmith.ImageFilter;
import filtersmith.PixelType;

/** What a factory returns when the right filter depends on the samples that reach the step. */
interface ByPixelType {
    ImageFilter filterFor(PixelType input);
}
