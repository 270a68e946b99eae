package filtersmith.cli;

import filtersmith.Device;
import filtersmith.cli.internal.ParsedCommand;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.FileFormat;
import filtersmith.io.Raster;
import filtersmith.io.Streaming;
import filtersmith.io.WriteOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The options and steps of {@code apply} or {@code measure}, for a program that brings the files and the device. It is serializable,
 * with its {@code .java} filters compiled, so that a copy needs neither their sources nor a compiler. Each copy is for one thread.
 *
 * <p>What the command would report as a failure is an {@link IllegalArgumentException} with the same sentence, and with its cause.
 */
public final class CommandSteps implements Serializable {
    private static final long serialVersionUID = 1;

    private final ParsedCommand.Text text;
    private transient @Nullable ParsedCommand parsed;

    private CommandSteps(ParsedCommand parsed) {
        this.text = parsed.text();
        this.parsed = parsed;
    }

    /**
     * Checks the words of {@code apply}, without its inputs, output and device.
     *
     * @param inputs how many go into each result
     * @param diagnostics takes the compiler's messages
     */
    public static CommandSteps ofApply(List<String> words, int inputs, PrintWriter diagnostics) {
        return of(new ParsedCommand.Text(false, List.copyOf(words), inputs, Map.of()), diagnostics);
    }

    /** Does the same for {@code measure}. */
    public static CommandSteps ofMeasure(List<String> words, int inputs, PrintWriter diagnostics) {
        return of(new ParsedCommand.Text(true, List.copyOf(words), inputs, Map.of()), diagnostics);
    }

    private static CommandSteps of(ParsedCommand.Text text, PrintWriter diagnostics) {
        return new CommandSteps(explained(() -> new ParsedCommand(text, diagnostics)));
    }

    /** Returns a failure's message or a note as one line without control characters, which a damaged file may have brought. */
    public static String oneLine(String message) {
        return Failure.oneLine(message);
    }

    /** Returns the format that {@code --format} names. */
    public Optional<FileFormat> format() {
        return parsed().format();
    }

    /** Returns the options for writing a format. */
    public WriteOptions writing(FileFormat format) {
        return explained(() -> parsed().writing(format));
    }

    /** Returns the page that {@code --page} names, counted from 1. */
    public Optional<Integer> page() {
        return parsed().page();
    }

    /** Returns the bytes that {@code --budget} names. */
    public Optional<Long> budget() {
        return parsed().budget();
    }

    /** Returns the columns that every table of these steps has. A row may bring more. */
    public List<String> columns() {
        return explained(() -> parsed().columns());
    }

    /** Filters an image or a video into a file, as {@code apply} does, and returns its notes. */
    public List<String> apply(List<Path> inputs, Path output, Device device) {
        return explained(() -> parsed().apply(inputs, output, device));
    }

    /** Filters pages of any size, as a {@link filtersmith.io.PageFilter} does. It suits a {@link filtersmith.io.RasterPlan}. */
    public Raster apply(List<Raster> pages, Streaming streaming, Consumer<String> notes) throws IOException {
        Raster result = explained(() -> parsed().apply(pages, streaming, notes));
        return parsed().strips() ? result.with(result.metadata().stripped()) : result;
    }

    /** Gives the rows of an image or a video, as {@code measure} does, and returns its notes. A failure may follow some rows. */
    public List<String> measure(List<Path> inputs, Device device, Consumer<Map<String, Object>> rows) {
        return explained(() -> parsed().measure(inputs, device, rows));
    }

    /** Returns the rows of a page of any size, which has this index from 0. It suits a {@link filtersmith.io.RasterPlan}. */
    public List<Map<String, Object>> measure(List<Raster> pages, int index, Streaming streaming, Consumer<String> notes)
            throws IOException {
        return explained(() -> parsed().measure(pages, index, streaming, notes));
    }

    private ParsedCommand parsed() {
        if (parsed == null) {
            parsed = new ParsedCommand(text, new PrintWriter(Writer.nullWriter(), true));
        }
        return parsed;
    }

    private interface Call<T, E extends Exception> {
        T get() throws E;
    }

    private static <T, E extends Exception> T explained(Call<T, E> work) throws E {
        try {
            return work.get();
        } catch (Failure failure) {
            throw new IllegalArgumentException(failure.getMessage(), failure);
        }
    }
}
