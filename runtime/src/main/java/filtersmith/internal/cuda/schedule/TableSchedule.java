package filtersmith.internal.cuda.schedule;

import filtersmith.internal.backend.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Costly point operations on samples with few values; see tables.cuh.
 *
 * @param tiles those that look the samples up
 * @param bits those of an index, without the channel
 * @param channels 1 if all channels share their results
 */
public record TableSchedule(Task task, TileSchedule tiles, int bits, int channels) implements Schedule {
    private static final int MOST_BITS = 16;

    // A large table is read all over the cache.
    private static final int SMALL_LOOKUP = 20;
    private static final int LARGE_LOOKUP = 60;

    /** The instructions that a GPU could run in the time of the further launch. */
    private static final double LAUNCH = 5e7;

    /** Returns null if a result depends on more than a few bits. */
    static @Nullable TableSchedule of(Task task) {
        List<StageKind> stages = task.stages();
        List<InputKind> inputs = stages.get(0).inputs();
        int bits = inputs.stream().mapToInt(TableSchedule::bitsOf).sum();
        int channels = task.output().channels();
        boolean gray = inputs.stream().allMatch(input -> input.format().channels() == 1);
        boolean keepsChannels = inputs.stream()
                        .allMatch(input ->
                                input.format().channels() == 1 || input.format().channels() == channels)
                && stages.stream()
                        .allMatch(stage -> !stage.traits().namesChannels()
                                && stage.output().channels() == channels);
        if (bits > MOST_BITS
                || !(gray || keepsChannels)
                || task.hasOpenLoop()
                || inputs.stream().anyMatch(input -> input.format().halfSize())
                || stages.stream()
                        .anyMatch(stage ->
                                !stage.isPointOperation() || stage.traits().positional())) {
            return null;
        }
        boolean blind = keepsChannels
                && stages.stream()
                        .allMatch(stage -> !stage.traits().wholePixels()
                                && stage.hasAlpha() == task.last().hasAlpha());
        return new TableSchedule(
                task,
                new TileSchedule(task, TileShape.forLookups(task)),
                bits,
                blind ? 1 : task.last().computedChannels());
    }

    public static int bitsOf(InputKind input) {
        return Byte.SIZE * input.format().type().bytes();
    }

    @Override
    public Cost cost() {
        int lookup = bits == Byte.SIZE ? SMALL_LOOKUP : LARGE_LOOKUP;
        return Cost.of(task, Cost.ofMemory(task) + lookup * task.output().channels());
    }

    @Override
    public boolean suits(Call call) {
        double direct = SampleCost.ofBodies(task, 0);
        double pixels = (double) call.output().width() * call.output().height();
        return (direct - cost().instructions()) * pixels > LAUNCH + direct * (1 << bits);
    }

    /** The image may lack some of the values. */
    @Override
    public boolean speculates(Call call) {
        return true;
    }

    @Override
    public Alignment alignmentOf(Call call) {
        return tiles.alignmentOf(call);
    }
}
