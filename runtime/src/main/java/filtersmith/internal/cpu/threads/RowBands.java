package filtersmith.internal.cpu.threads;

import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.View;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/** An image's rows, cut into bands for some threads. */
public record RowBands(int threads, int height, int bandHeight) {
    /** Fewer take less time than waking a thread several times over. */
    private static final int PIXELS_PER_THREAD = 100_000;

    private static final int BANDS_PER_THREAD = 4;

    public static RowBands of(View image, int maxThreads) {
        long pixels = (long) image.width() * image.height();
        int threads = (int) Math.max(1, Math.min(maxThreads, pixels / PIXELS_PER_THREAD));
        int bands = threads == 1 ? 1 : BANDS_PER_THREAD * threads;
        return new RowBands(threads, image.height(), (image.height() - 1) / bands + 1);
    }

    public int count() {
        return (height - 1) / bandHeight + 1;
    }

    /** Returns the row after the band that starts at a row. */
    public int bottom(int top) {
        return top + Math.min(bandHeight, height - top);
    }

    /** Gives the rows of each band, from its top down, to a walker that is made for that top. */
    public void walk(IntFunction<IntConsumer> walkers) {
        Cancellation cancellation = Cancellation.current();
        Crew.run(threads, count(), () -> band -> {
            int top = band * bandHeight;
            IntConsumer walker = walkers.apply(top);
            for (int y = top, bottom = bottom(top); y < bottom; y++) {
                cancellation.check();
                walker.accept(y);
            }
        });
    }
}
