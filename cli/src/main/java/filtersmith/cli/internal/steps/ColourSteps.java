package filtersmith.cli.internal.steps;

import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.ChannelLookUpFilter;
import filtersmith.filters.ColourMapFilter;
import filtersmith.filters.ColourScale;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.HsvToRgbFilter;
import filtersmith.filters.LabToRgbFilter;
import filtersmith.filters.LinearToSrgbFilter;
import filtersmith.filters.LookUpFilter;
import filtersmith.filters.PremultiplyFilter;
import filtersmith.filters.RgbToHsvFilter;
import filtersmith.filters.RgbToLabFilter;
import filtersmith.filters.RgbToYCbCrFilter;
import filtersmith.filters.SrgbToLinearFilter;
import filtersmith.filters.UnpremultiplyFilter;
import filtersmith.filters.YCbCrToRgbFilter;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.spi.Named;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The steps that convert colours, and their factories. */
final class ColourSteps {
    private ColourSteps() {}

    static List<StepKind> all() {
        return Stream.of(
                        new StepKind(
                                "hsv",
                                "Hue, saturation and value. Hues go round in white + 1, or in 360 in 32f.",
                                RgbToHsvFilter.class),
                        new StepKind("fromhsv", "Undoes hsv.", HsvToRgbFilter.class),
                        new StepKind("lab", "The CIE L*a*b* of sRGB.", RgbToLabFilter.class),
                        new StepKind("fromlab", "Undoes lab.", LabToRgbFilter.class),
                        new StepKind("ycbcr", "Luma and chroma, by default as in JPEG.", RgbToYCbCrFilter.class),
                        new StepKind("fromycbcr", "Undoes ycbcr.", YCbCrToRgbFilter.class),
                        new StepKind(
                                "linear",
                                "The light that sRGB stands for. It needs more than 8 bits.",
                                SrgbToLinearFilter.class),
                        new StepKind("fromlinear", "Undoes linear.", LinearToSrgbFilter.class),
                        new StepKind("premultiply", "Multiplies colours by alpha.", PremultiplyFilter.class),
                        new StepKind("unpremultiply", "Undoes premultiply.", UnpremultiplyFilter.class),
                        new StepKind(
                                "lut", "Looks samples up in tables whose entries span 0 to white.", LookUpFilter.class),
                        new StepKind(
                                "colourmap",
                                "Shows gray in colours, such as 000000/ff8000. The result is 8u RGB.",
                                ColourMapFilter.class))
                .map(step -> step.madeBy(ColourSteps.class))
                .toList();
    }

    public static ByPixelType hsv(@Named("turn") Optional<Double> turn) {
        return upToWhite(turn.map(RgbToHsvFilter::of).orElseGet(RgbToHsvFilter::of));
    }

    public static ByPixelType fromHsv(@Named("turn") Optional<Double> turn) {
        return upToWhite(turn.map(HsvToRgbFilter::of).orElseGet(HsvToRgbFilter::of));
    }

    public static ByPixelType lab() {
        return upToWhite(RgbToLabFilter.of());
    }

    public static ByPixelType fromLab() {
        return upToWhite(LabToRgbFilter.of());
    }

    public static ByPixelType yCbCr(
            @Named("matrix") @Default("bt601") YuvMatrix matrix, @Named("range") @Default("full") YuvRange range) {
        return upToWhite(RgbToYCbCrFilter.of(matrix, range));
    }

    public static ByPixelType fromYCbCr(
            @Named("matrix") @Default("bt601") YuvMatrix matrix, @Named("range") @Default("full") YuvRange range) {
        return upToWhite(YCbCrToRgbFilter.of(matrix, range));
    }

    public static ByPixelType linear() {
        return upToWhite(SrgbToLinearFilter.of());
    }

    public static ByPixelType fromLinear() {
        return upToWhite(LinearToSrgbFilter.of());
    }

    public static ByPixelType premultiply() {
        return upToWhite(PremultiplyFilter.of());
    }

    public static ByPixelType unpremultiply() {
        return upToWhite(UnpremultiplyFilter.of());
    }

    public static ByPixelType lut(@Named("table") float[] table) {
        return looking(LookUpFilter.of(table));
    }

    public static ByPixelType lut(
            @Named("red") float[] red, @Named("green") float[] green, @Named("blue") float[] blue) {
        return looking(ChannelLookUpFilter.of(red, green, blue));
    }

    public static ByPixelType colourMap(
            @Named("scale") @Default("viridis") ColourScale scale,
            @Named("low") Optional<Double> low,
            @Named("high") Optional<Double> high) {
        return new Mapping(scale.colours(), low, high);
    }

    public static ByPixelType colourMap(
            @Named("colours") String[] colours,
            @Named("low") Optional<Double> low,
            @Named("high") Optional<Double> high) {
        return new Mapping(Stream.of(colours).mapToInt(ColourSteps::colour).toArray(), low, high);
    }

    private static int colour(String text) {
        if (!text.matches("\\p{XDigit}{6}")) {
            throw Failure.usage("'" + text + "' is not a colour of six hexadecimal digits, such as ff8000.");
        }
        return HexFormat.fromHexDigits(text);
    }

    /** Takes a filter whose input and result both run up to their type's white. */
    private static ByPixelType upToWhite(ImageFilter filter) {
        return new Stretching(filter, true);
    }

    /** A table's entries are in the file's own range, which therefore stays. */
    private static ByPixelType looking(ImageFilter table) {
        return new Stretching(table, false);
    }

    /** A step that first takes a file's own white, such as 4095, to that of its type. */
    private record Stretching(ImageFilter filter, boolean setsRange) implements ByPixelType {
        @Override
        public ImageFilter filterFor(PixelType input) {
            return filter;
        }

        @Override
        public ImageFilter filterFor(PixelType input, int white) {
            double scale = input.opaque() / (double) white;
            return white == input.opaque() || input == PixelType.S16
                    ? filter
                    : (input == PixelType.U8 ? ConvertTo8uFilter.of(scale, 0) : ConvertTo16uFilter.of(scale, 0))
                            .then(filter);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared, and never handed out
    private record Mapping(int[] colours, Optional<Double> low, Optional<Double> high) implements ByWhite {
        @Override
        public ImageFilter reaching(int white) {
            return ColourMapFilter.of(colours, low.orElse(0.0), high.orElse((double) white));
        }

        @Override
        public boolean setsRange() {
            return true;
        }
    }
}
