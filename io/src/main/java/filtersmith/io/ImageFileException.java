package filtersmith.io;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says why a file cannot be read or written. A fault of the file system arrives as its own {@link IOException}. */
public final class ImageFileException extends IOException {
    private static final long serialVersionUID = 1;

    /** The kinds of refusal, for a program that offers its own way out. */
    public enum Reason {
        /** The file is damaged, or of a kind or size that its format's codec does not take. */
        UNUSABLE,
        /** Neither the content nor the name says which format this is. */
        UNKNOWN_FORMAT,
        /** The pixels do not fit Java's heap. */
        MEMORY,
        /** The format cannot hold samples of this type. */
        PIXEL_TYPE,
        /** The format cannot hold transparency. */
        TRANSPARENCY,
        /** The format cannot hold colour. */
        COLOUR,
        /** The format holds only black and white. */
        GRAY_LEVELS,
        /** The format cannot hold this many bands. */
        BANDS,
        /** There are several pages where one is wanted, or pages that do not go together. */
        PAGES,
        /** Raw video is not as long as its description implies. */
        RAW_LENGTH
    }

    private final Reason reason;
    private final @Nullable String input;

    /** Creates a refusal whose message is a sentence for the user. */
    public ImageFileException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
        this.input = null;
    }

    /** Creates the same refusal, of a named input. */
    public ImageFileException(ImageFileException refusal, String input) {
        super(refusal.getMessage(), refusal);
        this.reason = refusal.reason;
        this.input = input;
    }

    /** Returns the file whose {@link Raster} could not be read, since that may show in a call that writes or filters. */
    public Optional<String> input() {
        return Optional.ofNullable(input);
    }

    /** Returns the kind of refusal. */
    public Reason reason() {
        return reason;
    }
}
