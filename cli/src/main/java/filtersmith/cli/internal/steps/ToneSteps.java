package filtersmith.cli.internal.steps;

import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ConvertTo16sFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo64fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ExtractAlphaFilter;
import filtersmith.filters.ExtractChannelFilter;
import filtersmith.filters.FourChannelSwapFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.filters.UnsharpMaskFilter;
import filtersmith.spi.Named;
import java.util.Optional;
import java.util.OptionalInt;

/** The factories of the steps that change values and channels, where they need defaults or choose a filter. */
final class ToneSteps {
    enum ThresholdMode {
        BINARY,
        INVERSE,
        REPLACE_ABOVE,
        KEEP_ABOVE
    }

    enum FoundLevel {
        OTSU
    }

    private ToneSteps() {}

    public static ImageFilter unsharp(
            @Named("sigma") double sigma,
            @Named("amount") @Default("1") double amount,
            @Named("threshold") @Default("0") double threshold) {
        return UnsharpMaskFilter.of(sigma, amount, threshold);
    }

    public static ByPixelType threshold(
            @Named("level") double level,
            @Named("mode") @Default("binary") ThresholdMode mode,
            @Named("value") Optional<Double> value) {
        return new Thresholding(level, mode, value);
    }

    public static ByPixelType threshold(
            @Named("level") FoundLevel level, @Named("mode") @Default("binary") ContrastSteps.Polarity mode) {
        return switch (level) {
            case OTSU -> ContrastSteps.otsu(mode);
        };
    }

    public static ByPixelType convert(
            @Named("to") Optional<PixelType> to,
            @Named("scale") @Default("1") double scale,
            @Named("offset") @Default("0") double offset) {
        return new Converting(to, scale, offset);
    }

    public static ImageFilter gray() {
        return GrayFilter.ofRgb();
    }

    public static ImageFilter gray(@Named("red") double red, @Named("green") double green, @Named("blue") double blue) {
        return GrayFilter.of(red, green, blue);
    }

    public static ByPixelType channel(@Named("index") int index) {
        if (index < 0) {
            throw Failure.usage("There is no channel " + index + ". They count from 0.");
        }
        return new Picking(index);
    }

    public static ImageFilter swap(@Named("order") @Default("2/1/0") int[] order) {
        return switch (order.length) {
            case 3 -> ChannelSwapFilter.of(order[0], order[1], order[2]);
            case 4 -> FourChannelSwapFilter.of(order[0], order[1], order[2], order[3]);
            default -> throw Failure.usage("The order must name 3 or 4 channels, counted from 0, as in order=2/1/0.");
        };
    }

    static ImageFilter conversion(PixelType to, double scale, double offset) {
        return switch (to) {
            case U8 -> ConvertTo8uFilter.of(scale, offset);
            case U16 -> ConvertTo16uFilter.of(scale, offset);
            case S16 -> ConvertTo16sFilter.of(scale, offset);
            case F32 -> ConvertTo32fFilter.of(scale, offset);
            case F64 -> ConvertTo64fFilter.of(scale, offset);
        };
    }

    private record Thresholding(double level, ThresholdMode mode, Optional<Double> value) implements ByWhite {
        @Override
        public ImageFilter reaching(int white) {
            return switch (mode) {
                case BINARY -> ThresholdFilter.binary(level, value.orElse((double) white));
                case INVERSE -> ThresholdFilter.binaryInverse(level, value.orElse((double) white));
                case REPLACE_ABOVE -> ThresholdFilter.replaceAbove(level, value.orElse(level));
                case KEEP_ABOVE -> ThresholdFilter.keepAbove(level, value.orElse(0.0));
            };
        }
    }

    private record Converting(Optional<PixelType> to, double scale, double offset) implements ByPixelType {
        @Override
        public ImageFilter filterFor(PixelType input) {
            return conversion(to.orElse(input), scale, offset);
        }

        @Override
        public boolean setsRange() {
            return to.isPresent() && (scale != 1 || offset != 0);
        }

        @Override
        public Optional<PixelType> keepsValuesIn() {
            return to.filter(type -> scale == 1 && offset == 0);
        }
    }

    private record Picking(int index) implements ByPixelType {
        @Override
        public ImageFilter filterFor(PixelType input) {
            return switch (index) {
                case 0, 1, 2 -> ExtractChannelFilter.of(index);
                case 3 -> ExtractAlphaFilter.of();
                default ->
                    throw Failure.usage("There is no channel " + index
                            + ". Give an index from 0 to 3 or, for a file of more bands, make this the first step.");
            };
        }

        @Override
        public OptionalInt band() {
            return OptionalInt.of(index);
        }
    }
}
