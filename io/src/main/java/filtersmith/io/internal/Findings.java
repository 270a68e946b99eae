package filtersmith.io.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a decoder has to say about a file. Each is kept once. */
public final class Findings {
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> unread = new LinkedHashSet<>();

    /** Takes a sentence on how the file was understood. */
    public void note(String sentence) {
        notes.add(sentence);
    }

    /** Takes a noun phrase for something in the file that no page has. */
    public void skip(String part) {
        unread.add(part);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    public List<String> unread() {
        return List.copyOf(unread);
    }
}
