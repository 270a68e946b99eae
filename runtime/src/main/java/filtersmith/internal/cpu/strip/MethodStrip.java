package filtersmith.internal.cpu.strip;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.PlainRows;
import org.jspecify.annotations.Nullable;

/** Calls the author's own method for each sample, for a kernel that is too large to have a row loop. */
final class MethodStrip implements Strip {
    private final PlainRows rows;
    private final int left;
    private final int count;
    private final @Nullable AlphaRows alpha;

    MethodStrip(Call call, int left, int count) {
        this.rows = new PlainRows(call);
        this.left = left;
        this.count = count;
        this.alpha = call.writesAlpha() ? new AlphaRows(call, left, count) : null;
    }

    @Override
    public void filter(int y) {
        rows.filter(y, left, count);
        if (alpha != null) {
            alpha.write(y);
        }
    }
}
