package filtersmith.internal.cuda.schedule;

import filtersmith.Mask;
import filtersmith.PixelType;
import org.jspecify.annotations.Nullable;

/** Comparisons in registers that find a percentile under a small mask; see median.cuh. */
public enum Network {
    /** Of a rectangle. Neighbours share sorted columns, and what cannot lead to the median is left out. */
    MEDIAN,
    /** Sorts every cell, so that the rank and the cells that are on can be left to the launch. */
    SORT;

    private static final int MOST_MEDIAN_CELLS = 49;
    private static final int MOST_SORTED_CELLS = 32;

    /** A usual tile's samples in a row. */
    private static final int SAMPLES = 8;

    /** Returns null if a {@link PlanePass} costs less. */
    static @Nullable Network of(InputKind input, Mask mask, int rank) {
        Network network = input.full() && rank == mask.count() / 2 ? MEDIAN : SORT;
        if (!input.reach().isSmall()
                || input.reach().cells() > (network == MEDIAN ? MOST_MEDIAN_CELLS : MOST_SORTED_CELLS)) {
            return null;
        }
        // Comparisons run at half speed. They take two integers at once, and a third of a double.
        PixelType type = input.format().type();
        double cost = network.operations(input, SAMPLES) * (type.isInteger() ? 1 : type == PixelType.F32 ? 2 : 6);
        PlanePass planes = PlanePass.of(type, mask);
        return planes == null || cost <= planes.cost(mask) ? network : null;
    }

    /** Returns roughly the operations for one sample of a tile that is this many wide. */
    double operations(InputKind input, int samples) {
        int width = input.reach().width();
        int height = input.reach().height();
        if (this == SORT) {
            double levels = Math.log(width * height) / Math.log(2);
            return width * height * (levels * levels / 2 + 2);
        }
        double columnsPerSample = 1 + (double) (width - 1) * input.format().channels() / samples;
        return height * height * columnsPerSample + width * height * (width + 1);
    }
}
