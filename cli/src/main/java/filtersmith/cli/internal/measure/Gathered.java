package filtersmith.cli.internal.measure;

import filtersmith.Extreme;
import filtersmith.Extremes;
import filtersmith.Measured;
import filtersmith.Place;
import filtersmith.Region;
import filtersmith.Total;
import filtersmith.Totals;
import filtersmith.spi.AccumulatorDefinition;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one accumulator has gathered in one channel, over the regions so far. */
final class Gathered implements Serializable {
    private static final long serialVersionUID = 1;

    private static final Comparator<Place> ROW_BY_ROW =
            Comparator.comparingInt(Place::y).thenComparingInt(Place::x);

    private final AccumulatorDefinition.Operation operation;
    private final boolean isExtreme;
    private final boolean isBinned;
    private final String[] columns;
    private final ArrayList<Bin> bins = new ArrayList<>();

    /** A number is a long or a double. An extreme has a place, unless it is empty. */
    private record Bin(Number value, @Nullable Place place) implements Serializable {
        Bin movedTo(Region region) {
            return place == null ? this : new Bin(value, new Place(place.x() + region.x(), place.y() + region.y()));
        }
    }

    Gathered(AccumulatorDefinition accumulator) {
        operation = accumulator.operation();
        isExtreme = accumulator.isExtreme();
        isBinned = accumulator.isBinned();
        columns = columnsOf(accumulator).toArray(String[]::new);
    }

    /** Takes one channel of a region's result. */
    void add(Measured<?> part, Region region) {
        add(binsOf(part).stream().map(bin -> bin.movedTo(region)).toList());
    }

    /** Takes what was gathered in other regions. */
    void add(Gathered others) {
        add(others.bins);
    }

    private void add(List<Bin> read) {
        for (int index = 0; index < read.size(); index++) {
            Bin bin = read.get(index);
            if (index == bins.size()) {
                bins.add(bin);
            } else {
                bins.set(index, merged(bins.get(index), bin));
            }
        }
    }

    private static List<Bin> binsOf(Measured<?> part) {
        boolean whole = part.isWhole();
        if (part instanceof Total<?> total) {
            return List.of(new Bin(whole ? (Number) total.asLong() : (Number) total.asDouble(), null));
        }
        if (part instanceof Extreme<?> extreme) {
            return List.of(new Bin(
                    whole ? (Number) extreme.asLong() : (Number) extreme.asDouble(),
                    extreme.place().orElse(null)));
        }
        if (part instanceof Totals<?> totals) {
            return IntStream.range(0, totals.bins())
                    .mapToObj(bin -> new Bin(whole ? (Number) totals.asLong(bin) : (Number) totals.asDouble(bin), null))
                    .toList();
        }
        Extremes<?> extremes = (Extremes<?>) part;
        return IntStream.range(0, extremes.bins())
                .mapToObj(bin -> new Bin(
                        whole ? (Number) extremes.asLong(bin) : (Number) extremes.asDouble(bin),
                        extremes.place(bin).orElse(null)))
                .toList();
    }

    private Bin merged(Bin some, Bin others) {
        if (!isExtreme) {
            Number sum = some.value instanceof Long whole
                    ? (Number) Math.addExact(whole, others.value.longValue())
                    : (Number) (some.value.doubleValue() + others.value.doubleValue());
            return new Bin(sum, null);
        }
        if (some.place == null || others.place == null) {
            return some.place == null ? others : some;
        }
        int order = some.value instanceof Long whole
                ? Long.compare(whole, others.value.longValue())
                : Double.compare(some.value.doubleValue(), others.value.doubleValue());
        if (order == 0) {
            return ROW_BY_ROW.compare(some.place, others.place) < 0 ? some : others;
        }
        return (order < 0) == (operation == AccumulatorDefinition.Operation.MIN) ? some : others;
    }

    /** Returns how many rows it asks for. */
    int bins() {
        return isBinned ? bins.size() : 0;
    }

    static Stream<String> columnsOf(AccumulatorDefinition accumulator) {
        String name =
                KernelTotals.OTHER_COLUMNS.contains(accumulator.name()) ? accumulator.name() + "_" : accumulator.name();
        return accumulator.isExtreme() ? Stream.of(name, name + "_x", name + "_y") : Stream.of(name);
    }

    /** An accumulator without bins stands in every row. An empty extreme leaves its cells empty. */
    void addTo(Map<String, Object> row, int index) {
        int own = isBinned ? index : 0;
        if (own >= bins.size()) {
            return;
        }
        Bin bin = bins.get(own);
        if (!isExtreme || bin.place != null) {
            row.put(columns[0], bin.value);
        }
        if (bin.place != null) {
            row.putAll(Map.of(columns[1], bin.place.x(), columns[2], bin.place.y()));
        }
    }
}
