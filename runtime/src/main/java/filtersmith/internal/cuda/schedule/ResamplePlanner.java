package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;
import static filtersmith.internal.cuda.schedule.ResampleLayout.NARROWEST;
import static filtersmith.internal.cuda.schedule.ResampleSchedule.WARPS;

import filtersmith.ResamplingAxis;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Resampled;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.ResampleSchedule.Form;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the size of a {@link ResampleSchedule}'s patches for each call, and remembers that for the next. */
public final class ResamplePlanner {
    private static final int WARP = 32;

    /** A block has a thread for the weights of each column. */
    private static final int MOST_COLUMNS = WARP * WARPS;

    private static final int MOST_ROWS = 32;

    /** How many items a lane may take of one row. */
    private static final int MOST_ROUNDS = 5;

    /** Those of a large GPU. On a smaller one, the patches are only a little smaller than they need be. */
    private static final int MULTIPROCESSORS = 132;

    private record Choice(List<Object> circumstances, int columns, int rows) {}

    private final ResampleSchedule schedule;
    private final int pixels;
    private final int residentBlocks;
    private volatile @Nullable Choice latest;

    public ResamplePlanner(ResampleSchedule schedule) {
        this.schedule = schedule;
        pixels = schedule.pixels();
        residentBlocks = MULTIPROCESSORS * schedule.fewestBlocks();
    }

    /** Takes the number of calls in the launch, which fill the GPU together. */
    public ResampleLayout layoutOf(Call call, int layers) {
        List<Resampled> jobs = schedule.jobsOf(call);
        List<Object> circumstances = new ArrayList<>();
        circumstances.add(call.output().shape());
        circumstances.add(layers);
        for (Resampled job : jobs) {
            circumstances.add(job.across());
            circumstances.add(job.down());
        }
        Choice choice = latest;
        if (choice == null || !choice.circumstances.equals(circumstances)) {
            ResampleLayout best = fastest(jobs, call.output(), layers);
            choice = new Choice(circumstances, best.columns(), best.rows());
            latest = choice;
        }
        return new ResampleLayout(schedule, jobs, choice.columns, choice.rows);
    }

    private ResampleLayout fastest(List<Resampled> jobs, View output, int layers) {
        boolean isLong = schedule.form() == Form.LONG_PASSES;
        ResampleLayout best = new ResampleLayout(schedule, jobs, NARROWEST, WARPS);
        double least = Double.POSITIVE_INFINITY;
        BitSet tried = new BitSet();
        for (int columns : widths(jobs.get(0).across())) {
            if (tried.get(columns)) {
                continue;
            }
            tried.set(columns);
            ResampleLayout low = new ResampleLayout(schedule, jobs, columns, WARPS);
            double eachRow = instructionsOfRow(low);
            double once = 100
                    + (1 + (double) ceilDiv(columns, WARP))
                            / WARPS
                            * (60 + 25.0 * jobs.get(0).across().mostTaps());
            for (int rows = WARPS; rows <= (isLong ? WARPS : MOST_ROWS); rows *= 2) {
                ResampleLayout layout = new ResampleLayout(schedule, jobs, columns, rows);
                double blocks = (double) layout.across(output) * layout.down(output) * layers;
                // Taller patches share more weights, which pays only while the blocks are many enough to even out.
                if (rows > WARPS && blocks < 2 * residentBlocks) {
                    break;
                }
                // Blocks that all start together take as long as if they filled the GPU. The last of more leave it
                // idle.
                double time = ((isLong ? 0 : once) + eachRow * rows / WARPS)
                        * (blocks <= residentBlocks ? residentBlocks : blocks + residentBlocks / 2.0);
                if (time < least && layout.fits()) {
                    best = layout;
                    least = time;
                }
            }
        }
        return best;
    }

    /** Returns the widths that leave few lanes idle, in the pass down the columns or in that across them. */
    private int[] widths(ResamplingAxis axis) {
        if (schedule.form() == Form.LONG_PASSES) {
            return new int[] {1, 2, 4, 8, 16, WARP};
        } else if (schedule.form() == Form.GATHER) {
            return new int[] {WARP * pixels, WARP * Math.max(2, pixels)};
        }
        ResampleKind kind = schedule.task().main().resamples().get(0);
        int[] widths = new int[2 * MOST_ROUNDS];
        for (int rounds = 1; rounds <= MOST_ROUNDS; rounds++) {
            int sources = (rounds * WARP - 1)
                    * schedule.itemSamples(kind)
                    / kind.input().format().channels();
            int columns = (int) Math.max(
                    NARROWEST, Math.min(MOST_COLUMNS, 1 + (sources - axis.mostTaps() - 3.0) / axis.step()));
            widths[2 * rounds - 2] = columns & -NARROWEST;
            widths[2 * rounds - 1] = columns & -(columns < WARP ? NARROWEST : WARP);
        }
        return widths;
    }

    private double instructionsOfRow(ResampleLayout layout) {
        int steps = ceilDiv(layout.columns(), (long) WARP * pixels) * pixels;
        double instructions = 50 + 45.0 * steps;
        for (int i = 0; i < layout.jobs().size(); i++) {
            ResampleKind kind = schedule.task().main().resamples().get(i);
            double across = layout.jobs().get(i).across().mostTaps();
            double down = layout.jobs().get(i).down().mostTaps();
            int channels = kind.input().format().channels();
            int item = schedule.itemSamples(kind);
            double columns =
                    Math.ceil((double) layout.samplesUnderRow(i) / (WARP * item)) * (45 + down * (2.0 * item + 3));
            instructions += switch (schedule.form()) {
                case GATHER -> steps * 2.5 * channels * down * across;
                case TWO_PASSES -> columns + steps * (2.0 * channels + 2) * across;
                case LONG_PASSES -> columns + (2.0 * channels + 3 + 2.0 * layout.columns()) * across;
            };
        }
        return instructions;
    }
}
