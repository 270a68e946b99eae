package filtersmith.filters.internal;

import filtersmith.Count;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.Height;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.Sum;
import filtersmith.Width;
import filtersmith.X;
import filtersmith.Y;

/** The sums behind PSNR and SSIM. They skip what NaN touches. */
final class SimilarityKernels {
    private static final int SQUARE_REACH = 3;
    private static final int SQUARE_CELLS = 49;
    private static final double SEVENTH = 1 / 7.0;
    private static final double[] SQUARE = {SEVENTH, SEVENTH, SEVENTH, SEVENTH, SEVENTH, SEVENTH, SEVENTH};
    private static final int BELL_REACH = 5;

    private SimilarityKernels() {}

    @Filter
    static final class SquaredError {
        private SquaredError() {}

        @Kernel
        static void add(@Radius(0) IntWindow a, @Radius(0) IntWindow b, Sum squares, Count count) {
            long difference = (long) a.at(0, 0) - b.at(0, 0);
            squares.add(difference * difference);
            count.add();
        }

        @Kernel
        static void add(@Radius(0) DoubleWindow a, @Radius(0) DoubleWindow b, Sum squares, Count count) {
            if (!Double.isNaN(a.at(0, 0)) && !Double.isNaN(b.at(0, 0))) {
                double difference = a.at(0, 0) == b.at(0, 0) ? 0 : a.at(0, 0) - b.at(0, 0);
                squares.add(difference * difference);
                count.add();
            }
        }
    }

    /** Over squares of 7x7, with the variances of a sample. Integers have exact sums. */
    @Filter
    static final class SquareSimilarity {
        private SquareSimilarity() {}

        @Kernel
        static void add(
                @Radius(SQUARE_REACH) IntWindow a,
                @Radius(SQUARE_REACH) IntWindow b,
                @X int x,
                @Y int y,
                @Width int width,
                @Height int height,
                double range,
                Sum sum,
                Count count) {
            long products = 0;
            for (int dy = -SQUARE_REACH; dy <= SQUARE_REACH; dy++) {
                for (int dx = -SQUARE_REACH; dx <= SQUARE_REACH; dx++) {
                    products += (long) a.at(dx, dy) * b.at(dx, dy);
                }
            }
            long sumA = a.sum();
            long sumB = b.sum();
            double pairs = SQUARE_CELLS * (SQUARE_CELLS - 1);
            double variances =
                    (SQUARE_CELLS * (a.sumOfSquares() + b.sumOfSquares()) - sumA * sumA - sumB * sumB) / pairs;
            double covariance = (SQUARE_CELLS * products - sumA * sumB) / pairs;
            if (isInner(x, y, width, height, SQUARE_REACH)) {
                sum.add(index(
                        (double) sumA / SQUARE_CELLS, (double) sumB / SQUARE_CELLS, variances, covariance, range));
                count.add();
            }
        }

        @Kernel
        static void add(
                @Radius(SQUARE_REACH) DoubleWindow a,
                @Radius(SQUARE_REACH) DoubleWindow b,
                @X int x,
                @Y int y,
                @Width int width,
                @Height int height,
                double range,
                Sum sum,
                Count count) {
            double index = weightedIndex(a, b, SQUARE, SQUARE_REACH, SQUARE_CELLS / (SQUARE_CELLS - 1.0), range);
            if (isInner(x, y, width, height, SQUARE_REACH) && !Double.isNaN(index)) {
                sum.add(index);
                count.add();
            }
        }
    }

    /** Under weights of 11x11, with the variances of a population. */
    @Filter
    static final class BellSimilarity {
        private BellSimilarity() {}

        @Kernel
        static void add(
                @Radius(BELL_REACH) DoubleWindow a,
                @Radius(BELL_REACH) DoubleWindow b,
                @X int x,
                @Y int y,
                @Width int width,
                @Height int height,
                double[] weights,
                double range,
                Sum sum,
                Count count) {
            double index = weightedIndex(a, b, weights, BELL_REACH, 1, range);
            if (isInner(x, y, width, height, BELL_REACH) && !Double.isNaN(index)) {
                sum.add(index);
                count.add();
            }
        }
    }

    private static boolean isInner(int x, int y, int width, int height, int reach) {
        return x >= reach && y >= reach && x < width - reach && y < height - reach;
    }

    /** Sums the offsets from the middle samples, so that a large mean costs no digits. */
    private static double weightedIndex(
            DoubleWindow a, DoubleWindow b, double[] weights, int reach, double correction, double range) {
        double meanA = 0;
        double meanB = 0;
        double squares = 0;
        double products = 0;
        for (int dy = a.minDy(); dy <= a.maxDy(); dy++) {
            for (int dx = a.minDx(); dx <= a.maxDx(); dx++) {
                double weight = weight(weights, dx + reach) * weight(weights, dy + reach);
                double offsetA = a.at(dx, dy) - a.at(0, 0);
                double offsetB = b.at(dx, dy) - b.at(0, 0);
                meanA += weight * offsetA;
                meanB += weight * offsetB;
                squares += weight * (offsetA * offsetA + offsetB * offsetB);
                products += weight * (offsetA * offsetB);
            }
        }
        double variances = correction * (squares - (meanA * meanA + meanB * meanB));
        double covariance = correction * (products - meanA * meanB);
        return index(a.at(0, 0) + meanA, b.at(0, 0) + meanB, variances, covariance, range);
    }

    private static double weight(double[] weights, int i) {
        return i >= 0 && i < weights.length ? weights[i] : 0;
    }

    private static double index(double meanA, double meanB, double variances, double covariance, double range) {
        double c1 = 0.01 * range * (0.01 * range);
        double c2 = 0.03 * range * (0.03 * range);
        return (2 * meanA * meanB + c1)
                * (2 * covariance + c2)
                / ((meanA * meanA + meanB * meanB + c1) * (variances + c2));
    }
}
