package filtersmith.io.internal.tiff;

import java.util.Set;

/**
 * What a file says about a page, beside its pixels.
 *
 * @param index ImageIO's number for the image
 * @param orientation as EXIF and TIFF count, from 1
 * @param metadata the kinds that are present, in words
 */
record PageFacts(int index, int orientation, Encoding encoding, Set<String> metadata) {
    static final String PROFILE = "colour profile";
}
