package filtersmith.internal.cpu.measure;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.PlainRows;
import filtersmith.internal.cpu.strip.MeasuringStrip;
import filtersmith.internal.cpu.strip.Strip;
import filtersmith.internal.cpu.threads.Job;
import filtersmith.internal.cpu.threads.Tiling;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.spi.Subtotal;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Runs a measuring kernel. Each share of the tiles adds up apart, and the shares are merged in order, so the rounding of
 * a floating sum does not depend on which thread came first.
 */
public final class Measuring {
    /** With more cells than this, a share for each thread is enough to clear and merge. */
    private static final int FEW_CELLS = 4096;

    /** All shares together may take one in this many of the heap's bytes. */
    private static final int HEAP_PARTS = 8;

    private final Call call;
    private final TallyLayout layout;
    private final Tiling tiling;
    private final int shares;
    private final Job job;

    private Measuring(Call call, int threads) {
        this.call = call;
        this.layout = call.tally();
        this.tiling = Tiling.of(call, threads);
        long affordable = Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_PARTS / layout.bytes());
        int wanted = layout.cells() <= FEW_CELLS ? Math.max(tiling.threads(), tiling.bands()) : tiling.threads();
        this.shares = (int) Math.min(wanted, affordable);
        this.job = new Job(
                call, y -> new PlainRows(call).measure(y, 0, call.output().width(), new Tally(layout)));
    }

    public static Tally tallyOf(Call call, int threads) {
        if (ByteCensus.suits(
                call.node(), (long) call.output().width() * call.output().height())) {
            return ByteCensus.tallyOf(call, threads);
        }
        Measuring measuring = new Measuring(call, threads);
        return call.kernel().rowLoop().get().channelsAtOnce(1) == 0 ? measuring.byMethod() : measuring.byRowLoop();
    }

    private Tally byRowLoop() {
        Subtotal[][][] subtotals = new Subtotal[shares][][];
        run(share -> {
            Subtotal[][] own = Subtotals.of(layout);
            subtotals[share] = own;
            return left -> new MeasuringStrip(call, call.kernel().rowLoop().get(), left, widthAt(left), own);
        });
        Tally tally = new Tally(layout);
        for (Subtotal[][] share : subtotals) {
            Subtotals.addTo(tally, share);
        }
        return tally;
    }

    /** Calls the author's own method, for a kernel that is too large to have a row loop. */
    private Tally byMethod() {
        Tally[] tallies = new Tally[shares];
        run(share -> {
            tallies[share] = new Tally(layout);
            PlainRows rows = new PlainRows(call);
            return left -> y -> rows.measure(y, left, widthAt(left), tallies[share]);
        });
        Arrays.stream(tallies).skip(1).forEach(tallies[0]::merge);
        return tallies[0];
    }

    /** Takes, for each share, what makes its strips from their first columns. */
    private void run(IntFunction<IntFunction<Strip>> stripsOfShare) {
        job.run(tiling.threads(), shares, () -> share -> walk(share, stripsOfShare.apply(share)));
    }

    /** The strips' rows, one strip after another, are shared out evenly. */
    private void walk(int share, IntFunction<Strip> strips) {
        int height = call.output().height();
        long rows = (long) tiling.strips() * height;
        for (long row = rows * share / shares, end = rows * (share + 1) / shares; row < end; ) {
            int left = (int) (row / height) * tiling.stripWidth();
            int top = (int) (row % height);
            int bottom = (int) Math.min(height, top + end - row);
            job.walk(() -> strips.apply(left), top, bottom);
            row += bottom - top;
        }
    }

    private int widthAt(int left) {
        return Math.min(tiling.stripWidth(), call.output().width() - left);
    }
}
