package filtersmith.cli.internal.steps;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.Size;
import filtersmith.filters.AutoContrastFilter;
import filtersmith.filters.ClaheFilter;
import filtersmith.filters.EqualizeFilter;
import filtersmith.filters.GaussianThresholdFilter;
import filtersmith.filters.MeanThresholdFilter;
import filtersmith.filters.OtsuThresholdFilter;
import filtersmith.filters.SauvolaThresholdFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.spi.Named;
import java.util.List;
import java.util.stream.Stream;

/** The steps that go by the statistics of the picture or of a neighbourhood. Each treats a channel by itself. */
final class ContrastSteps {
    enum Polarity {
        BINARY,
        INVERSE
    }

    private ContrastSteps() {}

    static List<StepKind> all() {
        StepSignature same = StepSignature.of(List.of(Layout.values()), input -> input);
        return Stream.of(
                        new StepKind(
                                "adaptive",
                                "White above the mean, or the Gaussian blur, of the neighbourhood minus an offset.",
                                MeanThresholdFilter.class),
                        new StepKind(
                                "sauvola",
                                "Sauvola's threshold, for ink on unevenly lit paper.",
                                SauvolaThresholdFilter.class),
                        StepKind.ofGraph("autocontrast", "Stretches two percentiles to black and white.", same),
                        StepKind.ofGraph("equalize", "Flattens the histogram.", same),
                        StepKind.ofGraph(
                                "clahe", "Equalises tile by tile, with a limit to the gain in contrast.", same))
                .map(kind -> kind.madeBy(ContrastSteps.class))
                .toList();
    }

    static ByPixelType otsu(Polarity mode) {
        return threshold(mode, white -> OtsuThresholdFilter.of().withWhite(white));
    }

    public static ByPixelType adaptive(
            @Named("mask") Mask mask,
            @Named("offset") @Default("0") double offset,
            @Named("mode") @Default("binary") Polarity mode) {
        return threshold(mode, white -> MeanThresholdFilter.of(mask, offset, white));
    }

    public static ByPixelType adaptive(
            @Named("sigma") double sigma,
            @Named("offset") @Default("0") double offset,
            @Named("mode") @Default("binary") Polarity mode) {
        return threshold(mode, white -> GaussianThresholdFilter.of(sigma, offset, white));
    }

    public static ByPixelType sauvola(
            @Named("mask") Mask mask,
            @Named("k") @Default("0.2") double k,
            @Named("mode") @Default("binary") Polarity mode) {
        return threshold(mode, white -> SauvolaThresholdFilter.of(mask, k, white));
    }

    private static ByWhite threshold(Polarity mode, ByWhite binary) {
        return mode == Polarity.BINARY
                ? binary
                : white -> binary.reaching(white).then(ThresholdFilter.binaryInverse(0, white));
    }

    public static ByPixelType autoContrast(
            @Named("low") @Default("0") double low, @Named("high") @Default("100") double high) {
        return (ByWhite) white -> AutoContrastFilter.of(low, high).withWhite(white);
    }

    public static ByPixelType equalize() {
        return (ByWhite) white -> EqualizeFilter.of().withWhite(white);
    }

    public static ByPixelType clahe(
            @Named("limit") @Default("2") double limit, @Named("tiles") @Default("8x8") Size tiles) {
        return (ByWhite)
                white -> ClaheFilter.of(limit, tiles.width(), tiles.height()).withWhite(white);
    }
}
