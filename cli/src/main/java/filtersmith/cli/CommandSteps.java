package filtersmith.cli;

import filtersmith.Device;
import filtersmith.cli.internal.ParsedCommand;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.Raster;
import filtersmith.io.RasterPlan;
import filtersmith.io.Streaming;
import filtersmith.io.WriteOptions;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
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

    /** Gives the rows of an image or a video, as {@code measure} does, and returns its notes. A failure may follow some rows. */
    public List<String> measure(List<Path> inputs, Device device, Consumer<Map<String, Object>> rows) {
        return explained(() -> parsed().measure(inputs, device, rows));
    }

    /** Plans the steps for pages of any size, as {@link filtersmith.io.PageFilter#plan} does. */
    public RasterPlan plan(List<Raster> pages, Streaming streaming, List<byte[]> answers, Consumer<String> notes) {
        return explained(() -> parsed().plan(pages, streaming, answers, notes));
    }

    /** Returns what a file gets of a result's metadata, which {@code --strip} lessens. */
    public Metadata kept(Metadata metadata) {
        return parsed().strips() ? metadata.stripped() : metadata;
    }

    private ParsedCommand parsed() {
        if (parsed == null) {
            parsed = new ParsedCommand(text, new PrintWriter(Writer.nullWriter(), true));
        }
        return parsed;
    }

    private static <T> T explained(Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure failure) {
            throw new IllegalArgumentException(failure.getMessage(), failure);
        }
    }
}
