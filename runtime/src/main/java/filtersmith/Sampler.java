package filtersmith;

import java.util.function.IntToDoubleFunction;

/** What the three sampler types share. */
abstract class Sampler {
    private final Pixels pixels;
    private final int currentChannel;

    // The result's pixel.
    private final int column;
    private final int row;

    Sampler(Pixels pixels, int column, int row, int currentChannel) {
        this.column = column;
        this.row = row;
        this.pixels = pixels;
        this.currentChannel = currentChannel;
    }

    /** Returns the width of the image or region that was passed. */
    public int width() {
        return pixels.width();
    }

    /** Returns the height of the image or region that was passed. */
    public int height() {
        return pixels.height();
    }

    final int currentChannel() {
        return currentChannel;
    }

    final int whiteLevel() {
        return pixels.white();
    }

    final double sample(int x, int y) {
        return pixels.at(x, y, currentChannel);
    }

    final double sample(int x, int y, int channel) {
        return pixels.at(x, y, channel);
    }

    final double resampled(Resampling how, boolean inFloats) {
        Size source = new Size(width(), height());
        ResamplingAxis across = how.across(source);
        ResamplingAxis down = how.down(source);
        if (!across.covers(column) || !down.covers(row)) {
            double fill = pixels.fill(how, currentChannel);
            return inFloats ? (float) fill : fill;
        }
        int left = across.firstTap(column);
        int top = down.firstTap(row);
        double[] downWeights = down.weights(row, inFloats);
        return weighted(
                across.weights(column, inFloats),
                inFloats,
                i -> weighted(downWeights, inFloats, j -> sample(left + i, top + j)));
    }

    private static double weighted(double[] weights, boolean inFloats, IntToDoubleFunction taps) {
        double total = 0;
        for (int first = 0; first < weights.length; first += ResamplingAxis.RUN) {
            double run = 0;
            for (int i = first; i < Math.min(weights.length, first + ResamplingAxis.RUN); i++) {
                if (weights[i] != 0) {
                    double tap = taps.applyAsDouble(i);
                    run = inFloats
                            ? Math.fma((float) weights[i], (float) tap, (float) run)
                            : Math.fma(weights[i], tap, run);
                }
            }
            total += run;
        }
        return (inFloats ? (float) total : total) + 0.0;
    }
}
