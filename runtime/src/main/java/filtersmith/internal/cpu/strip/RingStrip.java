package filtersmith.internal.cpu.strip;

import static java.util.Objects.requireNonNull;

import filtersmith.PixelType;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cpu.reduce.Reducers;
import filtersmith.internal.cpu.reduce.RowReducer;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowRing;
import filtersmith.internal.graph.Binding;
import filtersmith.spi.NumberKind;
import org.jspecify.annotations.Nullable;

/** Runs a filter's row loop down a strip, and keeps its results in a ring for the other steps of its group. */
public final class RingStrip extends ChannelStrip {
    private final RowRing ring;
    private final Rounding rounding;
    private final boolean needsNoRounding;
    private final boolean nanSignsShow;
    private final @Nullable AlphaRows alpha;
    private final @Nullable Rounding alphaRounding;
    /** By channel, if the kernel only returns a reduction whose rows can go to the ring as they are; made on first use. */
    private @Nullable RowReducer[] soleReducers;

    private final Rounding intRounding;
    private Object[] rows = new Object[0];

    /** Takes whether a reader could tell one NaN from another. */
    public RingStrip(Call call, int left, int count, RowRing ring, boolean nanSignsShow) {
        super(call, call.kernel().rowLoop().get(), left, count);
        PixelType type = call.output().type();
        this.ring = ring;
        this.rounding = new Rounding(type, call.kernel().result(), count);
        this.needsNoRounding = !type.isInteger() && call.kernel().result() == RowArrays.kindOf(type);
        this.nanSignsShow = nanSignsShow;
        this.soleReducers = new RowReducer[returnsReduction() ? call.computedChannels() : 0];
        this.intRounding = new Rounding(type, NumberKind.INT, type.isInteger() ? count : 0);
        this.alpha = call.writesAlpha() ? new AlphaRows(call, left, count) : null;
        this.alphaRounding = alpha == null ? null : new Rounding(type, alpha.kind(), count);
    }

    private boolean returnsReduction() {
        Binding binding = call.binding();
        return loop.divisorOfSoleReduction(binding.masks(), binding.values()) == 1
                && call.inputs().size() == 1
                && call.inputs().get(0).layout() == call.output().layout()
                && !call.kernel().reductions().get(0).resamples();
    }

    @Override
    public void filter(int y) {
        rows = ring.advance(y);
        if (!keepSoleReduction(y)) {
            runChannels(y);
        }
        if (alpha != null) {
            keep(requireNonNull(alphaRounding).apply(alpha.results(y)), 3, !alpha.keepsBits());
        }
        ring.pad();
    }

    /** Spares the loop's copy, and integers their way through longs. The first row shows whether its type allows that. */
    private boolean keepSoleReduction(int y) {
        for (int channel = 0; channel < soleReducers.length; channel++) {
            RowReducer reducer = soleReducers[channel];
            if (reducer == null) {
                reducer = Reducers.unconverted(call.kernel().reductions().get(0), call.binding(), inputs[0], channel);
                soleReducers[channel] = reducer;
            }
            Object reduced = reducer.reduce(y);
            if (reduced instanceof int[] && call.output().type().isInteger()) {
                keep(intRounding.apply(reduced), channel, false);
            } else if (needsNoRounding
                    && RowArrays.kindOfRow(reduced) == call.kernel().result()) {
                keep(reduced, channel, mendsNan(channel));
            } else {
                soleReducers = new RowReducer[0];
            }
        }
        return soleReducers.length > 0;
    }

    /** Later steps may carry a fourth channel bit for bit. */
    private boolean mendsNan(int channel) {
        return nanSignsShow || channel == 3;
    }

    @Override
    public Object results(int index) {
        return needsNoRounding && ring.indexOf(left) == 0 ? rows[channel() + index] : super.results(index);
    }

    @Override
    void takeResults() {
        for (int i = 0; i < channels(); i++) {
            int channel = channel() + i;
            keep(rounding.apply(results(i)), channel, mendsNan(channel));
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
