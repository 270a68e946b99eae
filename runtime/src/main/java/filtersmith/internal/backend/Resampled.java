package filtersmith.internal.backend;

import filtersmith.KernelFaultException;
import filtersmith.Resampling;
import filtersmith.ResamplingAxis;
import filtersmith.Size;
import filtersmith.internal.graph.Area;
import filtersmith.spi.Reduction;

/**
 * One {@code resample} of a call, worked out for its source.
 *
 * @param x the column of the resampled picture at the output's corner
 * @param y the row there
 */
public record Resampled(Resampling how, View source, ResamplingAxis across, ResamplingAxis down, int x, int y) {

    /** Checks that the source holds every tap of the output, so that the loops over them need not. */
    public static Resampled of(Pass.Step step, Reduction reduction, View source, View output) {
        Resampling how = step.node().binding().resampling(reduction);
        Size size = new Size(source.width(), source.height());
        ResamplingAxis across = how.across(size);
        ResamplingAxis down = how.down(size);
        Area held = source.extent();
        if (across.firstTap(step.x()) < held.left()
                || down.firstTap(step.y()) < held.top()
                || across.endOfTaps(step.x() + output.width() - 1) > held.right()
                || down.endOfTaps(step.y() + output.height() - 1) > held.bottom()) {
            throw new KernelFaultException(
                    step.node().name()
                            + " resamples pixels that its @Reads method leaves out. Return Resampling.reads from it.",
                    null);
        }
        return new Resampled(how, source, across, down, step.x(), step.y());
    }

    /** Returns the fill of one of the source's stored channels. */
    public double fill(int channel) {
        return how.fill(channel, source.type());
    }
}
