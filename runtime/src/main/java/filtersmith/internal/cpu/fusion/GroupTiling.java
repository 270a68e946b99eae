package filtersmith.internal.cpu.fusion;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.cpu.threads.Tiling;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Shape;
import java.math.BigInteger;
import java.util.List;

/** How the frame of a group's outputs is cut into tiles, and how many threads are worth waking. */
record GroupTiling(Area frame, int threads, int strips, int bands) {
    /** No wider image is cut into narrower strips, unless a step's rows are slow. */
    static final int NARROWEST_STRIP = 512;

    /** Fewer take less time than waking a thread several times over, unless the steps are costly. */
    private static final int SAMPLES_PER_THREAD = 16_384;

    private static final int BANDS_PER_THREAD = 2;

    /** A thread gets a spare band only if that is this many times as tall as its halo. */
    private static final int ROWS_PER_HALO = 32;

    /** Setting up a tile takes as long as computing a few rows. */
    private static final int ROWS_OF_SET_UP = 4;

    /** Returns the power of two that the rows in a tile of an image reach, or 0 if one thread computes them all. */
    static int leastRows(Shape image, int maxThreads) {
        int threads = threadsFor(image, maxThreads);
        return threads == 1 ? 0 : Integer.highestOneBit(Math.max(1, image.height() / threads));
    }

    private static int threadsFor(Shape image, int maxThreads) {
        long samples = (long) image.width() * image.height() * image.layout().channels();
        return (int) Math.max(1, Math.min(maxThreads, samples / SAMPLES_PER_THREAD));
    }

    static GroupTiling of(StripGroup group, Pass pass, List<Call> steps, int maxThreads) {
        Area frame = pass.stored(0).area();
        for (int output = 1; output < pass.outputs().size(); output++) {
            frame = frame.with(pass.stored(output).area());
        }
        int threads = 1;
        int widest = Integer.MAX_VALUE;
        for (Call step : steps) {
            Tiling alone = Tiling.of(step, maxThreads);
            threads = Math.max(
                    threads, Math.max(alone.threads(), threadsFor(step.output().shape(), maxThreads)));
            widest = Math.min(widest, Tiling.widestStrip(step));
        }
        // A wrapped row needs both of its ends.
        int strips = group.halos().wraps() ? 1 : (frame.width() - 1) / widest + 1;
        int bands = threads
                / BigInteger.valueOf(threads).gcd(BigInteger.valueOf(strips)).intValue();
        long halo = (long) group.halos().mostRows() + ROWS_OF_SET_UP;
        if (threads > 1 && frame.height() >= halo * ROWS_PER_HALO * BANDS_PER_THREAD * bands) {
            bands *= BANDS_PER_THREAD;
        }
        return new GroupTiling(frame, threads, strips, Math.min(bands, frame.height()));
    }

    int tiles() {
        return strips * bands;
    }

    Area tile(int index) {
        long strip = (long) index / bands;
        long band = (long) index % bands;
        return new Area(
                        frame.width() * strip / strips,
                        frame.height() * band / bands,
                        frame.width() * (strip + 1) / strips,
                        frame.height() * (band + 1) / bands)
                .moved(frame.left(), frame.top());
    }
}
