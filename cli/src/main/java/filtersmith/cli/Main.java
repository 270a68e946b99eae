package filtersmith.cli;

import filtersmith.cli.internal.RootCommand;

/** The {@code filtersmith} command. {@code filtersmith --help} describes its arguments. */
public final class Main {
    private Main() {}

    /** Runs the command, and ends the process with status 0, 1 for a failure, or 2 for wrong usage. */
    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        System.exit(RootCommand.run(arguments));
    }
}
