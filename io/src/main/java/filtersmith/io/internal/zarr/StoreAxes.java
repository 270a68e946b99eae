package filtersmith.io.internal.zarr;

import filtersmith.io.Axes;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.internal.StackTags;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The dimensions of an array that is written: those of the store that its pages came from, or else OME's.
 *
 * @param order the roles along which the pages follow each other, the fastest first
 * @param isWhole whether the pages are all those of their stack, in order
 */
record StoreAxes(List<ZarrAxis> all, String order, int pages, boolean isOme, boolean isWhole) implements Serializable {
    /** Takes the first page's shape and metadata. The order of X, Y and the bands does not depend on the other pages. */
    static StoreAxes of(PageShape shape, Metadata metadata, int pages, boolean inOrder, Consumer<String> lose) {
        List<Axes.Axis> given = metadata.axes().map(Axes::all).orElse(List.of()).stream()
                .map(axis -> axis.name() == 'T' && axis.length() == 0
                        ? new Axes.Axis('T', pages, axis.step(), axis.unit())
                        : axis)
                .toList();
        List<Axes.Axis> stacked = StackTags.stacked(Optional.of(new Axes(given)));
        Optional<ZarrOrigin> origin = ZarrOrigin.of(metadata)
                .filter(from -> ZarrAxis.order(ZarrAxis.stacked(from.axes())).equals(ZarrAxis.order(stacked)));
        boolean isOme = origin.map(from -> from.ome().isPresent()).orElse(!given.isEmpty());
        boolean isMap = metadata.placement().isPresent();
        List<ZarrAxis> all =
                new ArrayList<>(origin.map(ZarrOrigin::axes).orElseGet(() -> usual(stacked, given.isEmpty())));
        all.replaceAll(axis -> fitted(axis, shape, given));
        if (isOme && shape.bands() > 1 && ZarrAxis.length(all, 'C') > 1) {
            lose.accept("the scale and the channels' names, since OME-Zarr has no bands within channels");
            isOme = false;
        }
        putBands(all, shape.bands(), isOme);
        boolean isWhole = inOrder
                && pages
                        == ZarrArray.product(
                                stacked.stream().mapToInt(Axes.Axis::length).toArray());
        if (!isWhole) {
            all.removeIf(ZarrAxis::isOfPages);
        }
        if (!isWhole && pages > 1) {
            all.add(isOme ? all.size() - 2 : 0, new ZarrAxis(isOme ? "z" : "page", 'Z', pages));
            if (!stacked.isEmpty()) {
                lose.accept("the axes of the stack, since not all its pages are written in order");
            }
        }
        return new StoreAxes(
                named(all, isOme, isMap),
                isWhole ? ZarrAxis.order(stacked) : pages > 1 ? "Z" : "",
                pages,
                isOme,
                isWhole);
    }

    /** OME spells the names in small letters, and GDAL in capitals. */
    private static List<ZarrAxis> usual(List<Axes.Axis> stacked, boolean capitals) {
        return "TCZYX"
                .chars()
                .filter(role ->
                        role == 'Y' || role == 'X' || ZarrAxis.order(stacked).indexOf(role) >= 0)
                .mapToObj(role ->
                        new ZarrAxis(Character.toString(capitals ? role : Character.toLowerCase(role)), (char) role, 1))
                .toList();
    }

    private static ZarrAxis fitted(ZarrAxis axis, PageShape shape, List<Axes.Axis> given) {
        Optional<Axes.Axis> said =
                given.stream().filter(other -> other.name() == axis.role()).findFirst();
        int length = switch (axis.role()) {
            case 'X' -> shape.size().width();
            case 'Y' -> shape.size().height();
            default -> Math.max(1, said.map(Axes.Axis::length).orElse(axis.length()));
        };
        ZarrAxis sized = axis.as(axis.name(), axis.role(), length);
        return said.map(other -> sized.scaled(
                        other.step().stream()
                                .filter(Double::isFinite)
                                .findFirst()
                                .orElse(Double.NaN),
                        axis.offset(),
                        other.unit()))
                .orElse("XY".indexOf(axis.role()) >= 0 ? sized.scaled(Double.NaN, 0, "") : sized);
    }

    private static void putBands(List<ZarrAxis> all, int bands, boolean isOme) {
        int place = ZarrAxis.find(all, 'S');
        if (place < 0 && isOme && bands > 1) {
            place = ZarrAxis.find(all, 'C');
        }
        if (place >= 0 && bands == 1 && all.get(place).length() > 1) {
            all.remove(place);
        } else if (place >= 0) {
            all.set(place, all.get(place).as(all.get(place).name(), 'S', bands));
        } else if (bands > 1 && isOme) {
            all.add(all.get(0).role() == 'T' ? 1 : 0, new ZarrAxis("c", 'S', bands));
        } else if (bands > 1) {
            all.add(new ZarrAxis("Band", 'S', bands));
        }
    }

    /** Dimensions keep their names, or their lack of any, as long as a reader finds their roles again. */
    private static List<ZarrAxis> named(List<ZarrAxis> all, boolean isOme, boolean isMap) {
        List<String> names = all.stream().map(ZarrAxis::name).toList();
        boolean areUsable =
                Set.copyOf(names).size() == names.size() && names.stream().allMatch(ZarrNode::isName);
        boolean areFound = AxisRoles.of(
                        names, all.stream().mapToInt(ZarrAxis::length).toArray())
                .stream()
                .map(ZarrAxis::role)
                .toList()
                .equals(all.stream().map(ZarrAxis::role).toList());
        if (isOme
                ? areUsable
                : areFound && (areUsable || (!isMap && names.stream().allMatch(String::isEmpty)))) {
            return List.copyOf(all);
        }
        return all.stream()
                .map(axis -> axis.as(
                        axis.role() != 'S'
                                ? Character.toString(Character.toLowerCase(axis.role()))
                                : isOme ? "c" : "band",
                        axis.role(),
                        axis.length()))
                .toList();
    }
}
