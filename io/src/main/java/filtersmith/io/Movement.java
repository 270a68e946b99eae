package filtersmith.io;

import filtersmith.Affine;
import filtersmith.Size;
import java.util.Optional;

/**
 * How a picture was cut, scaled, turned or warped into another.
 *
 * @param toSource from a place in the result to the same place in the source, as {@link filtersmith.ToInput} counts them;
 *     empty if no affine map is known to do that
 */
public record Movement(Size from, Size to, Optional<Affine> toSource) {
    /** What rounding leaves of a term that should be 0, beside one of 1. */
    private static final double NEGLIGIBLE = 1e-12;

    /** Takes a map that cannot be undone for an unknown one. */
    public Movement {
        toSource =
                toSource.filter(map -> Double.isFinite(1 / determinant(map) + determinant(map) + map.x0() + map.y0()));
    }

    /** Returns the movement of a picture that stays as it is. */
    public static Movement none(Size size) {
        return new Movement(size, size, Optional.of(Affine.IDENTITY));
    }

    /** Returns this movement followed by another. */
    public Movement then(Movement next) {
        return new Movement(from, next.to, toSource.flatMap(first -> next.toSource.map(last -> last.then(first))));
    }

    /** Returns the map from the source to the result. */
    public Optional<Affine> toResult() {
        return toSource.map(map -> {
            double determinant = determinant(map);
            Affine linear = new Affine(
                    map.yy() / determinant,
                    -map.xy() / determinant,
                    0,
                    -map.yx() / determinant,
                    map.xx() / determinant,
                    0);
            return new Affine(1, 0, -map.x0(), 0, 1, -map.y0()).then(linear);
        });
    }

    /** Returns whether the picture was only cut, padded, shifted or scaled, and neither turned nor mirrored. */
    public boolean keepsDirections() {
        return toSource.filter(map -> map.xx() > 0
                        && map.yy() > 0
                        && Math.abs(map.xy()) + Math.abs(map.yx()) <= NEGLIGIBLE * (map.xx() + map.yy()))
                .isPresent();
    }

    /** Returns whether the result shows the whole source and nothing else, the same way up. */
    public boolean onlyScales() {
        return keepsDirections()
                && toSource.filter(map -> Math.abs(map.x0())
                                        + Math.abs(map.y0())
                                        + Math.abs(map.xx() * to.width() - from.width())
                                        + Math.abs(map.yy() * to.height() - from.height())
                                < 1e-6)
                        .isPresent();
    }

    /** Returns whether every pixel stays where it is. */
    public boolean isNone() {
        return from.equals(to) && onlyScales();
    }

    private static double determinant(Affine map) {
        return map.xx() * map.yy() - map.xy() * map.yx();
    }
}
