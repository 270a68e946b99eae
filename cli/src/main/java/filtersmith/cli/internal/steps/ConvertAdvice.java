package filtersmith.cli.internal.steps;

import filtersmith.PixelType;
import filtersmith.io.Page;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;

/** Words the {@code convert} step that takes samples to a type that a format or a step accepts. */
public final class ConvertAdvice {
    private ConvertAdvice() {}

    /** Returns a step that takes white to white, or keeps the values in a wider type that has no agreed white. */
    public static String between(PixelType from, int white, PixelType to) {
        boolean fits = (to.bytes() > from.bytes() && to != PixelType.U16) || to.bytes() >= 4;
        return step(to, fits ? 1 : (double) to.opaque() / white, 0);
    }

    /** Returns a step that clips nothing in this picture. Signed and floating-point data has no agreed white. */
    public static String forPage(Page page, PixelType to) {
        PixelType from = page.images().get(0).type();
        double declared = page.metadata().noData().orElse(Double.NaN);
        double noData = from.isInteger() ? declared : from.stored(declared);
        DoubleSummaryStatistics values = page.images().stream()
                .flatMapToDouble(image -> HostSamples.of(image).colours())
                .filter(sample -> Double.isFinite(sample) && sample != noData)
                .summaryStatistics();
        double span = values.getMax() - values.getMin();
        double scale = to.opaque() / span;
        boolean isFraction = from.bytes() >= 4 && values.getMin() >= 0 && values.getMax() <= 1;
        if (from == PixelType.U16 || isFraction || !(scale > 0) || !Double.isFinite(scale)) {
            return step(to, (double) to.opaque() / page.metadata().white().orElse(from.opaque()), 0);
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
