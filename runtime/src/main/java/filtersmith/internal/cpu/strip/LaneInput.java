package filtersmith.internal.cpu.strip;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cpu.packed.LaneLoader;
import filtersmith.internal.cpu.packed.Lanes;
import filtersmith.internal.cpu.rows.Padding;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowCache;
import filtersmith.internal.cpu.rows.RowShape;
import filtersmith.spi.NumberKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One input of a {@link LaneStrip}: for each cell of the mask, the samples under it, in the order of the output's. */
final class LaneInput {
    private final Mask mask;
    private final NumberKind kind;
    private final int channels;
    private final int samples;
    private final Lanes lanes;
    private final int paddedWords;
    private final RowCache cache;

    /** A ring of rows for each column of the mask, so that the lines above reuse a copy. Made on first use. */
    private final @Nullable Object[] taps;

    private final int[] tapsAreFor;

    LaneInput(Call call, int input, NumberKind kind, int left, int count, Lanes lanes) {
        Padding padding = new Padding(call, input, left, count);
        this.mask = padding.mask;
        this.kind = kind;
        this.channels = padding.view.layout().channels();
        this.samples = count * channels;
        this.lanes = lanes;
        Lanes padded = Lanes.of(padding.view.type(), padding.length * padding.view.pixelBytes());
        this.paddedWords = padded.words();
        RowShape shape = RowShape.of(kind, padded.length());
        this.cache =
                new RowCache(padding, shape, RowCache.capacity(padding, shape, true), new LaneLoader(padding, padded));
        this.taps = new Object[mask.width() * mask.height()];
        this.tapsAreFor = new int[taps.length];
        Arrays.fill(tapsAreFor, -1);
    }

    Object tap(int row, int dx, int dy) {
        int column = dx + mask.anchorX();
        int line = dy + mask.anchorY();
        if (column < 0 || column >= mask.width() || line < 0 || line >= mask.height()) {
            return RowArrays.create(kind, 0);
        }
        int position = row + line;
        int slot = Math.floorMod(position, mask.height()) * mask.width() + column;
        Object tap = taps[slot];
        if (tap == null) {
            tap = RowArrays.create(kind, lanes.length());
            taps[slot] = tap;
        }
        if (tapsAreFor[slot] != position) {
            shift(cache.row(row, line), column * channels, tap);
            tapsAreFor[slot] = position;
        }
        return tap;
    }

    /** An offset moves each phase to another, and some of them on by a word. */
    private void shift(Object padded, int offset, Object tap) {
        int phases = lanes.phases();
        int words = lanes.words();
        for (int phase = 0; phase < phases; phase++) {
            int first = phase + offset;
            int length = (words - 1) * phases + phase < samples ? words : words - 1;
            System.arraycopy(padded, first % phases * paddedWords + first / phases, tap, phase * words, length);
            if (length < words) {
                // A lane beyond the row's end repeats the first sample's window, as made-up samples might fault.
                System.arraycopy(tap, 0, tap, phase * words + length, 1);
            }
        }
    }
}
