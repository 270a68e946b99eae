package filtersmith.cli.internal;

import filtersmith.io.Streaming;

/** Shows how far a pass over a large page is, on one line of a terminal. Elsewhere it shows nothing. */
final class PassBar implements Streaming.Progress, AutoCloseable {
    private final Terminal terminal;
    private String shown = "";

    PassBar(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public synchronized void reached(double share, boolean writes) {
        String line = ProgressBar.cells(share) + " " + (int) (100 * share) + "% " + (writes ? "written" : "measured");
        if (terminal.errIsScreen() && !line.equals(shown)) {
            terminal.err().print("\r" + line + " ".repeat(Math.max(0, shown.length() - line.length())));
            terminal.err().flush();
            shown = line;
        }
    }

    @Override
    public synchronized void close() {
        if (!shown.isEmpty()) {
            terminal.err().print("\r" + " ".repeat(shown.length()) + "\r");
            terminal.err().flush();
        }
    }
}
