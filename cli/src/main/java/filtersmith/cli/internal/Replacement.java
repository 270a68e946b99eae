package filtersmith.cli.internal;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Guards an input that is also the output. Elsewhere a loss gets a note, but here it would be for good.
 *
 * @param destroysInput whether the two are one file, under whatever names, or one is a Zarr store that holds the other
 */
record Replacement(boolean destroysInput) {
    private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

    static Replacement of(Path input, Path output) throws IOException {
        if (!input.equals(FileJob.PIPE)
                && !output.equals(FileJob.PIPE)
                && Files.isDirectory(input)
                && Files.isDirectory(output)) {
            return new Replacement(input.toRealPath().startsWith(output.toRealPath())
                    || output.toRealPath().startsWith(input.toRealPath()));
        }
        Path source = input.equals(FileJob.PIPE) ? STANDARD_INPUT : input;
        return new Replacement(!output.equals(FileJob.PIPE)
                && Files.isRegularFile(source)
                && Files.isRegularFile(output)
                && Files.isSameFile(source, output));
    }

    /** A video's length is known only at its end, so any choice of a frame counts as a loss. */
    void checkVideo(FileFormat from, FileFormat to, boolean takesOneFrame) {
        if (from.isVideo() && takesOneFrame) {
            check(List.of("Its other frames would be lost."));
        }
        if (from != to && (from.isVideo() || to.isVideo())) {
            check(List.of("It is " + from + ", and " + to + " would take its place."));
        }
    }

    void checkPages(int written, int all) {
        if (written < all) {
            check(List.of("Only " + written + " of its " + all + " pages would be left."));
        }
    }

    /** Takes a sentence for each thing that the output would lack. */
    void check(List<String> losses) {
        if (destroysInput && !losses.isEmpty()) {
            throw new Failure("The output is the input, and would hold less than it. " + String.join(" ", losses)
                    + " Nothing was changed. Write to another name.");
        }
    }
}
