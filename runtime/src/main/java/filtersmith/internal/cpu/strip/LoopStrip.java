package filtersmith.internal.cpu.strip;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.spi.Row;
import filtersmith.spi.RowLoop;
import filtersmith.spi.RowMath;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A strip that runs the kernel's generated loop. It is the {@link Row} that the loop sees. */
abstract class LoopStrip implements Row, Strip {
    final Call call;
    final RowLoop loop;
    final int left;
    private final int count;
    private final Object[] results;
    private @Nullable RowMath math;
    int row;

    /** Takes the number of results for each channel, and of channels, in one run of the loop. */
    LoopStrip(Call call, RowLoop loop, int left, int count, int channels) {
        this.call = call;
        this.loop = loop;
        this.left = left;
        this.count = count;
        this.results = new Object[channels];
        Arrays.setAll(results, unused -> RowArrays.create(call.kernel().result(), count));
    }

    @Override
    public final int count() {
        return count;
    }

    @Override
    public final int x() {
        return call.x() + left;
    }

    @Override
    public final int y() {
        return call.y() + row;
    }

    @Override
    public final Object value(int index) {
        return call.binding().values().get(index);
    }

    @Override
    public final Mask mask(int input) {
        return call.binding().masks().get(input);
    }

    @Override
    public final int channels() {
        return results.length;
    }

    @Override
    public Object results(int index) {
        return results[index];
    }

    @Override
    public final RowMath math() {
        math = math == null ? new RowMath(count) : math;
        return math;
    }
}
