package filtersmith.benchmarks.report;

import java.util.Collections;

/** A table in Markdown. */
final class Markdown {
    private final StringBuilder text = new StringBuilder();

    Markdown(String... header) {
        row(header);
        text.append('|')
                .append(String.join("", Collections.nCopies(header.length, "---|")))
                .append('\n');
    }

    void row(String... cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
