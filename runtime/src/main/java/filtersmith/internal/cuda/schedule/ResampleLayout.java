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
    /** Multiples of this many columns keep the parts of the shared memory aligned. */
    static final int NARROWEST = 4;

    /** It leaves room for the arguments of a batch, and for five blocks on a large multiprocessor. */
    static final int MOST_SHARED_BYTES = 43 << 10;

    /** A row of sums in the long form, for all resamplings together. */
    private static final int LONG_ROW_BYTES = 4608;

    /** Returns whether the narrowest patch has room for its taps. */
    static boolean fits(ResampleSchedule schedule, List<Resampled> jobs) {
        for (Resampled job : jobs) {
            if (job.across().mostTaps() > RUN || job.down().mostTaps() > RUN) {
                return false;
            }
        }
        return new ResampleLayout(schedule, jobs, NARROWEST, WARPS).fits();
    }

    boolean fits() {
        return sharedBytes() <= MOST_SHARED_BYTES;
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
    long samplesUnderRow(int job) {
        ResamplingAxis axis = jobs.get(job).across();
        long pixels =
                (long) Math.min(axis.sourceSize(), Math.ceil((columns - 1) * axis.step()) + 1 + axis.mostTaps()) + 2;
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
                boolean gathers = schedule.form() == Form.GATHER;
                int across =
                        gathers ? kind(i).narrowTaps() : jobs.get(i).across().mostTaps() + 1;
                int down = gathers ? kind(i).narrowTaps() : jobs.get(i).down().mostTaps();
                reals += (long) ((across + 1) & -2) * columns + (long) ((down + 1) & -2) * rows;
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
