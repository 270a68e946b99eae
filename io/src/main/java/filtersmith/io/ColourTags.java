package filtersmith.io;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * What a PNG file says about its colours without a profile. A list that the file lacks is empty.
 *
 * @param gamma the exponent that took light to samples, such as 0.45455 (gAMA)
 * @param chromaticities the x and y of white, red, green and blue (cHRM)
 * @param srgbIntent the rendering intent, 0 to 3, of a picture that declares itself sRGB (sRGB)
 * @param codePoints the primaries, transfer function, matrix and range, as ITU-T H.273 numbers them (cICP)
 */
public record ColourTags(
        OptionalDouble gamma, List<Double> chromaticities, OptionalInt srgbIntent, List<Integer> codePoints) {
    /** Copies the lists, and checks their lengths. */
    public ColourTags {
        chromaticities = List.copyOf(chromaticities);
        codePoints = List.copyOf(codePoints);
        if ((!chromaticities.isEmpty() && chromaticities.size() != 8)
                || (!codePoints.isEmpty() && codePoints.size() != 4)) {
            throw new IllegalArgumentException("There are eight chromaticities or none, and four code points or none.");
        }
    }
}
