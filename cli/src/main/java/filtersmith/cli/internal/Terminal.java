package filtersmith.cli.internal;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;

/**
 * The standard streams of one run.
 *
 * @param interactive whether a person is watching
 */
record Terminal(InputStream in, OutputStream out, PrintWriter err, boolean interactive) {
    /** Avoids {@code System.out}, which would hide a broken pipe or a full disk. */
    static Terminal system() {
        return new Terminal(System.in, new FileOutputStream(FileDescriptor.out), text(System.err), isInteractive());
    }

    static PrintWriter text(OutputStream stream) {
        return new PrintWriter(new OutputStreamWriter(stream, Charset.defaultCharset()), true);
    }

    /** Java 22 to 24 have a console even in a pipe, and a new method that tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isInteractive() {
        Console console = System.console();
        try {
            return console != null
                    && Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }
}
