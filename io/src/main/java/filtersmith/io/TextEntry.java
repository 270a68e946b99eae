package filtersmith.io;

/**
 * A comment of a JPEG or GIF file, or a text of a PNG file.
 *
 * @param keyword what the text is, such as {@code Title}, {@code Copyright} or {@link #COMMENT}
 * @param text its words
 */
public record TextEntry(String keyword, String text) {
    /** The keyword of a text that has no other. */
    public static final String COMMENT = "Comment";
}
