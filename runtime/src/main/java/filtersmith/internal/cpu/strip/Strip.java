package filtersmith.internal.cpu.strip;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import filtersmith.internal.backend.Call;
import filtersmith.spi.RowLoop;

/** One thread's walk down some columns of the output. It owns the buffers. */
public interface Strip {
    /** Returns the fastest walk that suits a call. */
    static Strip of(Call call, int left, int count) {
        RowLoop loop = call.kernel().rowLoop().get();
        long pixels = (long) call.output().width() * call.output().height();
        return of(Route.of(call.node(), loop, pixels), call, loop, left, count);
    }

    private static Strip of(Route route, Call call, RowLoop loop, int left, int count) {
        long pixels = (long) call.output().width() * call.output().height();
        return switch (route) {
            case PACKED ->
                requireNonNullElseGet(
                        PackedStrip.of(call, loop, left, count),
                        () -> of(Route.unpacked(call.node(), loop, pixels), call, loop, left, count));
            case MOVE -> new MoveStrip(call, requireNonNull(loop.placesOfMove()), left, count);
            case METHOD -> new MethodStrip(call, left, count);
            case TABLE -> new TableStrip(call, left, count);
            case FLOATING -> new FloatingStrip(call, loop, left, count);
            case LANES -> new LaneStrip(call, loop, left, count);
            case CHANNELS -> new StoringStrip(call, loop, left, count);
        };
    }

    /** Computes and stores a row, or measures it. Going down one row at a time is fastest. */
    void filter(int y);
}
