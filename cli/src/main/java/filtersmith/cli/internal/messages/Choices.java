package filtersmith.cli.internal.messages;

import filtersmith.PixelType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads an enum constant as a user types it. */
public final class Choices {
    private Choices() {}

    public static String spelling(Enum<?> constant) {
        return constant instanceof PixelType type
                ? type.label()
                : constant.toString().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <E extends Enum<?>> E parse(String text, E[] constants) {
        for (E constant : constants) {
            if (spelling(constant).equalsIgnoreCase(text) || constant.name().equalsIgnoreCase(text)) {
                return constant;
            }
        }
        throw refusal(text, Arrays.stream(constants).map(Choices::spelling).toList());
    }

    public static Failure refusal(String text, List<String> known) {
        return Failure.usage(
                "'" + text + "' is not one of " + String.join(", ", known) + "." + Suggestions.didYouMean(text, known));
    }
}
