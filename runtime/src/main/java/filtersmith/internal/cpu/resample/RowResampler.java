package filtersmith.internal.cpu.resample;

import filtersmith.ResamplingAxis;
import filtersmith.internal.backend.Resampled;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowRing;
import filtersmith.spi.NumberKind;
import filtersmith.spi.SampledImage;
import java.util.Arrays;

/** Computes one {@code resample} for a row of a strip at a time, and for all channels at once. */
public final class RowResampler {
    private final Resampled job;
    private final int count;

    /** The strip's pixels that show the source. */
    private final int from;

    private final int to;
    private final Resampler resampler;
    private final Object[] results;
    private int resultsAreFor = -1;

    public RowResampler(Resampled job, SampledImage source, NumberKind kind, int left, int count) {
        this.job = job;
        this.count = count;
        ResamplingAxis axis = job.across();
        int x = job.x() + left;
        from = Math.max(0, Math.min(count, axis.first() - x));
        to = Math.max(from, Math.min(count, axis.end() - x));
        boolean copies = axis.mostTaps() == 1
                && job.down().mostTaps() == 1
                && kind == NumberKind.FLOAT
                && !(job.source().memory() instanceof RowRing);
        resampler = copies ? new NearestPixels(job, source, x, count) : twoPasses(job, kind, x, count);
        results = new Object[job.source().layout().channels()];
        Arrays.setAll(results, unused -> RowArrays.create(kind, count));
    }

    /** Returns the results of a stored channel in a row of the output, to be read before another row is asked for. */
    public Object row(int y, int channel) {
        if (resultsAreFor != y) {
            boolean shows = from < to && job.down().covers(job.y() + y);
            if (shows) {
                resampler.resample(job.y() + y, results);
            }
            for (int c = 0; c < results.length; c++) {
                RowArrays.fill(results[c], 0, shows ? from : to, job.fill(c));
                RowArrays.fill(results[c], to, count, job.fill(c));
            }
            resultsAreFor = y;
        }
        return results[channel];
    }

    private static Resampler twoPasses(Resampled job, NumberKind kind, int x, int count) {
        ResamplingAxis axis = job.across();
        int channels = job.source().layout().channels();
        int left = axis.firstTap(x);
        SourceRows source = new SourceRows(job.source(), kind, left, axis.endOfTaps(x + count - 1));
        DownPass down = new DownPass(job.down(), source, kind);
        AcrossPass across = new AcrossPass(
                axis, x, count, left, channels, kind, !job.source().type().isInteger());
        Object columns = RowArrays.create(kind, source.length + AcrossPass.SLACK * channels);
        return (y, results) -> {
            down.sum(y, columns);
            across.sum(columns, results);
        };
    }
}
