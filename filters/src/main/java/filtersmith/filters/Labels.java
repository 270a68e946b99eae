package filtersmith.filters;

import filtersmith.Extreme;
import filtersmith.Image;
import filtersmith.Image32fC1;
import filtersmith.Image64fC1;
import filtersmith.filters.internal.LargestLabelFilter;
import java.util.function.IntToDoubleFunction;

/** Reads the images that {@link filtersmith.LabelFilter} and {@link filtersmith.DoubleLabelFilter} give. */
public final class Labels {
    private static final LargestLabelFilter LARGEST = LargestLabelFilter.of();

    private Labels() {}

    /**
     * Measures the number of objects, which is the largest label. Read it with {@code asLong()}, or in a graph's method
     * give its {@code toImage()} to a later step.
     *
     * @throws IllegalArgumentException if the image is no 32f or 64f C1 image
     */
    public static Extreme<Image> count(Image labels) {
        if (labels instanceof Image32fC1 || labels instanceof Image64fC1) {
            return LARGEST.run(labels).count();
        }
        throw noLabels(labels);
    }

    /**
     * Downloads labels, row by row.
     *
     * @throws IllegalArgumentException if the image is no 32f or 64f C1 image, or has a sample that is no int
     */
    public static int[] toIntArray(Image labels) {
        if (labels instanceof Image32fC1 floats) {
            float[] samples = floats.toArray();
            return toInts(samples.length, i -> samples[i]);
        }
        if (labels instanceof Image64fC1 doubles) {
            double[] samples = doubles.toArray();
            return toInts(samples.length, i -> samples[i]);
        }
        throw noLabels(labels);
    }

    private static IllegalArgumentException noLabels(Image image) {
        return new IllegalArgumentException(
                "Labels are a 32fC1 or 64fC1 image, but this is a " + image + ". Pass what LabelFilter gives.");
    }

    private static int[] toInts(int count, IntToDoubleFunction samples) {
        int[] labels = new int[count];
        for (int i = 0; i < count; i++) {
            double sample = samples.applyAsDouble(i);
            labels[i] = (int) sample;
            if (labels[i] != sample) {
                throw new IllegalArgumentException("The sample at index " + i + " is " + sample
                        + ", which is no int. Download this image with toArray().");
            }
        }
        return labels;
    }
}
