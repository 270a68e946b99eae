package filtersmith.io.internal.stills;

import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;

/**
 * A frame as its file stores it.
 *
 * @param blends whether it is laid over what is there, rather than put in its place
 * @param background what {@link Disposal#CLEAR} leaves, as 8-bit RGBA with red highest
 * @param pixels decodes gray or RGB, with or without alpha
 */
record AnimationFrame(
        int x, int y, boolean blends, Disposal disposal, int background, FileProblem.Work<Picture> pixels) {
    static final int TRANSPARENT = 0;

    /** What becomes of a frame's area before the next is drawn. */
    enum Disposal {
        KEEP,
        CLEAR,
        RESTORE
    }
}
