package filtersmith.cli.internal;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Size;
import filtersmith.cli.internal.VideoArguments.Planes;
import filtersmith.cli.internal.messages.Choices;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.messages.SizeText;
import filtersmith.cli.internal.steps.Values;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.io.AlphaRule;
import filtersmith.io.FileFormat;
import filtersmith.io.VideoLayout;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. */
final class OptionValues {
    /** A device that is named, but not yet opened. */
    interface DeviceChoice {
        Device open();
    }

    private OptionValues() {}

    static void register(CommandLine line) {
        register(line, DeviceChoice.class, OptionValues::device);
        register(line, Border.class, OptionValues::border);
        register(line, Size.class, SizeText::parse);
        register(line, FileFormat.class, OptionValues::format);
        register(line, AlphaRule.class, text -> Choices.parse(text, AlphaRule.values()));
        register(line, Planes.class, text -> Choices.parse(text, Planes.values()));
        register(line, VideoLayout.class, VideoLayout::of);
        register(line, YuvMatrix.class, text -> Choices.parse(text.replace(".", ""), YuvMatrix.values()));
        register(line, YuvRange.class, text -> Choices.parse(text, YuvRange.values()));
    }

    private static <T> void register(CommandLine line, Class<T> type, Function<String, T> parser) {
        line.registerConverter(type, text -> {
            try {
                return parser.apply(text);
            } catch (Failure | IllegalArgumentException e) {
                throw new TypeConversionException(Failure.explain(e));
            }
        });
    }

    private static FileFormat format(String extension) {
        return FileFormat.ofExtension(extension)
                .orElseThrow(() -> Choices.refusal(
                        extension,
                        Stream.of(FileFormat.values())
                                .map(FileFormat::extension)
                                .toList()));
    }

    private static DeviceChoice device(String text) {
        String name = text.toLowerCase(Locale.ROOT);
        if (name.matches("cuda:\\d{1,9}")) {
            return () -> Device.cuda(Integer.parseInt(name.substring("cuda:".length())));
        }
        return switch (name) {
            case "auto" -> Device::best;
            case "cuda" -> Device::cuda;
            case "cpu" -> Device::cpu;
            case "reference" -> Device::reference;
            default -> throw Choices.refusal(text, List.of("auto", "cuda", "cuda:N", "cpu", "reference"));
        };
    }

    private static Border border(String text) {
        String name = text.toLowerCase(Locale.ROOT);
        if (name.startsWith("constant:") || name.startsWith("constant=")) {
            String values = text.substring("constant:".length()).replace(',', '/');
            return Border.constant((double[]) Values.parse(values, double[].class));
        }
        return switch (name) {
            case "replicate" -> Border.REPLICATE;
            case "reflect" -> Border.REFLECT;
            case "mirror" -> Border.MIRROR;
            case "wrap" -> Border.WRAP;
            case "empty" -> Border.EMPTY;
            case "constant" -> Border.constant(0);
            default ->
                throw Choices.refusal(text, List.of("replicate", "reflect", "mirror", "wrap", "empty", "constant"));
        };
    }
}
