package filtersmith.io.internal.zarr;

import com.google.gson.JsonObject;
import filtersmith.Affine;
import filtersmith.io.Metadata;
import filtersmith.io.Movement;
import filtersmith.io.internal.StackTags;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The coordinates of an image in a store, and which of them still hold for a page.
 *
 * @param links the attributes of the image that name them
 * @param groupLinks the same of its group
 * @param grid where the picture lies, if those along its sides are right
 */
record Coordinates(List<Coordinate> all, JsonObject links, JsonObject groupLinks, Optional<Affine> grid) {
    static final Coordinates NONE = new Coordinates(List.of(), new JsonObject(), new JsonObject(), Optional.empty());

    private static final Pattern PLAIN_KEYS = Pattern.compile(
            "units|calendar|(standard|long)_name|axis|positive|dtype|scale_factor|add_offset|missing_value|_Unsigned");

    /** Of a pixel. */
    private static final double ROUNDING = 1e-4;

    static String words(List<String> names) {
        return (names.size() == 1 ? "the coordinate " : "the coordinates ") + FoundImage.listed(names);
    }

    /** Keeps what a function makes of each, and names the others, unless they are among those that a placement stands for. */
    private Coordinates keeping(
            Function<Coordinate, Optional<Coordinate>> keep, Set<String> placed, Consumer<String> lose) {
        List<Coordinate> kept =
                all.stream().flatMap(one -> keep.apply(one).stream()).toList();
        Coordinates rest = new Coordinates(kept, links, groupLinks, grid);
        List<String> lost = names().stream()
                .filter(name -> !rest.names().contains(name) && !placed.contains(name))
                .toList();
        if (!lost.isEmpty()) {
            lose.accept(words(lost));
        }
        return rest;
    }

    List<String> names() {
        return all.stream().map(Coordinate::name).toList();
    }

    private boolean isMapping(Coordinate one) {
        return one.spans().isEmpty()
                && (one.attributes().has("crs_wkt")
                        || CoordinateLinks.names(links, CoordinateLinks.MAPPING).contains(one.name()));
    }

    /** Texts and unknown attributes may name anyone. */
    Coordinates stripped() {
        return keeping(
                one -> isMapping(one)
                        ? Optional.of(one)
                        : Optional.of(one.with(Json.only(
                                        one.attributes(),
                                        key -> PLAIN_KEYS.matcher(key).matches()
                                                || CoordinateLinks.KEYS.contains(key))))
                                .filter(plain ->
                                        !one.type().isText() || one.dimensions().equals(List.of(one.name()))),
                Set.of(),
                part -> {});
    }

    /** Those along the sides follow a crop or a flip, in which each pixel keeps its own. */
    Coordinates moved(Movement movement, List<ZarrAxis> axes, Set<String> placed, Consumer<String> lose) {
        Optional<Affine> straight = movement.toSource().filter(map -> map.xy() == 0 && map.yx() == 0);
        String x = axes.get(ZarrAxis.find(axes, 'X')).name();
        String y = axes.get(ZarrAxis.find(axes, 'Y')).name();
        Optional<Coordinate.Span> columns = straight.flatMap(
                map -> span(x, map.xx(), map.x0(), movement.to().width()));
        Optional<Coordinate.Span> rows = straight.flatMap(
                map -> span(y, map.yy(), map.y0(), movement.to().height()));
        Coordinates moved = keeping(one -> cut(one, x, columns).flatMap(narrow -> cut(narrow, y, rows)), placed, lose);
        return new Coordinates(moved.all, links, groupLinks, movement.toSource().flatMap(back -> grid.map(back::then)));
    }

    private static Optional<Coordinate.Span> span(String dimension, double step, double edge, int length) {
        return Math.abs(step) == 1 && edge == Math.rint(edge)
                ? Optional.of(new Coordinate.Span(dimension, (int) (step > 0 ? edge : edge - 1), (int) step, length))
                : Optional.empty();
    }

    private static Optional<Coordinate> cut(Coordinate one, String dimension, Optional<Coordinate.Span> part) {
        return one.dimensions().contains(dimension) ? part.flatMap(one::cut) : Optional.of(one);
    }

    /** Returns those that hold for an array that is written from pages like the first. */
    static Coordinates written(
            ZarrOrigin origin,
            Metadata metadata,
            StoreAxes axes,
            MapAttributes map,
            String arrayName,
            Consumer<String> lose) {
        Coordinates given = origin.coordinates();
        boolean isInPlace = given.liesAt(map.grid());
        return given.keeping(
                one -> {
                    if (given.isMapping(one)) {
                        return Optional.of(one.with(map.asMapping(one.attributes(), origin.map())))
                                .filter(mapping ->
                                        map.system().equals(origin.map().system()));
                    }
                    Optional<Coordinate> kept =
                            Optional.of(one).filter(any -> !one.name().equals(arrayName));
                    for (ZarrAxis axis : origin.axes()) {
                        kept = kept.flatMap(rest -> fitted(rest, axis, origin, metadata, axes, isInPlace));
                    }
                    return kept;
                },
                origin.map().read().keySet(),
                part -> lose.accept(part + " (outdated by the steps or the choice of pages)"));
    }

    private static Optional<Coordinate> fitted(
            Coordinate one, ZarrAxis axis, ZarrOrigin origin, Metadata metadata, StoreAxes axes, boolean isInPlace) {
        int dimension = one.dimensions().indexOf(axis.name());
        if (dimension < 0) {
            return Optional.of(one);
        }
        int place = ZarrAxis.find(axes.all(), axis.role());
        int length = one.shape()[dimension];
        if (axis.isOfPages() && place < 0 && (axes.pages() == 1 || length == 1)) {
            int index = StackTags.along(axis.role(), ZarrAxis.stacked(origin.axes()), origin.page());
            return one.cut(new Coordinate.Span(axis.name(), index, 0, 1));
        }
        boolean meansTheSame = switch (axis.role()) {
            case 'X', 'Y' -> isInPlace;
            case 'S' -> metadata.inFileBands() || length == 1;
            default -> axes.isWhole();
        };
        return Optional.of(one)
                .filter(any -> meansTheSame
                        && place >= 0
                        && axes.all().get(place).name().equals(axis.name())
                        && axes.all().get(place).length() == length);
    }

    /** A caller may have given the page another placement. */
    private boolean liesAt(Optional<Affine> other) {
        if (grid.isEmpty() || other.isEmpty()) {
            return grid.equals(other);
        }
        Affine a = grid.get();
        Affine b = other.get();
        double pixel = Math.hypot(a.xx(), a.yx());
        return DoubleStream.of(
                        a.xx() - b.xx(),
                        a.xy() - b.xy(),
                        a.yx() - b.yx(),
                        a.yy() - b.yy(),
                        a.x0() - b.x0(),
                        a.y0() - b.y0())
                .allMatch(difference -> Math.abs(difference) <= ROUNDING * pixel);
    }

    /** Returns these, and such of some others as have new names. Links to what is not there are gone. */
    Coordinates completedBy(List<Coordinate> others, List<ZarrAxis> axes) {
        List<Coordinate> both = new ArrayList<>(all);
        others.stream().filter(other -> !names().contains(other.name())).forEach(both::add);
        Set<String> there = both.stream().map(Coordinate::name).collect(Collectors.toSet());
        JsonObject named = CoordinateLinks.among(links, there);
        both.replaceAll(one -> one.with(CoordinateLinks.among(one.attributes(), there)));
        // One that has lost its dimension, or what it bounded, would no longer be found.
        Set<String> found = new HashSet<>(List.of(CoordinateLinks.mapping(named)));
        Stream.concat(Stream.of(named, groupLinks), both.stream().map(Coordinate::attributes))
                .forEach(attributes -> found.addAll(CoordinateLinks.names(attributes)));
        axes.forEach(axis -> found.add(axis.name()));
        both.forEach(one -> one.dimensions().stream()
                .filter(name -> !name.equals(one.name()))
                .forEach(found::add));
        CoordinateLinks.list(
                named, names().stream().filter(name -> !found.contains(name)).toList());
        return new Coordinates(both, named, CoordinateLinks.among(groupLinks, there), grid);
    }
}
