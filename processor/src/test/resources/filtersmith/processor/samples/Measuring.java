package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;
import java.util.List;

/** Each method uses a filter's typed class as an application would, and returns what it read. */
final class Measuring {
    static List<?> bright(Device device) {
        Image8uC1 image = Image8uC1.from(new byte[] {1, 9, 4, 9, 0, 7}, 3, 2, device);
        try (BrightPartFilter.Result<Image64fC1> result = BrightPartFilter.of(3, 2).apply(image)) {
            return List.of(
                    result.area().asLong(),
                    result.peak().asLong(),
                    result.peak().place().orElseThrow(),
                    result.rows().asLong(0),
                    result.rows().asLong(1),
                    result.odd().asLong(1));
        }
    }

    static void tooFewBins(Device device) {
        BrightPartFilter.of(3, 1).apply(Image8uC1.from(new byte[] {9, 9}, 1, 2, device)).area().asLong();
    }

    static List<?> overloads(Device device) {
        var whole = ByTypeFilter.of().apply(Image16uC1.from(new short[] {-1, 2}, 2, 1, device));
        var floating = ByTypeFilter.of().apply(Image32fC1.from(new float[] {0.5f, Float.NaN}, 2, 1, device));
        return List.of(
                whole.sum().asLong(),
                whole.mixed().asDouble(),
                whole.kinds().bins(),
                floating.sum().isWhole(),
                floating.sum().asDouble(),
                floating.kinds().asLong(2));
    }

    static List<?> everySample(Device device) {
        Image8uC3 image = Image8uC3.from(new byte[37 * 5 * 3], 37, 5, device);
        Total<Image64fC3> calls = EverySampleFilter.of(2).apply(image).calls();
        return List.of(calls.channel(0).asLong(), calls.channel(2).asLong());
    }

    static List<?> wholePixels(Device device) {
        Image8uC3 image = Image8uC3.from(new byte[] {5, 1, 1, 0, 3, 0, 9, 8, 0}, 3, 1, device);
        Image32fC1 weights = Image32fC1.from(new float[] {2, 4, 8}, 3, 1, device);
        ReddishFilter.Result<Image64fC1> result = ReddishFilter.of().apply(image, weights);
        return List.of(result.weight().asDouble(), result.edges().asLong());
    }
}

@Filter(types = U8, layouts = C1)
final class BrightPart {
    @Kernel
    static void add(@Radius(0) IntWindow in, @Y int y, int level, Count area, Max peak,
            @Bins(from = "height") Sums rows, int height, @Bins(2) Counts odd) {
        int value = in.at(0, 0);
        peak.add(value);
        if (value <= level) {
            return;
        }
        height = 99;
        area.add();
        Tallies.addAt(rows, y, value);
        odd.add(value & 1);
    }
}

@KernelLibrary
final class Tallies {
    static void addAt(Sums sums, int bin, int value) {
        sums.add(bin, value);
    }
}

@Filter(layouts = C1)
final class ByType {
    @Kernel
    static void add(@Radius(0) IntWindow in, Sum sum, Max mixed, @Bins(1) Counts kinds) {
        sum.add((long) in.at(0, 0) * in.at(0, 0));
        mixed.add(0.5f);
        mixed.add(16_777_217);
    }

    @Kernel
    static void add(@Radius(0) DoubleWindow in, Sum sum, Max mixed, @Bins(3) Counts kinds) {
        if (Double.isNaN(in.at(0, 0))) {
            kinds.add(2);
        } else {
            sum.add(in.at(0, 0));
        }
    }
}

/** Nothing here differs by pixel, and no result is used. Each power of ten is a place where an add could get lost or doubled. */
@Filter(types = U8, layouts = C3)
final class EverySample {
    record Two(int a, int b) {}

    @Kernel
    static void add(@Radius(0) IntWindow in, @Channel int channel, int turns, Sum calls) {
        calls.add(1);
        int unused = zero(calls, 10);
        int[] list = new int[1];
        list[zero(calls, 100)] /= 3;
        boolean skipped = turns < 0 && zero(calls, 7) == 0;
        for (int i = 0; i < turns; i++, calls.add(1000)) {}
        unused = new Two(zero(calls, 10_000), 0).b();
        switch (channel) {
            case 2 -> calls.add(100_000);
            default -> {}
        }
    }

    private static int zero(Sum calls, int amount) {
        calls.add(amount);
        return 0;
    }
}

@Filter(types = U8, layouts = C3)
@Output(layout = C1)
final class Reddish {
    private static final int[] SLOPE = {0, 0, 0, -1, 0, 1, 0, 0, 0};

    @Kernel
    static void add(@Radius(1) IntWindow in, @Input(type = F32, layout = C1) FloatSampler weights, @X int x,
            Sum weight, Sum edges) {
        if (in.at(0, 0, 0) > in.at(0, 0, 1)) {
            weight.add(weights.at(x, 0));
        }
        edges.add(Math.abs(in.convolve(SLOPE)));
    }
}

/** Only its definition is looked at. */
@Filter(layouts = C1)
final class Promises {
    private static final int[] WEIGHTS = {1, -2, 3};

    @Kernel
    static void add(@Radius(x = 1) IntWindow in, @Radius(0) @Input(type = U8) IntWindow guide, int turns,
            Sum squares, Sum wrapped, Sum constant, Sum looped, Count open, Sum weighted, Sum levels) {
        int value = in.at(0, 0);
        squares.add((long) value * value);
        wrapped.add(value * value);
        if (value > 0) {
            constant.add(3);
        } else {
            addAll(constant, 3);
        }
        for (int dx = -1; dx <= 1; dx++) {
            looped.add(in.sum());
            looped.add(dx);
        }
        for (int i = 0; i < turns; i += value) {
            open.add();
        }
        weighted.add(in.convolve(WEIGHTS));
        levels.add(half(guide.at(0, 0)));
    }

    private static void addAll(Sum sum, int value) {
        sum.add(value);
    }

    private static int half(int value) {
        return value / 2;
    }
}

/** Its names are those of generated code. */
@Filter(types = U8, layouts = C1)
final class Result {
    @Kernel
    static void add(@Radius(0) IntWindow parts, Sum faults, Min I, Count List, int results, @Bins(from = "results") Minima p) {
        int pBins = 0;
        p.add(pBins, 1);
    }
}
