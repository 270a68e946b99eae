package filtersmith.internal.cpu.fusion;

import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.cpu.strip.Strip;
import filtersmith.internal.graph.Area;

/** A strip that walks down some rows of an image, a fixed number of rows ahead of its group. */
final class Stage {
    private final Strip strip;
    private final int height;
    private final int lead;
    private final long bottom;
    private long next;

    /** Takes rows that may go on beyond the image's edges. */
    Stage(Strip strip, Area rows, int height, int lead) {
        this.strip = strip;
        this.height = height;
        this.lead = lead;
        this.next = rows.top();
        this.bottom = rows.bottom();
    }

    /** Returns the group's row at which this one has its next to compute. */
    long due() {
        return next - lead;
    }

    void keepUpWith(long row, Cancellation cancellation) {
        if (next < bottom && due() <= row) {
            cancellation.check();
            strip.filter(Math.floorMod(next++, height));
        }
    }
}
