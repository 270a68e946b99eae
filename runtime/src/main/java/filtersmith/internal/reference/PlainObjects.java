package filtersmith.internal.reference;

import filtersmith.Connectivity;
import filtersmith.PixelType;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.backend.heap.SampleBytes;
import filtersmith.internal.graph.Hysteresis;
import filtersmith.internal.graph.Labelling;
import filtersmith.internal.graph.Primitive;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.DoublePredicate;
import java.util.function.IntUnaryOperator;

/** Labelling and hysteresis as they are defined, by flooding each object from its first pixel or from a seed. */
final class PlainObjects {
    private final View input;
    private final View output;
    private final DoublePredicate isObject;
    private final boolean diagonals;
    private final BitSet flooded = new BitSet();
    private final Cancellation cancellation = Cancellation.current();
    private int[] open = new int[16];

    private PlainObjects(View input, View output, DoublePredicate isObject, Connectivity connectivity) {
        this.input = input;
        this.output = output;
        this.isObject = isObject;
        diagonals = connectivity == Connectivity.EIGHT;
    }

    static void compute(Primitive operation, View input, View output) {
        if (operation instanceof Labelling labelling) {
            labelling.checkCount(new PlainObjects(input, output, sample -> sample != 0, labelling.connectivity())
                    .floodFrom(sample -> sample != 0, count -> count));
        } else if (operation instanceof Hysteresis hysteresis) {
            double low = hysteresis.lowFor(input.type());
            double high = hysteresis.highFor(input.type());
            new PlainObjects(input, output, sample -> sample > low, hysteresis.connectivity())
                    .floodFrom(sample -> sample > high, count -> PixelType.U8.opaque());
        } else {
            PlainDistances.compute(input, output);
        }
    }

    /** Returns how many objects have a seed. */
    private int floodFrom(DoublePredicate isSeed, IntUnaryOperator valueOfCount) {
        int count = 0;
        for (int y = 0; y < input.height(); y++) {
            cancellation.check();
            for (int x = 0; x < input.width(); x++) {
                if (flooded.get(y * input.width() + x)) {
                    continue;
                }
                if (isSeed.test(read(input, x, y))) {
                    flood(y * input.width() + x, valueOfCount.applyAsInt(++count));
                } else {
                    write(output, x, y, 0);
                }
            }
        }
        return count;
    }

    private void flood(int seed, int value) {
        int width = input.width();
        open[0] = seed;
        flooded.set(seed);
        for (int size = 1; size > 0; ) {
            cancellation.check();
            int pixel = open[--size];
            int x = pixel % width;
            int y = pixel / width;
            write(output, x, y, value);
            for (int row = Math.max(y - 1, 0); row <= Math.min(y + 1, input.height() - 1); row++) {
                for (int column = Math.max(x - 1, 0); column <= Math.min(x + 1, width - 1); column++) {
                    int neighbour = row * width + column;
                    if ((diagonals || row == y || column == x)
                            && !flooded.get(neighbour)
                            && isObject.test(read(input, column, row))) {
                        flooded.set(neighbour);
                        if (size == open.length) {
                            open = Arrays.copyOf(open, (int) Math.min(2L * size, (long) width * input.height()));
                        }
                        open[size++] = neighbour;
                    }
                }
            }
        }
    }

    static double read(View image, int x, int y) {
        return SampleBytes.read(HostMemory.arrayOf(image.memory()), HostMemory.indexOf(image, x, y), image.type());
    }

    static void write(View image, int x, int y, double value) {
        SampleBytes.write(HostMemory.arrayOf(image.memory()), HostMemory.indexOf(image, x, y), image.type(), value);
    }
}
