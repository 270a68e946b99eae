package filtersmith.io.internal.video;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which rows of a frame belong together.
 *
 * @param hasFields whether its even and odd rows show two moments
 * @param chromaByField whether a row of 4:2:0 chroma serves two rows of one field, and not two neighbours
 */
public record Scan(boolean hasFields, boolean chromaByField) {
    public static final Scan PROGRESSIVE = new Scan(false, false);
    static final Scan INTERLACED = new Scan(true, true);

    private static final Pattern FLAGS = Pattern.compile("([tTbB123])([pi]?)([pi?]?)");

    /** Returns what a Y4M frame's I tag says: its presentation, its sampling in time, and that of its chroma. */
    static Optional<Scan> ofFlags(String flags) {
        Matcher parts = FLAGS.matcher(flags);
        if (!parts.matches()) {
            return Optional.empty();
        }
        boolean hasFields = parts.group(2).isEmpty()
                ? Character.isLetter(flags.charAt(0))
                : parts.group(2).equals("i");
        return Optional.of(new Scan(
                hasFields,
                parts.group(3).equals("i") || (hasFields && !parts.group(3).equals("p"))));
    }
}
