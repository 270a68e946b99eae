package filtersmith.internal.cpu.strip;

import filtersmith.internal.graph.KernelNode;
import filtersmith.spi.RowLoop;

/** The ways in which a filter that runs by itself gets from its inputs to its output. The fastest come first. */
public enum Route {
    PACKED,
    MOVE,
    METHOD,
    TABLE,
    FLOATING,
    LANES,
    CHANNELS;

    /** Returns the first that suits so many pixels. A few sums that seem fit to stay packed prove too large. */
    public static Route of(KernelNode node, RowLoop loop, long pixels) {
        return PackedStrip.maySuit(node, loop) ? PACKED : unpacked(node, loop, pixels);
    }

    static Route unpacked(KernelNode node, RowLoop loop, long pixels) {
        if (loop.placesOfMove() != null && MoveStrip.suits(node)) {
            return MOVE;
        }
        if (loop.channelsAtOnce(1) == 0) {
            return METHOD;
        }
        if (TableStrip.suits(node, pixels)) {
            return TABLE;
        }
        if (FloatingStrip.suits(node, loop)) {
            return FLOATING;
        }
        return LaneStrip.suits(node, loop) ? LANES : CHANNELS;
    }
}
