package filtersmith.internal.cpu.strip;

import static java.util.Objects.requireNonNull;

import filtersmith.PixelType;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowRing;
import org.jspecify.annotations.Nullable;

/** Runs a filter's row loop down a strip, and keeps its results in a ring for the other steps of its group. */
public final class RingStrip extends ChannelStrip {
    private final RowRing ring;
    private final Rounding rounding;
    private final boolean needsNoRounding;
    private final boolean nanSignsShow;
    private final @Nullable AlphaRows alpha;
    private final @Nullable Rounding alphaRounding;
    private Object[] rows = new Object[0];

    /** Takes whether a reader could tell one NaN from another. */
    public RingStrip(Call call, int left, int count, RowRing ring, boolean nanSignsShow) {
        super(call, call.kernel().rowLoop().get(), left, count);
        PixelType type = call.output().type();
        this.ring = ring;
        this.rounding = new Rounding(type, call.kernel().result(), count);
        this.needsNoRounding = !type.isInteger() && call.kernel().result() == RowArrays.kindOf(type);
        this.nanSignsShow = nanSignsShow;
        this.alpha = call.writesAlpha() ? new AlphaRows(call, left, count) : null;
        this.alphaRounding = alpha == null ? null : new Rounding(type, alpha.kind(), count);
    }

    @Override
    public void filter(int y) {
        rows = ring.advance(y);
        runChannels(y);
        if (alpha != null) {
            keep(requireNonNull(alphaRounding).apply(alpha.results(y)), 3, !alpha.keepsBits());
        }
        ring.pad();
    }

    @Override
    public Object results(int index) {
        return needsNoRounding && ring.indexOf(left) == 0 ? rows[channel() + index] : super.results(index);
    }

    @Override
    void takeResults() {
        for (int i = 0; i < channels(); i++) {
            int channel = channel() + i;
            // Later steps may carry a fourth channel bit for bit.
            keep(rounding.apply(results(i)), channel, nanSignsShow || channel == 3);
        }
    }

    @SuppressWarnings("ReferenceEquality") // the loop may have filled the ring's own row
    private void keep(Object samples, int channel, boolean mendsNan) {
        if (samples != rows[channel]) {
            System.arraycopy(samples, 0, rows[channel], ring.indexOf(left), count());
        }
        if (mendsNan) {
            Rounding.canonicaliseNan(rows[channel], ring.indexOf(left), count());
        }
    }
}
