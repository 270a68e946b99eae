package filtersmith.cli.internal.messages;

import filtersmith.Size;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Two whole numbers as a user types them: {@code 7x3}, or {@code 5} for 5x5. */
public final class SizeText {
    private static final Pattern SYNTAX = Pattern.compile("(\\d+)(?:[xX](\\d+))?");

    private SizeText() {}

    public static Size parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw Failure.usage("'" + text + "' is not a whole number or a pair such as 7x3.");
        }
        try {
            int width = Integer.parseInt(parts.group(1));
            return new Size(width, parts.group(2) == null ? width : Integer.parseInt(parts.group(2)));
        } catch (NumberFormatException e) {
            throw Failure.usage("'" + text + "' is too large.");
        }
    }
}
