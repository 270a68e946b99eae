package filtersmith.spark;

import java.util.List;
import java.util.Map;

/**
 * What a job on a {@link SparkRaster} gave.
 *
 * @param result the shape that was written, or the measurements
 * @param devices how many tasks used each device
 * @param notes a sentence for each thing that the result has lost or changed
 * @param <T> the type of the result
 */
public record RasterOutcome<T>(T result, Map<String, Integer> devices, List<String> notes) {}
