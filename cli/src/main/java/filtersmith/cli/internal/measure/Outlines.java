package filtersmith.cli.internal.measure;

import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.cli.internal.steps.HostSamples;
import filtersmith.io.Page;
import java.nio.ByteBuffer;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** Draws the outlines of objects on a picture, for a look. */
final class Outlines {
    private static final byte[] YELLOW = {(byte) 255, (byte) 255, 0};
    private static final int WHITE = 255;

    private Outlines() {}

    /** Returns a new page of 8u RGB. Deeper samples, which would often look black, are stretched over its range. */
    static Page drawn(Page picture, List<Image> bands, int[] labels) {
        Image first = picture.images().get(0);
        List<HostSamples> shown = bands.stream()
                .limit(first.layout() == Layout.C1 ? 1 : 3)
                .map(HostSamples::of)
                .toList();
        DoubleSummaryStatistics span = first.type() == PixelType.U8
                ? DoubleStream.of(0, Subject.whiteOf(picture)).summaryStatistics()
                : shown.stream()
                        .flatMapToDouble(HostSamples::values)
                        .filter(Double::isFinite)
                        .summaryStatistics();
        double scale = WHITE / (span.getMax() - span.getMin());
        ByteBuffer colours = ByteBuffer.allocate(Math.multiplyExact(labels.length, YELLOW.length));
        for (int pixel = 0; pixel < labels.length; pixel++) {
            boolean isOutline = isOutline(labels, pixel, first.width());
            for (int channel = 0; channel < YELLOW.length; channel++) {
                double sample = shown.get(channel % shown.size()).at(pixel);
                colours.put(
                        isOutline
                                ? YELLOW[channel]
                                : (byte) (int) PixelType.U8.stored((sample - span.getMin()) * scale));
            }
        }
        Image image = Image.allocate(PixelType.U8, Layout.C3, first.width(), first.height(), first.device());
        image.copyFrom(colours.flip());
        return Page.of(image);
    }

    /** An object's outline is those of its own pixels that have a side on something else. */
    private static boolean isOutline(int[] labels, int pixel, int width) {
        int label = labels[pixel];
        int x = pixel % width;
        return label != 0
                && (x == 0
                        || x == width - 1
                        || pixel < width
                        || pixel >= labels.length - width
                        || labels[pixel - 1] != label
                        || labels[pixel + 1] != label
                        || labels[pixel - width] != label
                        || labels[pixel + width] != label);
    }
}
