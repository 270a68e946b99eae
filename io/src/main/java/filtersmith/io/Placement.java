package filtersmith.io;

import java.util.List;

/**
 * Where a picture lies on the earth, in GeoTIFF's terms. A list that the file lacks is empty.
 *
 * @param tiePoints six numbers for each: a column, a row and a value, then the x, y and z of that place
 * @param pixelScale the x, y and z that one pixel spans
 * @param transformation a 4x4 matrix from pixels to places, row by row
 * @param keys the directory of keys that names the coordinate system
 * @param keyNumbers the numbers that those keys refer to
 * @param keyText the text that they refer to
 */
public record Placement(
        List<Double> tiePoints,
        List<Double> pixelScale,
        List<Double> transformation,
        List<Integer> keys,
        List<Double> keyNumbers,
        String keyText) {
    /** Copies the lists. */
    public Placement {
        tiePoints = List.copyOf(tiePoints);
        pixelScale = List.copyOf(pixelScale);
        transformation = List.copyOf(transformation);
        keys = List.copyOf(keys);
        keyNumbers = List.copyOf(keyNumbers);
    }
}
