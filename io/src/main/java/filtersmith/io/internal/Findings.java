package filtersmith.io.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a decoder has to say about a file. Each is kept once. */
public final class Findings {
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> unread = new LinkedHashSet<>();
    private boolean turned;

    /** Takes a sentence on how the file was understood. */
    public void note(String sentence) {
        notes.add(sentence);
    }

    /** Takes a noun phrase for something in the file that no page has. */
    public void skip(String part) {
        unread.add(part);
    }

    /** Takes the EXIF orientation by which a page was made upright. */
    public void turn(int orientation) {
        turned |= orientation >= 2 && orientation <= 8;
    }

    /** Returns whether any page so far lies otherwise than it is stored. */
    public boolean turned() {
        return turned;
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    public List<String> unread() {
        return List.copyOf(unread);
    }
}
