package filtersmith.processor.internal.write;

import java.util.stream.Collectors;

/** Lays out source text. Pieces are joined by line breaks, and end in none. */
final class Text {
    private static final int MAX_WIDTH = 100;

    private Text() {}

    private static String indented(String lines) {
        return lines.lines().map(line -> line.isEmpty() ? line : "    " + line).collect(Collectors.joining("\n"));
    }

    static String braced(String lines) {
        return lines.isEmpty() ? "{}" : "{\n" + indented(lines) + "\n}";
    }

    /** Lists items in braces, over as many lines as they need. */
    static String list(Iterable<String> items) {
        StringBuilder text = new StringBuilder();
        int lineStart = 0;
        for (String item : items) {
            if (text.length() - lineStart + item.length() > MAX_WIDTH && !text.isEmpty()) {
                lineStart = text.append(",\n").length();
            } else if (!text.isEmpty()) {
                text.append(", ");
            }
            text.append(item);
        }
        return text.indexOf("\n") < 0 ? "{" + text + "}" : braced(text.toString());
    }
}
