package mistakes;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;

import filtersmith.*;

@Filter
final class InMeasurements {
    @Kernel
    static void add(@Radius(0) IntWindow in, int size, Sum sum, Sum other, Count count, @Bins(8) Counts counts,
            @Bins(from = "size") Maxima peaks) {
        int n = in.at(0, 0);
        sum.add(); // KernelAccumulator: only call add(value) on a Sum
        count.add(1); // KernelAccumulator: only call add() on a Count
        counts.add(1, 1); // KernelAccumulator: only call add(bin) on a Counts
        peaks.add(n); // KernelAccumulator: only call add(bin, value) on a Maxima
        n += sum.get(); // KernelAccumulator: read the result from what apply returns
        sum.add(n > 0); // KernelAccumulator: this is a boolean
        counts.add(n * 0.5f); // KernelType: Write (int) before it
        counts.add(8); // KernelBins: counts has no bin 8
        peaks.add(-1, n > 0); // KernelBins: peaks has no bin -1 // KernelAccumulator: this is a boolean
        n = sum.add(1); // KernelType: This method is void
        n += sum; // KernelAccumulator: cannot read, assign or choose a Sum
        (n > 0 ? sum : other).add(1); // KernelAccumulator: choose a Sum // KernelAccumulator: choose a Sum
        var alias = sum; // KernelAccumulator: pass it to a helper method
        Sum same = sum; // KernelType: cannot have this type
        last(counts);
        last(sum); // KernelCall: No single method last takes (Sum)
        return n; // KernelType: Remove the value
    }

    static void last(Counts counts) {
        counts.add(255); // KernelBins: counts has no bin 255
    }
}

@Filter
final class BadBins {
    @Kernel
    static void add(
            @Radius(0) IntWindow in,
            @X int x,
            long wide,
            int size,
            Counts missing, // KernelBins: missing needs its number of bins
            @Bins(4) Sum single, // KernelBins: make single Sums
            @Bins(4) int number, // KernelBins: make number one of those
            @Bins Counts neither, // KernelBins: Give one of the two
            @Bins(value = 4, from = "size") Counts both, // KernelBins: Give one of the two
            @Bins(0) Counts none, // KernelBins: cannot have 0 bins
            @Bins(1 << 30) Counts huge, // KernelBins: Give 1 to 16777216
            @Bins(from = "wide") Counts fromLong, // KernelBins: Name one of [size, number]
            @Bins(from = "x") Counts fromPlace, // KernelBins: no int value named x
            @Radius(1) Sum around, // KernelSignature: @Radius describes an image
            @Y Sum placed, // KernelSignature: each give one int
            Sum[] several, // KernelSignature: an accumulator
            Max close) { // KernelAccumulator: has a method close already
        missing.add(0);
    }
}

@Filter
final class MeasuresAndReturns {
    @Kernel
    static int apply(@Radius(0) IntWindow in, Sum sum) { // KernelSignature: Make it void
        sum.add(1);
        return 0;
    }
}

@Filter
final class MeasuresNothing {
    @Kernel
    static void add(@Radius(0) IntWindow in) {} // KernelSignature: take an accumulator
}

@Filter
final class MeasuresNoImage {
    @Kernel
    static void add(Sum sum) {} // KernelSignature: needs an input image
}

@Filter
final class MeasuresUnlike {
    @Kernel
    static void add(@Radius(0) IntWindow in, Sum sum) {}

    @Kernel
    static void add(@Radius(0) FloatWindow in, Sum total) {} // KernelOverload: names of accumulators

    @Kernel
    static double apply(@Radius(0) DoubleWindow in) { // KernelOverload: names of accumulators
        return 0;
    }
}

@Filter(types = F32) // FilterCoverage: No kernel holds F32
final class MeasuresTooFew {
    @Kernel
    static void add(@Radius(0) IntWindow in, Sum sum) {}
}

@Filter
@Output(type = F32, layout = C1)
final class MeasuresInto {
    @Kernel
    static void add(@Radius(0) FloatWindow in, Sum sum) {} // FilterPin: stores no pixels

    @Factory
    static MeasuresIntoFilter asGraph() { // FilterFactory: has a method asGraph of its own
        return MeasuresIntoFilter.create();
    }
}

@Filter
@Mean
final class MeasuresMean { // FilterMean: takes one image, gives one
    @Kernel
    static void add(@Radius(0) FloatWindow in, Sum sum) {}
}

@Filter
final class MeasuresResized {
    @Kernel
    static void add(FloatSampler in, Resampling how, Sum sum) {
        sum.add(in.resample(how)); // KernelAccumulator: Resize with a filter
    }
}

@KernelLibrary
final class MeasuringLibrary {
    static void twice(Sums sums, int bin) {
        sums.add(bin); // KernelAccumulator: only call add(bin, value)
    }
}
