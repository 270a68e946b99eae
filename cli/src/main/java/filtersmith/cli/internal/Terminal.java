package filtersmith.cli.internal;

import filtersmith.cli.internal.messages.Failure;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** The standard streams of one run, and which of them a person is watching. */
record Terminal(InputStream in, OutputStream out, PrintWriter err, boolean outIsScreen, boolean errIsScreen) {
    /** Avoids {@code System.out}, which would hide a broken pipe or a full disk. */
    static Terminal system() {
        return new Terminal(
                System.in, new FileOutputStream(FileDescriptor.out), text(System.err), isScreen(1), isScreen(2));
    }

    static PrintWriter text(OutputStream stream) {
        return new PrintWriter(new OutputStreamWriter(stream, Charset.defaultCharset()), true);
    }

    /** Returns the line of a note, whose words may come from the file. */
    static String note(String about, String note) {
        return Failure.oneLine("Note on " + about + ": " + note);
    }

    /** Linux tells the streams apart. Elsewhere Java knows only whether input and output are both a terminal. */
    private static boolean isScreen(int descriptor) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString()
                    .matches("/dev/(pts/|tty|console).*");
        } catch (IOException | UnsupportedOperationException notLinux) {
            return hasConsole();
        }
    }

    /** Java 22 to 24 have a console even in a pipe, and a new method that tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasConsole() {
        Console console = System.console();
        try {
            return console != null
                    && Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }
}
