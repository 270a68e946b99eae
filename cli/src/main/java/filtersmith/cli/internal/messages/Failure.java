package filtersmith.cli.internal.messages;

import filtersmith.io.ImageFileException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Ends a command, or one file of a folder, with a line for the user and an exit status. */
public final class Failure extends RuntimeException {
    public static final int FAILED = 1;
    public static final int WRONG_USAGE = 2;
    static final String MORE_MEMORY = "Give Java more, as with JAVA_OPTS=-Xmx8g.";

    private static final long serialVersionUID = 1;

    private final int status;
    private final boolean hasSubject;

    /** Work whose failure concerns one file or step. */
    public interface Work<T> {
        T get() throws Exception;
    }

    /** The same, with no result. */
    public interface Action {
        void run() throws Exception;
    }

    public Failure(String message) {
        this(message, FAILED, false, null);
    }

    private Failure(String message, int status, boolean hasSubject, @Nullable Throwable cause) {
        super(message, cause);
        this.status = status;
        this.hasSubject = hasSubject;
    }

    public static Failure usage(String message) {
        return new Failure(message, WRONG_USAGE, false, null);
    }

    public static Failure of(Throwable problem) {
        return problem instanceof Failure failure ? failure : new Failure(explain(problem), FAILED, false, problem);
    }

    /** Does the work, and names the subject in any failure that has none yet. */
    public static <T> T about(Object subject, Work<T> work) {
        try {
            return work.get();
        } catch (Exception | OutOfMemoryError problem) {
            Failure failure = of(problem);
            Object about = problem instanceof ImageFileException refusal
                            && refusal.input().isPresent()
                    ? refusal.input().get()
                    : subject;
            throw failure.hasSubject
                    ? failure
                    : new Failure(about + ": " + failure.getMessage(), failure.status, true, problem);
        }
    }

    public static void during(Object subject, Action action) {
        about(subject, () -> {
            action.run();
            return true;
        });
    }

    /** Returns the cause in words, without the path that file exceptions give as their message. */
    public static String explain(Throwable problem) {
        if (problem instanceof OutOfMemoryError) {
            return "Java ran out of memory, at " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB. " + MORE_MEMORY;
        }
        if (problem instanceof NoSuchFileException) {
            return "There is no such file or folder.";
        }
        if (problem instanceof AccessDeniedException) {
            return "Permission is denied.";
        }
        if (problem instanceof ImageFileException refusal) {
            return refusal.getMessage() + advice(refusal.reason());
        }
        String message = problem instanceof FileSystemException files ? files.getReason() : problem.getMessage();
        return message == null ? problem.getClass().getSimpleName() : message;
    }

    /** Returns the way out that only the command has. */
    private static String advice(ImageFileException.Reason reason) {
        return switch (reason) {
            case MEMORY -> " " + MORE_MEMORY;
            case TRANSPARENCY -> " Or give --alpha drop.";
            case COLOUR -> " Or add the step gray.";
            case PAGES -> " Or choose one page with --page.";
            case RAW_LENGTH -> " Check --size.";
            case UNKNOWN_FORMAT ->
                " For raw video, give --size and --pixel-format. Pipe other video in from ffmpeg -f yuv4mpegpipe.";
            default -> "";
        };
    }

    public int status() {
        return status;
    }

    public String line() {
        return "filtersmith: " + oneLine(explain(this));
    }

    /** Control characters from a damaged file must not reach a terminal. */
    public static String oneLine(String message) {
        return message.strip().replaceAll("\\s*\\R\\s*", " ").replaceAll("\\p{Cc}", "?");
    }
}
