package filtersmith.internal.cpu.strip;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.spi.RowLoop;

/** One thread's walk down some columns of the output. It owns the buffers. */
public interface Strip {
    /** Returns the fastest walk that suits a call. */
    static Strip of(Call call, int left, int count) {
        RowLoop loop = call.kernel().rowLoop().get();
        Strip packed = PackedStrip.of(call, loop, left, count);
        if (packed != null) {
            return packed;
        }
        RowLoop places = loop.placesOfMove();
        if (places != null && MoveStrip.suits(call)) {
            return new MoveStrip(call, places, left, count);
        }
        if (loop.channelsAtOnce(1) == 0) {
            return new MethodStrip(call, left, count);
        }
        if (TableStrip.suits(call)) {
            return new TableStrip(call, left, count);
        }
        if (FloatingStrip.suits(call, loop)) {
            return new FloatingStrip(call, loop, left, count);
        }
        return LaneStrip.suits(call, loop)
                ? new LaneStrip(call, loop, left, count)
                : new StoringStrip(call, loop, left, count);
    }

    /** Computes and stores a row, or measures it. Going down one row at a time is fastest. */
    void filter(int y);

    /** Returns where a strip's part of a row starts in an image's bytes. */
    static int start(View view, int left, int y) {
        return (int) (view.offset() + y * view.step()) + left * view.pixelBytes();
    }
}
