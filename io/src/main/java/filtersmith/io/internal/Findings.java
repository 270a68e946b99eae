package filtersmith.io.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a decoder has to say about a file. Each is kept once. */
public final class Findings {
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> unread = new LinkedHashSet<>();
    private int orientation = 1;

    /** Takes a sentence on how the file was understood. */
    public void note(String sentence) {
        notes.add(sentence);
    }

    /** Takes a noun phrase for something in the file that no page has. */
    public void skip(String part) {
        unread.add(part);
    }

    /** Takes the number of an animation's frames that follow the one that is read. */
    public void skipFrames(long count) {
        if (count > 0) {
            skip(count + (count == 1 ? " more frame" : " more frames") + " of the animation");
            note("Only the first image of the animation is read. PNG, TIFF and video hold all frames.");
        }
    }

    /** Takes the EXIF orientation by which a page was made upright. */
    public void turn(int orientation) {
        this.orientation = orientation;
    }

    /** Returns that of the page that was read last. */
    public int orientation() {
        return orientation;
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    public List<String> unread() {
        return List.copyOf(unread);
    }
}
