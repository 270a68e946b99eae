package filtersmith.codegen.npp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of the list.
 *
 * @param family the name between {@code nppi} and the pixel type, such as {@code FilterRowBorder32f}
 * @param type such as {@code 16u}
 * @param layout of the destination, such as {@code AC4}
 */
record NppFunction(String name, String family, String type, String layout, List<Parameter> parameters) {
    private static final Pattern LINE = Pattern.compile("(nppi(\\w+)_(\\d+[usf])_(?:P\\d)?(A?C\\d)R)\t(.*)");
    private static final Pattern PARAMETER = Pattern.compile("(?:const )?(\\w+\\*?) (?:const )?(\\w+)(\\[\\d])?");

    /** A C parameter, whose type has no {@code const}. */
    record Parameter(String type, String name, boolean isArray) {}

    static List<NppFunction> all() throws IOException {
        try (InputStream list = requireNonNull(NppFunction.class.getResourceAsStream("functions.tsv"))) {
            return new String(list.readAllBytes(), UTF_8)
                    .lines()
                    .skip(1)
                    .map(NppFunction::parse)
                    .toList();
        }
    }

    private static NppFunction parse(String line) {
        Matcher parts = match(LINE, line);
        List<Parameter> parameters = Arrays.stream(parts.group(5).split(", "))
                .map(text -> match(PARAMETER, text))
                .map(words -> new Parameter(words.group(1), words.group(2), words.group(3) != null))
                .toList();
        return new NppFunction(parts.group(1), parts.group(2), parts.group(3), parts.group(4), parameters);
    }

    private static Matcher match(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw new IllegalArgumentException("functions.tsv holds '" + text + "', which does not match " + pattern);
        }
        return matcher;
    }

    boolean has(String parameter) {
        return parameters.stream().anyMatch(candidate -> candidate.name.equals(parameter));
    }

    String typeOf(String parameter) {
        return parameters.stream()
                .filter(candidate -> candidate.name.equals(parameter))
                .findFirst()
                .orElseThrow()
                .type;
    }

    boolean takesBorder() {
        return has("eBorderType");
    }
}
