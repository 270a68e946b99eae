package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Extreme;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.filters.internal.ObjectSumsFilter;
import java.util.List;
import java.util.stream.IntStream;

/** A table of objects as the sums that a device holds. */
record MeasuredObjects(ObjectSumsFilter.Result<Image> sums, int capacity) implements ObjectTable {
    static ObjectTable of(Image labels, Image image, int capacity) {
        checkLabels(labels);
        Checks.atLeastOne("capacity", capacity);
        if (!labels.size().equals(requireNonNull(image, "image").size())) {
            throw new IllegalArgumentException(
                    "The labels are " + labels.size() + ", but the image is " + image.size() + ". Give them one size.");
        }
        return Graph.of((List<Image> in) -> new MeasuredObjects(
                        ObjectSumsFilter.of(capacity).run(List.of(in.get(1), asFloats(in.get(0)))), capacity))
                .apply(List.of(labels, image));
    }

    /** Floats hold every label that a table has room for. */
    private static Image asFloats(Image labels) {
        return labels.type() == PixelType.F32
                ? labels
                : ConvertTo32fFilter.of(1, 0).run(labels);
    }

    static int capacityFor(Image labels) {
        checkLabels(labels);
        Extreme<Image> greatest = MinMaxFilter.of().run(labels).max();
        try {
            return (int) Math.max(1, greatest.asDouble());
        } catch (IllegalStateException inGraph) {
            throw new IllegalStateException(
                    "The number of objects cannot be read here. In a graph's method, give ObjectTable.of a capacity.",
                    inGraph);
        }
    }

    private static void checkLabels(Image labels) {
        if (requireNonNull(labels, "labels").layout() != Layout.C1) {
            throw new IllegalArgumentException("The labels are a " + labels
                    + ". Give labels of one channel first, and then the image to measure.");
        }
    }

    @Override
    public long count() {
        return (long) Math.max(0, sums.last().channel(0).asDouble());
    }

    @Override
    public int channels() {
        return sums.sum().channels();
    }

    @Override
    public List<ObjectRow> rows(int channel) {
        if (count() > capacity) {
            throw new IllegalStateException("The labels go up to " + count() + ", but the table has room for "
                    + capacity + " objects. Give ObjectTable.of a capacity of at least " + count() + ".");
        }
        long[] areas = sums.area().channel(0).toLongs();
        double[] sumX = sums.sumX().channel(0).toDoubles();
        double[] sumY = sums.sumY().channel(0).toDoubles();
        long[] left = sums.left().channel(0).toLongs();
        long[] top = sums.top().channel(0).toLongs();
        long[] right = sums.right().channel(0).toLongs();
        long[] bottom = sums.bottom().channel(0).toLongs();
        long[] missing = sums.missing().channel(channel).toLongs();
        double[] sum = sums.sum().channel(channel).toDoubles();
        double[] min = sums.min().channel(channel).toDoubles();
        double[] max = sums.max().channel(channel).toDoubles();
        return IntStream.range(0, (int) count())
                .filter(i -> areas[i] > 0)
                .mapToObj(i -> {
                    long samples = areas[i] - missing[i];
                    return new ObjectRow(
                            i + 1,
                            areas[i],
                            new Region((int) left[i], (int) top[i], (int) (right[i] - left[i] + 1), (int)
                                    (bottom[i] - top[i] + 1)),
                            sumX[i] / areas[i],
                            sumY[i] / areas[i],
                            sum[i] / samples,
                            samples > 0 ? min[i] : Double.NaN,
                            samples > 0 ? max[i] : Double.NaN);
                })
                .toList();
    }

    @Override
    public void close() {
        sums.close();
    }
}
