package filtersmith.internal.cpu.fusion;

import filtersmith.internal.backend.Apart;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.Resampled;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.measure.Subtotals;
import filtersmith.internal.cpu.threads.Job;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Tally;
import filtersmith.spi.Subtotal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a call of several steps. Each tile adds up apart, and the tiles are merged in order. */
public final class Joining {
    private final Call call;
    private final StripGroup group;
    private final StepCalls calls;
    private final GroupTiling tiling;
    private final @Nullable Resampled resize;

    /** By tile and step; null if the step measured nothing there. */
    private final Subtotal[][] @Nullable [][] subtotals;

    private Joining(Call call, int threads) {
        this.call = call;
        this.group = (StripGroup) call.pass().group();
        this.calls = new StepCalls(call);
        List<Call> outlines = IntStream.range(0, group.wiring().steps())
                .mapToObj(step -> calls.of(step, unused -> Memory.NONE))
                .toList();
        this.tiling = GroupTiling.of(group, call.pass(), outlines, threads);
        this.resize = group.resizes() ? resampled(outlines.get(outlines.size() - 1)) : null;
        this.subtotals = new Subtotal[tiling.tiles()][outlines.size()][][];
    }

    private static Resampled resampled(Call resize) {
        return Resampled.of(
                resize.pass().steps().get(0),
                resize.kernel().reductions().get(0),
                resize.inputs().get(0),
                resize.output());
    }

    public static void run(Backend backend, Call call, int threads) {
        // Step by step, the first filter that faults says where.
        new Joining(call, threads).run(new Job(call, row -> Apart.run(backend, call)));
    }

    private void run(Job job) {
        job.run(tiling.threads(), tiling.tiles(), () -> index -> {
            Area tile = tiling.tile(index);
            job.walk(
                    () -> new TileWalk(group, call.pass(), calls, resize, tile, step -> newSubtotals(index, step)),
                    tile.y(),
                    (int) tile.bottom());
        });
        for (int output = 0; output < call.outputs().size(); output++) {
            if (call.pass().stored(output).node().measures()) {
                writeTally(output);
            }
        }
    }

    private Subtotal[][] newSubtotals(int tile, int step) {
        Subtotal[][] own = Subtotals.of(call.pass().steps().get(step).node().tally());
        subtotals[tile][step] = own;
        return own;
    }

    private void writeTally(int output) {
        int step = call.pass().outputs().get(output).step();
        Tally tally = new Tally(call.pass().stored(output).node().tally());
        for (int tile = 0; tile < subtotals.length; tile++) {
            Subtotal[][] own = subtotals[tile][step];
            if (own != null) {
                Subtotals.addTo(tally, own);
            }
        }
        tally.writeTo(
                ByteBuffer.wrap(HostMemory.arrayOf(call.outputs().get(output).memory())));
    }
}
