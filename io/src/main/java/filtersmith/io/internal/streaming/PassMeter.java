package filtersmith.io.internal.streaming;

import filtersmith.Region;
import filtersmith.io.Streaming;

/** Counts the pixels of one pass, for a listener. */
final class PassMeter {
    private final Streaming.Progress listener;
    private final double pixels;
    private final boolean writes;
    private double done;

    PassMeter(Streaming.Progress listener, Region area, boolean writes) {
        this.listener = listener;
        this.pixels = (double) area.width() * area.height();
        this.writes = writes;
    }

    void add(Region part) {
        done += (double) part.width() * part.height();
        listener.reached(done / pixels, writes);
    }
}
