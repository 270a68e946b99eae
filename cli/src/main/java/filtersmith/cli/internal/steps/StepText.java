package filtersmith.cli.internal.steps;

import filtersmith.cli.internal.messages.Failure;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A step as it is typed: {@code name[:param=value,...]}.
 *
 * @param name a built-in's name, or the path of a Java file
 */
public record StepText(String name, Map<String, String> arguments) {
    /** A path may have colons of its own, so its arguments begin only after the extension. */
    private static final Pattern FILE = Pattern.compile("(?si)(.*\\.java)(?::(.*))?");

    private static final Pattern BUILT_IN = Pattern.compile("(?s)([^:]*)(?::(.*))?");

    public static StepText parse(String text) {
        Matcher parts = FILE.matcher(text);
        if (!parts.matches() && !parts.usePattern(BUILT_IN).matches()) {
            throw new AssertionError("Every text has a name, if an empty one: " + text);
        }
        Map<String, String> arguments = new LinkedHashMap<>();
        String list = parts.group(2);
        for (String argument : list == null || list.isBlank() ? new String[0] : list.split(",", -1)) {
            String[] pair = argument.split("=", 2);
            if (pair.length < 2 || pair[0].isBlank() || pair[1].isBlank()) {
                throw Failure.usage(
                        "'" + argument + "' is not of the form name=value. Commas separate parameters, as in"
                                + " size=5,shape=disk, and slashes the values of a list, as in weights=1/2/1.");
            }
            if (arguments.put(pair[0].strip(), pair[1].strip()) != null) {
                throw Failure.usage("The parameter '" + pair[0].strip() + "' is given twice.");
            }
        }
        return new StepText(parts.group(1), arguments);
    }

    boolean isFile() {
        return name.toLowerCase(Locale.ROOT).endsWith(".java");
    }
}
