package filtersmith.spi;

import java.io.Serializable;

/**
 * Stands among a filter's values for an {@code int} that is known only once the filter meets its images.
 *
 * @param image an input's index, or {@link #OUTPUT}; only the output has a size here
 */
public record Fact(Kind kind, int image) implements Serializable {
    /** Stands for the output's index. */
    public static final int OUTPUT = -1;

    /** What the kernel asks. */
    public enum Kind {
        WHITE,
        WIDTH,
        HEIGHT
    }
}
