package filtersmith.cli.internal.measure;

import filtersmith.Image;
import filtersmith.LabelFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.HostSamples;
import filtersmith.filters.Labels;
import filtersmith.io.Page;
import filtersmith.io.SampleKind;
import filtersmith.io.ValidSamples;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Reads a page as the labels of objects. */
final class PageLabels {
    /** A table has room for every label up to the greatest. */
    private static final int GREATEST = 1 << 24;

    private PageLabels() {}

    /** Returns the label of each pixel, row by row. What the page or all the measured bands lack is background. */
    static int[] of(Page page, ValidSamples measured, Subject subject) {
        List<Image> bands = subject.samplesOf(page).bands();
        if (bands.size() > 1) {
            throw new Failure("Labels have one band, but these are " + page + ". Begin with the step gray or"
                    + " channel:index=N, and end with steps such as threshold:level=otsu label.");
        }
        BitSet missing = IntStream.range(0, measured.bands().size())
                .mapToObj(measured::missing)
                .reduce((all, next) -> {
                    all.and(next);
                    return all;
                })
                .orElseThrow();
        Image band = bands.get(0);
        double[] values = HostSamples.of(band)
                .values()
                .map(value -> Double.isNaN(value) ? 0 : value)
                .toArray();
        missing.stream().forEach(pixel -> values[pixel] = 0);
        boolean areLabels = page.metadata().kind() == SampleKind.LABELS;
        DoubleSummaryStatistics objects =
                DoubleStream.of(values).filter(value -> value != 0).summaryStatistics();
        if (!areLabels && objects.getMin() == objects.getMax()) {
            subject.note("The objects are a mask, so they are numbered as by the step label.");
            Image mask = subject.own(image(
                    Arrays.stream(values).mapToInt(value -> value == 0 ? 0 : 1).toArray(), band));
            return Labels.toIntArray(subject.own(LabelFilter.of().apply(mask)));
        }
        if (objects.getMin() < 0
                || objects.getMax() > GREATEST
                || !DoubleStream.of(values).allMatch(value -> value == Math.rint(value))) {
            throw new Failure("Labels are whole numbers from 0 to " + GREATEST + ", and these samples are not."
                    + " End with steps such as threshold:level=otsu label.");
        }
        if (!areLabels && objects.getCount() > 0 && !subject.hasSpare()) {
            subject.note(
                    "Each value is taken for a label. To find objects in a picture, add steps such as threshold:level=otsu label.");
        }
        return DoubleStream.of(values).mapToInt(value -> (int) value).toArray();
    }

    /** Returns a new image of labels, of another's size and on its device. */
    static Image image(int[] labels, Image like) {
        ByteBuffer bytes = ByteBuffer.allocate(labels.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int label : labels) {
            bytes.putFloat(label);
        }
        Image image = Image.allocate(PixelType.F32, Layout.C1, like.width(), like.height(), like.device());
        image.copyFrom(bytes.flip());
        return image;
    }
}
