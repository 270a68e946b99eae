package filtersmith.internal.cpu;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.PlainRows;
import filtersmith.internal.cpu.strip.Strip;
import filtersmith.internal.cpu.threads.Job;
import filtersmith.internal.cpu.threads.Tiling;
import org.jspecify.annotations.Nullable;

/** One thread's part in filtering. It keeps its strip for as long as its tiles lie in the same columns. */
final class Filtering {
    private final Call call;
    private final Tiling tiling;
    private final Job job;
    private @Nullable Strip strip;
    private int stripLeft;

    private Filtering(Call call, Tiling tiling, Job job) {
        this.call = call;
        this.tiling = tiling;
        this.job = job;
    }

    static void run(Call call, int threads) {
        Tiling tiling = Tiling.of(call, threads);
        Job job = new Job(call, y -> new PlainRows(call).filter(y));
        job.run(tiling.threads(), tiling.tiles(), () -> new Filtering(call, tiling, job)::filter);
    }

    private void filter(int tile) {
        int left = tile / tiling.bands() * tiling.stripWidth();
        int top = tile % tiling.bands() * tiling.bandHeight();
        job.walk(
                () -> stripAt(left),
                top,
                top + Math.min(tiling.bandHeight(), call.output().height() - top));
    }

    private Strip stripAt(int left) {
        if (strip == null || stripLeft != left) {
            strip = Strip.of(
                    call, left, Math.min(tiling.stripWidth(), call.output().width() - left));
            stripLeft = left;
        }
        return strip;
    }
}
