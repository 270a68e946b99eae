package filtersmith.internal.cpu.strip;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.spi.Reduction;
import filtersmith.spi.RowLoop;

/** One thread's walk down some columns of the output. It owns the buffers. */
public interface Strip {
    /** Returns the fastest walk that suits a call. */
    static Strip of(Call call, int left, int count) {
        for (Reduction reduction : call.kernel().reductions()) {
            if (reduction.operation() == Reduction.Operation.PERCENTILE
                    && call.binding().rank(reduction) != call.binding().masks().get(reduction.input()).count() / 2) {
                throw new UnsupportedOperationException("This back end has no percentile but the median yet.");
            }
        }
        RowLoop loop = call.kernel().rowLoop().get();
        Strip packed = PackedStrip.of(call, loop, left, count);
        if (packed != null) {
            return packed;
        }
        return LaneStrip.suits(call)
                ? new LaneStrip(call, loop, left, count)
                : new ChannelStrip(call, loop, left, count);
    }

    /** Computes and stores a row. Going down one row at a time is fastest. */
    void filter(int y);

    /** Returns where a strip's part of a row starts in an image's bytes. */
    static int start(View view, int left, int y) {
        return (int) (view.offset() + y * view.step()) + left * view.pixelBytes();
    }
}
