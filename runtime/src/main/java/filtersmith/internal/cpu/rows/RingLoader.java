package filtersmith.internal.cpu.rows;

import filtersmith.spi.NumberKind;
import org.jspecify.annotations.Nullable;

/** Gives a reader one channel of a {@link RowRing}: the rows themselves if they suit it, and else padded copies. */
final class RingLoader implements RowCache.RowLoader {
    private final RowRing ring;
    private final Padding padding;
    private final int channel;
    private final SampleEncoding encoding;
    private final double constant;
    private final boolean isPadded;
    private final boolean keepsKind;
    private final Object stored;

    RingLoader(RowRing ring, Padding padding, int channel, SampleEncoding encoding) {
        NumberKind kind = RowArrays.kindOf(padding.view.type());
        this.ring = ring;
        this.padding = padding;
        this.channel = channel;
        this.encoding = encoding;
        this.constant = padding.border.sample(channel, padding.view.type());
        this.isPadded = ring.isPaddedFor(padding);
        this.keepsKind = encoding.kind() == kind;
        this.stored = RowArrays.create(kind, keepsKind ? 0 : padding.length);
    }

    @Override
    public @Nullable Object ready(int sourceRow) {
        return isPadded && keepsKind && encoding.form() == SampleEncoding.Form.PLAIN && sourceRow >= 0
                ? ring.row(sourceRow, channel)
                : null;
    }

    @Override
    public void load(int sourceRow, Object row) {
        Object samples = keepsKind ? row : stored;
        if (sourceRow < 0) {
            RowArrays.fill(samples, 0, padding.length, constant);
        } else if (isPadded && !keepsKind) {
            samples = ring.row(sourceRow, channel);
        } else {
            Object source = ring.row(sourceRow, channel);
            int from = padding.insideFrom;
            System.arraycopy(source, ring.indexOf(padding.column(from)), samples, from, padding.insideTo - from);
            ring.pad(padding, source, constant, samples);
        }
        encoding.apply(samples, row, padding.length);
    }
}
