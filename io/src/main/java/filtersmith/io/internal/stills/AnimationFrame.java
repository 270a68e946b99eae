package filtersmith.io.internal.stills;

import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;

/**
 * A frame as its file stores it.
 *
 * @param blends whether it is laid over what is there, rather than put in its place
 * @param background what {@link Disposal#CLEAR} leaves, as 8-bit RGBA with red highest
 * @param delay how many seconds it is shown, or 0 if it is no part of the animation
 * @param pixels decodes gray or RGB, with or without alpha
 */
record AnimationFrame(
        int x,
        int y,
        boolean blends,
        Disposal disposal,
        int background,
        double delay,
        FileProblem.Work<Picture> pixels) {
    static final int TRANSPARENT = 0;

    /** Returns a stored delay as browsers take it: up to 10 ms means that none was chosen. */
    static double shown(double seconds) {
        return seconds > 0.01 ? seconds : 0.1;
    }

    /** What becomes of a frame's area before the next is drawn. */
    enum Disposal {
        KEEP,
        CLEAR,
        RESTORE
    }
}
