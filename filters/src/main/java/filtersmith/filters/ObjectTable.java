package filtersmith.filters;

import filtersmith.Image;
import java.util.List;

/**
 * The shape of each labelled object, and the samples of another image under it. The numbers stay on the device until they
 * are read, and then come in one download. Places count from the corner of the images or regions that were passed.
 *
 * <pre>{@code
 * for (ObjectRow cell : ObjectTable.of(LabelFilter.of().apply(mask), picture).rows()) { ... }
 * }</pre>
 */
public interface ObjectTable extends AutoCloseable {
    /**
     * Measures every object. It first reads the greatest label, which a graph's method cannot do: give a capacity there.
     *
     * @param labels C1 of any type, with whole numbers; those below 1 are the background
     * @param image any variant, of the same size
     */
    static ObjectTable of(Image labels, Image image) {
        return of(labels, image, MeasuredObjects.capacityFor(labels));
    }

    /**
     * Measures the objects up to a label, with no trip to the host. Each takes 152 bytes for each channel. If there are
     * more, {@link #count()} tells how many, and {@link #rows()} throws.
     */
    static ObjectTable of(Image labels, Image image, int capacity) {
        return MeasuredObjects.of(labels, image, capacity);
    }

    /** Returns the greatest label, also beyond the capacity. That is the number of objects, if no label is left out. */
    long count();

    /** Returns the greatest label that the table has room for. */
    int capacity();

    /** Returns how many channels of the image were measured. The alpha of AC4 is not. */
    int channels();

    /**
     * Returns a row for each label that has pixels, in order, for a C1 image.
     *
     * @throws IllegalStateException if the objects exceed the capacity, or the image has several channels
     */
    default List<ObjectRow> rows() {
        if (channels() != 1) {
            throw new IllegalStateException(
                    "The image has " + channels() + " channels. Choose one with rows(channel).");
        }
        return rows(0);
    }

    /** Does the same for one channel of any image. */
    List<ObjectRow> rows(int channel);

    /** Frees the numbers on the device, if they have not been read. */
    @Override
    void close();
}
