package filtersmith.io.internal.zarr;

import filtersmith.io.Axes;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A dimension of an array.
 *
 * @param name the store's, which may be empty
 * @param role X, Y, S for the bands of a page, or C, Z or T for one along which pages follow each other
 * @param step the distance between neighbours, or NaN
 * @param offset where the centre of the first lies
 */
record ZarrAxis(String name, char role, int length, double step, double offset, String unit) implements Serializable {
    ZarrAxis(String name, char role, int length) {
        this(name, role, length, Double.NaN, 0, "");
    }

    boolean isOfPages() {
        return "CZT".indexOf(role) >= 0;
    }

    ZarrAxis as(String otherName, char otherRole, int otherLength) {
        return new ZarrAxis(otherName, otherRole, otherLength, step, offset, unit);
    }

    ZarrAxis scaled(double otherStep, double otherOffset, String otherUnit) {
        return new ZarrAxis(name, role, length, otherStep, otherOffset, otherUnit);
    }

    Axes.Axis toAxis() {
        return new Axes.Axis(role, length, Double.isNaN(step) ? OptionalDouble.empty() : OptionalDouble.of(step), unit);
    }

    /** Returns the place of a role among dimensions, or -1. */
    static int find(List<ZarrAxis> all, char role) {
        return IntStream.range(0, all.size())
                .filter(i -> all.get(i).role == role)
                .findFirst()
                .orElse(-1);
    }

    /** Returns the length of a role, which is 1 if there is none. */
    static int length(List<ZarrAxis> all, char role) {
        return find(all, role) < 0 ? 1 : all.get(find(all, role)).length;
    }

    /** Returns those that hold several pages, the fastest first. */
    static List<Axes.Axis> stacked(List<ZarrAxis> all) {
        return IntStream.range(0, all.size())
                .mapToObj(i -> all.get(all.size() - 1 - i))
                .filter(axis -> axis.isOfPages() && axis.length > 1)
                .map(ZarrAxis::toAxis)
                .toList();
    }

    /** Returns where a page begins, given the roles along which pages follow each other, the fastest first. */
    static int[] placeOf(int page, List<ZarrAxis> all, String order) {
        int[] place = new int[all.size()];
        int rest = page;
        for (int i = 0; i < order.length(); i++) {
            int dimension = find(all, order.charAt(i));
            place[dimension] = rest % all.get(dimension).length;
            rest /= all.get(dimension).length;
        }
        return place;
    }

    static String order(List<Axes.Axis> stacked) {
        return stacked.stream().map(axis -> String.valueOf(axis.name())).collect(Collectors.joining());
    }
}
