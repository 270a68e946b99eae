package filtersmith.io.internal.tiff;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The lines of {@code key=value} in ImageJ's description. */
final class ImageJLines {
    static final Map<Character, String> LENGTH_KEYS = Map.of('C', "channels", 'Z', "slices", 'T', "frames");
    static final String USUAL_ORDER = "CZT";

    /** The keys that are written afresh, and SCIFIO's, which would contradict them. */
    static final Pattern SHAPE_KEYS = Pattern.compile("ImageJ|images|channels|slices|frames|order|hyperstack"
            + "|[yzt]?unit|spacing|finterval|delays|plays|SCIFIO|axes|lengths|scales|units|bitsPerPixel");

    private static final Pattern ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");

    private ImageJLines() {}

    static Map<String, String> parse(String description) {
        Map<String, String> lines = new LinkedHashMap<>();
        description
                .lines()
                .map(line -> line.split("=", 2))
                .filter(line -> line.length == 2)
                .forEach(line -> lines.put(line[0].strip(), line[1].strip()));
        return lines;
    }

    static String lengthKey(char axis) {
        return Objects.requireNonNull(LENGTH_KEYS.get(axis));
    }

    static OptionalDouble number(Map<String, String> lines, String key) {
        return TagText.number(lines.getOrDefault(key, ""));
    }

    static String text(Map<String, String> lines, String key, String absent) {
        return !lines.containsKey(key)
                ? absent
                : ESCAPE.matcher(lines.get(key))
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    static String escaped(String text) {
        return text.chars()
                .mapToObj(c ->
                        c < ' ' || c > '~' || c == '\\' || c == '=' ? "\\u%04X".formatted(c) : Character.toString(c))
                .collect(Collectors.joining());
    }
}
