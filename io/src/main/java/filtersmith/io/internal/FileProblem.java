package filtersmith.io.internal;

import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException;
import filtersmith.io.ImageFileException.Reason;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import javax.imageio.IIOException;

/** A refusal on its way through streams and lambdas. The public classes throw it as an {@link ImageFileException}. */
public final class FileProblem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    /** Work on a file. */
    public interface Work<T> {
        T get() throws IOException;
    }

    /** The same, with no result. */
    public interface Action {
        void run() throws IOException;
    }

    public FileProblem(String message) {
        this(Reason.UNUSABLE, message);
    }

    public FileProblem(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** Does the work of a public method. */
    public static <T> T checked(Work<T> work) throws IOException {
        try {
            return work.get();
        } catch (FileProblem problem) {
            throw new ImageFileException(problem.reason, explain(problem), problem);
        } catch (UncheckedIOException wrapper) {
            return checked(() -> {
                throw wrapper.getCause();
            });
        } catch (EOFException end) {
            throw new ImageFileException(Reason.UNUSABLE, explain(end), end);
        } catch (OutOfMemoryError full) {
            throw new ImageFileException(Reason.MEMORY, explain(full), full);
        } catch (IIOException wrapper) {
            // An encoder says only "I/O error", even of a full disk.
            throw wrapper.getCause() instanceof IOException cause ? cause : wrapper;
        }
    }

    public static void run(Action action) throws IOException {
        checked(() -> {
            action.run();
            return true;
        });
    }

    /** Decoders answer damage with exceptions of every kind, often wrapped in one that says little. */
    public static <T> T decoding(FileFormat format, Work<T> work) {
        try {
            return work.get();
        } catch (FileProblem problem) {
            throw problem;
        } catch (IOException | RuntimeException | AssertionError | StackOverflowError problem) {
            Throwable root = problem;
            while (root.getCause() != null) {
                root = root.getCause();
            }
            if (root instanceof EOFException || root instanceof OutOfMemoryError) {
                throw new FileProblem(root instanceof EOFException ? Reason.UNUSABLE : Reason.MEMORY, explain(root));
            }
            throw new FileProblem(
                    "The " + format + " file is damaged, or of a kind that cannot be read (" + explain(root) + ").");
        }
    }

    private static String explain(Throwable problem) {
        if (problem instanceof OutOfMemoryError) {
            return "Java ran out of memory, at " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB.";
        }
        return problem instanceof EOFException
                ? "The file is truncated."
                : Objects.requireNonNullElse(
                        problem.getMessage(), problem.getClass().getSimpleName());
    }
}
