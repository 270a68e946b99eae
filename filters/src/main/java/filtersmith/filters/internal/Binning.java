package filtersmith.filters.internal;

import filtersmith.DoubleSampler;
import filtersmith.KernelLibrary;

/** Equal bins between two limits, with NumPy's edges, and searches among their running counts. */
@KernelLibrary
final class Binning {
    private Binning() {}

    /** Returns where a bin begins. */
    static double edge(int bin, double low, double high, int bins) {
        double step = (high - low) / bins;
        if (Double.isInfinite(step)) {
            double share = (double) bin / bins;
            return low * (1 - share) + high * share;
        }
        return bin == bins ? high : bin * step + low;
    }

    /** Returns the bin that holds a sample, or else the nearest. The last holds its upper edge too. */
    static int bin(double sample, double low, double high, int bins) {
        if (low == high) {
            return bins / 2;
        }
        // Halves, because the distance between two doubles may be too great for one.
        double share = (sample * 0.5 - low * 0.5) / (high * 0.5 - low * 0.5);
        int guess = Math.max(0, Math.min(bins - 1, (int) (share * bins)));
        if (guess > 0 && sample < edge(guess, low, high, bins)) {
            return guess - 1;
        }
        return guess < bins - 1 && sample >= edge(guess + 1, low, high, bins) ? guess + 1 : guess;
    }

    /** Returns the count of all bins before this one. */
    static double before(DoubleSampler running, int bin) {
        return bin > 0 ? running.at(bin - 1, 0) : 0;
    }

    /** Returns the bin that holds the sample of a rank, counted from 0. */
    static int holding(DoubleSampler running, double rank) {
        int first = 0;
        int last = running.width() - 1;
        while (first < last) {
            int middle = (first + last) >>> 1;
            if (running.at(middle, 0) > rank) {
                last = middle;
            } else {
                first = middle + 1;
            }
        }
        return first;
    }
}
