package filtersmith.cli.internal.files;

import filtersmith.PixelType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** Words the {@code convert} step that takes samples to a type that a format or a step accepts. */
public final class ConvertAdvice {
    private ConvertAdvice() {}

    /** Returns a step that keeps the values if they fit, and otherwise takes white to white. */
    public static String between(PixelType from, PixelType to) {
        boolean fits = to.bytes() > from.bytes() || to.bytes() >= 4;
        return step(to, fits ? 1 : (double) Picture.white(to) / Picture.white(from), 0);
    }

    /** Returns a step that clips nothing in this picture. Signed and floating-point data has no agreed white. */
    static String forPicture(Picture picture, PixelType to) {
        DoubleSummaryStatistics values = IntStream.range(0, picture.sampleCount())
                .filter(i -> !picture.hasAlpha() || (i + 1) % picture.channels() != 0)
                .mapToDouble(picture::sample)
                .filter(Double::isFinite)
                .summaryStatistics();
        double span = values.getMax() - values.getMin();
        double scale = Picture.white(to) / span;
        boolean isFraction = picture.type().bytes() >= 4 && values.getMin() >= 0 && values.getMax() <= 1;
        if (picture.type() == PixelType.U16 || isFraction || !(scale > 0) || !Double.isFinite(scale)) {
            return step(to, (double) Picture.white(to) / Picture.white(picture.type()), 0);
        }
        return step(to, scale, -values.getMin() * scale) + ", which spreads its values of " + number(values.getMin())
                + " to " + number(values.getMax()) + " from black to white";
    }

    private static String step(PixelType to, double scale, double offset) {
        return "convert:to=" + to.label() + (scale == 1 ? "" : ",scale=" + number(scale))
                + (offset == 0 ? "" : ",offset=" + number(offset));
    }

    private static String number(double value) {
        BigDecimal rounded = new BigDecimal(value, new MathContext(7)).stripTrailingZeros();
        return Math.abs(rounded.scale()) < 12 ? rounded.toPlainString() : rounded.toString();
    }
}
