package filtersmith.cli.internal;

/** Shows how many files are done, on one line of a terminal. Elsewhere it shows nothing. */
final class ProgressBar {
    private static final int CELLS = 30;

    private final Terminal terminal;
    private final int total;
    private int started;
    private String shown = "";

    ProgressBar(Terminal terminal, int total) {
        this.terminal = terminal;
        this.total = total;
    }

    static String cells(double share) {
        int filled = (int) (CELLS * share);
        return "[" + "#".repeat(filled) + "-".repeat(CELLS - filled) + "]";
    }

    void startNext() {
        if (terminal.errIsScreen()) {
            shown = cells((double) started / total) + " " + started + "/" + total;
            terminal.err().print("\r" + shown);
            terminal.err().flush();
        }
        started++;
    }

    /** Prints a line in place of the bar, which comes back with the next file. */
    void println(String line) {
        if (!shown.isEmpty()) {
            terminal.err().print("\r" + " ".repeat(shown.length()) + "\r");
            shown = "";
        }
        terminal.err().println(line);
    }
}
