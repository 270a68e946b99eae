package filtersmith.internal.cuda.schedule;

import static filtersmith.ResamplingAxis.RUN;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;
import static filtersmith.internal.cuda.schedule.ResampleSchedule.WARPS;

import filtersmith.ResamplingAxis;
import filtersmith.internal.backend.Resampled;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.ResampleSchedule.Form;
import java.util.List;

/** The size of the patches in one call of a {@link ResampleSchedule}, and their shared memory. */
public record ResampleLayout(ResampleSchedule schedule, List<Resampled> jobs, int columns, int rows) {
    private static final int WARP = 32;

    /** It leaves room for the arguments of a batch, and for five blocks on a large multiprocessor. */
    private static final int MOST_SHARED_BYTES = 43 << 10;

    /** A row of sums in the long form, for all resamplings together. */
    private static final int LONG_ROW_BYTES = 4608;

    private static final int MOST_COLUMNS = 256;
    private static final int MOST_ROWS = 64;

    /** With fewer blocks than this, a large GPU takes as long as one block does. */
    private static final int RESIDENT_BLOCKS = 1200;

    /** Returns whether the narrowest patch has room for its taps. */
    static boolean fits(ResampleSchedule schedule, List<Resampled> jobs) {
        for (Resampled job : jobs) {
            if (job.across().mostTaps() > RUN || job.down().mostTaps() > RUN) {
                return false;
            }
        }
        return new ResampleLayout(schedule, jobs, 8, WARPS).sharedBytes() <= MOST_SHARED_BYTES;
    }

    /** Returns the layout that is expected to be fastest. */
    public static ResampleLayout choose(ResampleSchedule schedule, List<Resampled> jobs, View output) {
        boolean isLong = schedule.form() == Form.LONG_PASSES;
        ResampleLayout best = new ResampleLayout(schedule, jobs, isLong ? 1 : 8, WARPS);
        double least = best.time(output);
        for (int rows = WARPS; rows <= (isLong ? WARPS : MOST_ROWS); rows *= 2) {
            for (int columns = isLong ? 1 : 8; columns <= (isLong ? WARP : MOST_COLUMNS); columns = wider(columns)) {
                ResampleLayout other = new ResampleLayout(schedule, jobs, columns, rows);
                if (other.sharedBytes() > MOST_SHARED_BYTES) {
                    break;
                }
                double time = other.time(output);
                if (time < least) {
                    best = other;
                    least = time;
                }
            }
        }
        return best;
    }

    private static int wider(int columns) {
        return columns + (columns < 8 ? columns : columns < 2 * WARP ? 8 : WARP);
    }

    /** Counts roughly the instructions of a warp, times the blocks. */
    private double time(View output) {
        int steps = ceilDiv(columns, WARP * schedule.pixels()) * schedule.pixels();
        double once = 50;
        double eachRow = 30 + 30.0 * steps;
        for (int i = 0; i < jobs.size(); i++) {
            int across = jobs.get(i).across().mostTaps();
            double down = jobs.get(i).down().mostTaps();
            int channels = kind(i).input().format().channels();
            int item = schedule.itemSamples(kind(i));
            once += Math.ceil((columns + rows) / (double) WARP) / WARPS * (100 + 30.0 * across);
            eachRow += switch (schedule.form()) {
                case GATHER -> steps * 3 * channels * down * across;
                case TWO_PASSES -> steps * (2.0 * channels + 2) * across;
                case LONG_PASSES -> 40.0 * across;
            };
            if (schedule.form() != Form.GATHER) {
                eachRow += Math.ceil(samplesUnderRow(i) / (double) (WARP * item)) * (30 + down * (2 * item + 3));
            }
        }
        return (once + eachRow * rows / WARPS) * Math.max(RESIDENT_BLOCKS, (double) across(output) * down(output));
    }

    public int across(View output) {
        return ceilDiv(output.width(), columns);
    }

    public int down(View output) {
        return ceilDiv(output.height(), rows);
    }

    private ResampleKind kind(int job) {
        return schedule.task().main().resamples().get(job);
    }

    /** Each end may grow to an even pixel, and then to a whole item. */
    private long samplesUnderRow(int job) {
        ResamplingAxis axis = jobs.get(job).across();
        long pixels = (long) Math.min(axis.sourceSize(), Math.ceil((columns - 1) * axis.step()) + 1 + axis.mostTaps()) + 2;
        int item = schedule.itemSamples(kind(job));
        return ((pixels * kind(job).input().format().channels() + item - 1) / item + 1) * item;
    }

    /** Returns how many sums of columns a warp has room for. */
    public long rowSamples(int job) {
        return switch (schedule.form()) {
            case GATHER -> 0;
            case TWO_PASSES -> samplesUnderRow(job);
            case LONG_PASSES -> (LONG_ROW_BYTES / jobs.size() / kind(job).real().bytes() - RUN) & -16;
        };
    }

    /** Returns where a resampling's part of the shared memory starts. */
    public long sharedAt(int job) {
        long bytes = 0;
        for (int i = 0; i < job; i++) {
            long reals = WARPS * rowSamples(i);
            if (schedule.form() == Form.LONG_PASSES) {
                reals += WARPS * RUN;
            } else {
                int lead = schedule.form() == Form.TWO_PASSES ? 1 : 0;
                reals += (long) ((jobs.get(i).across().mostTaps() + lead + 1) & -2) * columns;
                reals += (long) ((jobs.get(i).down().mostTaps() + 1) & -2) * rows;
                bytes += 2L * Integer.BYTES * (columns + rows);
            }
            bytes += reals * kind(i).real().bytes();
        }
        return bytes;
    }

    public long sharedBytes() {
        return sharedAt(jobs.size());
    }
}
