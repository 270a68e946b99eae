package filtersmith.cli.internal.steps;

import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.Page;
import filtersmith.io.SampleKind;
import filtersmith.io.ValidSamples;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.function.Consumer;

/** Words the {@code convert} step that takes samples to a type that a format or a step accepts. */
public final class ConvertAdvice {
    private ConvertAdvice() {}

    /** Returns a step that takes white to white, or keeps the values in a wider type that has no agreed white. */
    static String between(PixelType from, int white, PixelType to) {
        boolean fits = (to.bytes() > from.bytes() && to != PixelType.U16) || to.bytes() >= 4;
        return step(to, fits ? 1 : (double) to.opaque() / white, 0);
    }

    /** Returns a step that clips nothing in this picture. Signed and floating-point data has no agreed white. */
    public static String forPage(Page page, PixelType to) {
        PixelType from = page.images().get(0).type();
        DoubleSummaryStatistics values = finiteValues(page);
        if (page.metadata().kind() == SampleKind.DISTANCES && values.getMax() <= to.highest()) {
            return step(to, 1, 0) + ", which rounds the distances to whole pixels";
        }
        if (page.metadata().kind() == SampleKind.LABELS) {
            return values.getMax() <= to.highest()
                    ? step(to, 1, 0) + ", which keeps the labels"
                    : "threshold:level=0,value=255 convert:to=8u for a mask, since " + to.label() + " cannot hold "
                            + number(values.getMax()) + " labels";
        }
        double span = values.getMax() - values.getMin();
        double scale = to.opaque() / span;
        boolean isFraction = from.bytes() >= 4 && values.getMin() >= 0 && values.getMax() <= 1;
        if (from == PixelType.U16 || isFraction || !(scale > 0) || !Double.isFinite(scale)) {
            return step(to, (double) to.opaque() / page.metadata().white().orElse(from.opaque()), 0);
        }
        return step(to, scale, -values.getMin() * scale) + ", which spreads its values of " + number(values.getMin())
                + " to " + number(values.getMax()) + " from black to white";
    }

    /** Refuses labels that a type would merge, and tells of distances that it would clip. */
    static void checkRoom(Page page, PixelType to, Consumer<String> notes) {
        double greatest = finiteValues(page).getMax();
        if (greatest > to.highest() && page.metadata().kind() == SampleKind.LABELS) {
            throw new Failure("The labels reach " + number(greatest) + ", and " + to.label() + " would merge all from "
                    + number(to.highest()) + " on. "
                    + (greatest <= PixelType.U16.highest() ? "Convert to 16u, or leave" : "Leave")
                    + " the step convert out and write a .tif file.");
        }
        if (greatest > to.highest() && page.metadata().kind() == SampleKind.DISTANCES) {
            notes.accept("Distances beyond " + number(to.highest()) + " were lowered to that, the most that "
                    + to.label() + " holds.");
        }
    }

    private static DoubleSummaryStatistics finiteValues(Page page) {
        try (ValidSamples valid = ValidSamples.of(page)) {
            DoubleSummaryStatistics values = new DoubleSummaryStatistics();
            valid.bands()
                    .forEach(band -> HostSamples.of(band)
                            .values()
                            .filter(Double::isFinite)
                            .forEach(values));
            return values;
        }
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
