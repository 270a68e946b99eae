package filtersmith.internal.cpu.strip;

import filtersmith.PixelType;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.spi.NumberKind;
import org.jspecify.annotations.Nullable;

/** Turns results into the samples that their image would give back, without storing them. */
final class Rounding {
    private final PixelType type;
    private final int count;
    private final @Nullable Saturation saturation;
    private final Object converted;

    Rounding(PixelType type, NumberKind results, int count) {
        NumberKind kind = RowArrays.kindOf(type);
        this.type = type;
        this.count = count;
        this.saturation = type.isInteger() ? new Saturation(type, results, count) : null;
        this.converted = RowArrays.create(kind, type.isInteger() || results == kind ? 0 : count);
    }

    /** It may change the results. A NaN keeps its bits. */
    Object apply(Object results) {
        if (saturation == null) {
            return RowArrays.converted(results, converted, count);
        }
        int[] samples = saturation.apply(results);
        if (type == PixelType.S16) {
            for (int i = 0; i < samples.length; i++) {
                samples[i] = samples[i] << Short.SIZE >> Short.SIZE;
            }
        }
        return samples;
    }

    /** Gives each NaN the bits that an image would store. */
    static void canonicaliseNan(Object row, int from, int count) {
        if (row instanceof float[] floats) {
            for (int i = from; i < from + count; i++) {
                if (Float.isNaN(floats[i])) {
                    floats[i] = Float.NaN;
                }
            }
        } else if (row instanceof double[] doubles) {
            for (int i = from; i < from + count; i++) {
                if (Double.isNaN(doubles[i])) {
                    doubles[i] = Double.NaN;
                }
            }
        }
    }
}
