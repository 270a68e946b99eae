package filtersmith.io.internal.zarr;

import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.Mapped;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** An array has one no-data value, but a filter gives each page one that its own results leave free. This finds one for all. */
public final class CommonNoData {
    private CommonNoData() {}

    /**
     * Returns the value for pages that have these.
     *
     * @param survey gives the {@link #validValues} of all, and is asked only where integer pages disagree
     */
    static OptionalDouble choose(
            List<OptionalDouble> marks, PixelType type, FileProblem.Work<BitSet> survey, Consumer<String> notes)
            throws IOException {
        if (Set.copyOf(marks).size() == 1) {
            return marks.get(0);
        }
        if (!type.isInteger()) {
            notes.accept("The pages had different no-data values, and the store has NaN for all.");
            return OptionalDouble.of(Double.NaN);
        }
        BitSet taken = survey.get();
        double[] own = marks.stream()
                .flatMapToDouble(OptionalDouble::stream)
                .map(type::stored)
                .toArray();
        DoubleStream others = DoubleStream.concat(
                DoubleStream.of(type.highest()),
                IntStream.rangeClosed(type.lowest(), type.highest()).asDoubleStream());
        OptionalDouble free = DoubleStream.concat(DoubleStream.of(own), others)
                .filter(value -> !taken.get((int) (value - type.lowest())))
                .findFirst();
        double common = free.orElse(own[0]);
        notes.accept("The pages had different no-data values, and the store has " + (int) common + " for all."
                + (free.isPresent()
                        ? ""
                        : " No value is free, so valid samples of that were moved to the next. To keep them, first"
                                + " convert to a wider type."));
        return OptionalDouble.of(common);
    }

    /** Returns the integers that an area's valid samples have, counted from the type's lowest. */
    public static BitSet validValues(HostRaster page, Region area, Size grid) throws IOException {
        PixelType type = page.shape().type();
        BitSet taken = new BitSet();
        if (!type.isInteger()) {
            return taken;
        }
        page.forEach(
                area,
                grid,
                (region, part) -> data(part).forEach(i -> taken.set((int) (part.sample(i) - type.lowest()))));
        page.metadata().noData().ifPresent(mark -> taken.clear((int) (type.stored(mark) - type.lowest())));
        return taken;
    }

    /** Returns a page whose missing samples have the value that was {@linkplain #choose chosen}, and whose valid integers do not. */
    static HostRaster marked(HostRaster page, OptionalDouble common) {
        OptionalDouble own = page.metadata().noData();
        if (own.equals(common)) {
            return page;
        }
        PixelType type = page.shape().type();
        if (common.isEmpty() || !(type.isInteger() || Double.isNaN(common.getAsDouble()))) {
            throw new IllegalArgumentException(
                    "The store was begun for pages with another no-data value than this one's.");
        }
        double to = type.stored(common.getAsDouble());
        double from = own.isPresent() ? type.stored(own.getAsDouble()) : Double.NaN;
        double moved = to < type.highest() ? to + 1 : to - 1;
        return new Mapped(page, page.shape(), page.metadata().withNoData(to), (region, part) -> {
            data(part).forEach(i -> {
                double sample = part.sample(i);
                if (sample == from) {
                    part.setSample(i, to);
                } else if (sample == to) {
                    part.setSample(i, moved);
                }
            });
            return part;
        });
    }

    private static IntStream data(Picture part) {
        int alpha = part.bands().alpha();
        int channels = part.channels();
        return IntStream.range(0, part.sampleCount()).filter(i -> i % channels != alpha);
    }
}
