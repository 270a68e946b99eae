package filtersmith.internal.cuda.plan;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.Call;
import filtersmith.internal.View;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.Pin;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Chooses, and remembers, the schedule for each variant of one filter with its arguments. */
public final class Planner {
    private static final int LAYOUTS = Layout.values().length;
    private static final int VARIANTS = PixelType.values().length * LAYOUTS;

    /** Kernels count rows, and the samples of a row, in ints, with room for a mask and a block beyond the end. */
    private static final long MOST_SAMPLES_A_SIDE = Integer.MAX_VALUE - (1 << 24);

    private final AtomicReferenceArray<Schedule> schedules = new AtomicReferenceArray<>(VARIANTS);

    private Planner() {}

    public static Program programFor(Call call) {
        checkSize(call.output());
        for (int i = 0; i < call.inputs().size(); i++) {
            checkSize(call.inputs().get(i));
        }
        Call.Fused fused = call.fused();
        if (fused != null) {
            return ((FusedKernel) fused.fusion()).schedule().programFor(call);
        }
        Planner planner = call.binding().derived(Planner.class, unused -> new Planner());
        int variant = variantOf(call);
        Schedule schedule = planner.schedules.get(variant);
        if (schedule == null) {
            schedule = choose(Task.of(List.of(call)));
            planner.schedules.set(variant, schedule);
        }
        return schedule.programFor(call);
    }

    static Schedule choose(Task task) {
        TileShape shape = TileShape.choose(task);
        if (shape != null) {
            return new TileSchedule(task, shape);
        }
        return RunSchedule.suits(task) ? new RunSchedule(task) : new PixelSchedule(task);
    }

    private static void checkSize(View view) {
        if ((long) view.parentWidth() * view.layout().channels() > MOST_SAMPLES_A_SIDE
                || view.parentHeight() > MOST_SAMPLES_A_SIDE) {
            throw new IllegalArgumentException("A " + view.parentWidth() + "x" + view.parentHeight()
                    + " image is too long for the GPU, where a row or a column holds at most " + MOST_SAMPLES_A_SIDE
                    + " samples. Split the image.");
        }
    }

    @SuppressWarnings("EnumOrdinal") // an index into an array, because every launch looks it up
    private static int variantOf(Call call) {
        FilterDefinition definition = call.binding().definition();
        int type = 0;
        int layout = 0;
        for (int i = 0; i <= call.inputs().size(); i++) {
            boolean isOutput = i == call.inputs().size();
            Pin pin =
                    isOutput ? definition.output() : definition.inputs().get(i).pin();
            View view = isOutput ? call.output() : call.inputs().get(i);
            type = pin.type() == null ? view.type().ordinal() : type;
            layout = pin.layout() == null ? view.layout().ordinal() : layout;
        }
        return type * LAYOUTS + layout;
    }
}
