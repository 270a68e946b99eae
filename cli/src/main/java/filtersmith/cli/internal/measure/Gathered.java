package filtersmith.cli.internal.measure;

import filtersmith.Extreme;
import filtersmith.Extremes;
import filtersmith.Measured;
import filtersmith.Place;
import filtersmith.Region;
import filtersmith.Total;
import filtersmith.Totals;
import filtersmith.spi.AccumulatorDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one accumulator has gathered in one channel, over the regions so far. */
final class Gathered {
    private static final Comparator<Place> ROW_BY_ROW =
            Comparator.comparingInt(Place::y).thenComparingInt(Place::x);

    private final AccumulatorDefinition accumulator;
    private final List<Bin> bins = new ArrayList<>();

    /** A number is a long or a double. An extreme has a place, unless it is empty. */
    private record Bin(Number value, Optional<Place> place) {}

    Gathered(AccumulatorDefinition accumulator) {
        this.accumulator = accumulator;
    }

    /** Takes one channel of a region's result. */
    void add(Measured<?> part, Region region) {
        List<Bin> read = binsOf(part);
        for (int index = 0; index < read.size(); index++) {
            Bin bin = new Bin(
                    read.get(index).value,
                    read.get(index).place.map(at -> new Place(at.x() + region.x(), at.y() + region.y())));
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
            return List.of(new Bin(whole ? (Number) total.asLong() : (Number) total.asDouble(), Optional.empty()));
        }
        if (part instanceof Extreme<?> extreme) {
            return List.of(new Bin(whole ? (Number) extreme.asLong() : (Number) extreme.asDouble(), extreme.place()));
        }
        if (part instanceof Totals<?> totals) {
            return IntStream.range(0, totals.bins())
                    .mapToObj(bin -> new Bin(
                            whole ? (Number) totals.asLong(bin) : (Number) totals.asDouble(bin), Optional.empty()))
                    .toList();
        }
        Extremes<?> extremes = (Extremes<?>) part;
        return IntStream.range(0, extremes.bins())
                .mapToObj(bin -> new Bin(
                        whole ? (Number) extremes.asLong(bin) : (Number) extremes.asDouble(bin), extremes.place(bin)))
                .toList();
    }

    private Bin merged(Bin some, Bin others) {
        if (!accumulator.isExtreme()) {
            Number sum = some.value instanceof Long whole
                    ? (Number) Math.addExact(whole, others.value.longValue())
                    : (Number) (some.value.doubleValue() + others.value.doubleValue());
            return new Bin(sum, Optional.empty());
        }
        if (some.place.isEmpty() || others.place.isEmpty()) {
            return some.place.isEmpty() ? others : some;
        }
        int order = some.value instanceof Long whole
                ? Long.compare(whole, others.value.longValue())
                : Double.compare(some.value.doubleValue(), others.value.doubleValue());
        if (order == 0) {
            return ROW_BY_ROW.compare(some.place.get(), others.place.get()) < 0 ? some : others;
        }
        return (order < 0) == (accumulator.operation() == AccumulatorDefinition.Operation.MIN) ? some : others;
    }

    /** Returns how many rows it asks for. */
    int bins() {
        return accumulator.isBinned() ? bins.size() : 0;
    }

    static Stream<String> columnsOf(AccumulatorDefinition accumulator) {
        String name =
                KernelRows.OTHER_COLUMNS.contains(accumulator.name()) ? accumulator.name() + "_" : accumulator.name();
        return accumulator.isExtreme() ? Stream.of(name, name + "_x", name + "_y") : Stream.of(name);
    }

    /** An accumulator without bins stands in every row. An empty extreme leaves its cells empty. */
    void addTo(Map<String, Object> row, int index) {
        List<String> columns = columnsOf(accumulator).toList();
        int own = accumulator.isBinned() ? index : 0;
        if (own >= bins.size()) {
            return;
        }
        Bin bin = bins.get(own);
        if (!accumulator.isExtreme() || bin.place.isPresent()) {
            row.put(columns.get(0), bin.value);
        }
        bin.place.ifPresent(at -> row.putAll(Map.of(columns.get(1), at.x(), columns.get(2), at.y())));
    }
}
