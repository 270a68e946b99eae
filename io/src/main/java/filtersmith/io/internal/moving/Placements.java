package filtersmith.io.internal.moving;

import filtersmith.Affine;
import filtersmith.io.Movement;
import filtersmith.io.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Keeps each pixel at its place on the earth. */
public final class Placements {
    private static final int TIE = 6;
    private static final int MATRIX = 16;

    private Placements() {}

    /** Returns nothing if no placement can describe the result. */
    public static Optional<Placement> moved(Placement old, Movement movement) {
        if (old.tiePoints().isEmpty()
                && old.pixelScale().isEmpty()
                && old.transformation().isEmpty()) {
            return Optional.of(old);
        }
        if (movement.toSource().isEmpty()) {
            return Optional.empty();
        }
        Affine toOld = inRaster(old, movement.toSource().orElseThrow());
        Optional<List<Double>> matrix = matrix(old);
        if (matrix.isPresent()) {
            return Optional.of(ofGrid(old, matrix.get(), toOld, movement));
        }
        if (old.tiePoints().size() >= TIE) {
            List<Double> ties =
                    movedTies(old.tiePoints(), inRaster(old, movement.toResult().orElseThrow()));
            return Optional.of(with(old, ties, List.of(), List.of()));
        }
        return isScaled(old) && movement.keepsDirections()
                ? Optional.of(with(old, List.of(), scale(old, toOld), List.of()))
                : Optional.empty();
    }

    /** Returns the map from a picture's corner-based coordinates to places, if the placement is a grid. */
    public static Optional<Affine> grid(Placement placement) {
        double shift = -cornerToOrigin(placement);
        return matrix(placement)
                .map(m -> new Affine(1, 0, shift, 0, 1, shift)
                        .then(new Affine(m.get(0), m.get(1), m.get(3), m.get(4), m.get(5), m.get(7))))
                .filter(map -> Double.isFinite(map.xx() + map.xy() + map.x0() + map.yx() + map.yy() + map.y0()));
    }

    /** Takes a map from a picture's corner-based coordinates to places. */
    public static Placement of(Optional<Affine> grid, List<Integer> keys) {
        Placement system = new Placement(List.of(), List.of(), List.of(), keys, List.of(), "");
        return grid.map(m -> m.xy() == 0 && m.yx() == 0 && m.xx() > 0 && m.yy() < 0
                        ? with(system, numbers(0, 0, 0, m.x0(), m.y0(), 0), numbers(m.xx(), -m.yy(), 0), List.of())
                        : with(
                                system,
                                List.of(),
                                List.of(),
                                numbers(m.xx(), m.xy(), 0, m.x0(), m.yx(), m.yy(), 0, m.y0(), 0, 0, 0, 0, 0, 0, 0, 1)))
                .orElse(system);
    }

    /** Returns the column and row of each tie point, counted from the corner, and then its x, y and z. */
    public static List<List<Double>> controlPoints(Placement placement) {
        List<Double> ties = placement.tiePoints();
        double shift = cornerToOrigin(placement);
        return IntStream.range(0, ties.size() / TIE)
                .mapToObj(point -> ties.subList(point * TIE, point * TIE + TIE))
                .map(tie -> numbers(tie.get(0) + shift, tie.get(1) + shift, tie.get(3), tie.get(4), tie.get(5)))
                .toList();
    }

    private static double cornerToOrigin(Placement placement) {
        return new GeoKeys(placement).pixelIsPoint() ? 0.5 : 0;
    }

    private static Optional<List<Double>> matrix(Placement placement) {
        return isScaled(placement) && placement.tiePoints().size() >= TIE
                ? Optional.of(matrixOfTie(placement))
                : Optional.of(placement.transformation()).filter(terms -> terms.size() == MATRIX);
    }

    private static boolean isScaled(Placement placement) {
        List<Double> scale = placement.pixelScale();
        return scale.size() >= 2 && scale.get(0) != 0 && scale.get(1) != 0;
    }

    /** Returns a map between corners as one between centres. */
    public static Affine betweenCentres(Affine map) {
        return new Affine(1, 0, 0.5, 0, 1, 0.5).then(map).then(new Affine(1, 0, -0.5, 0, 1, -0.5));
    }

    /** GeoTIFF counts from the first pixel's corner, or from its centre if a pixel is a point. */
    private static Affine inRaster(Placement placement, Affine map) {
        return new GeoKeys(placement).pixelIsPoint() ? betweenCentres(map) : map;
    }

    private static List<Double> matrixOfTie(Placement placement) {
        List<Double> tie = placement.tiePoints();
        double x = placement.pixelScale().get(0);
        double y = placement.pixelScale().get(1);
        double z = placement.pixelScale().size() > 2 ? placement.pixelScale().get(2) : 0;
        return numbers(
                x,
                0,
                0,
                tie.get(3) - tie.get(0) * x,
                0,
                -y,
                0,
                tie.get(4) + tie.get(1) * y,
                0,
                0,
                z,
                tie.get(5) - tie.get(2) * z,
                0,
                0,
                0,
                1);
    }

    /** A grid that is north up gets a tie point and a scale, which more programs read than a matrix. */
    private static Placement ofGrid(Placement old, List<Double> matrix, Affine toOld, Movement movement) {
        double[] m = matrix.stream().mapToDouble(term -> term).toArray();
        for (int row = 0; row < MATRIX; row += 4) {
            double perColumn = m[row];
            double perRow = m[row + 1];
            m[row] = perColumn * toOld.xx() + perRow * toOld.yx();
            m[row + 1] = perColumn * toOld.xy() + perRow * toOld.yy();
            m[row + 3] += perColumn * toOld.x0() + perRow * toOld.y0();
        }
        boolean alongAxes = DoubleStream.of(m[1], m[2], m[4], m[6], m[8], m[9]).allMatch(term -> term == 0);
        boolean staysTied = old.transformation().isEmpty() && movement.keepsDirections();
        return alongAxes && (staysTied || (m[0] > 0 && m[5] < 0))
                ? with(old, numbers(0, 0, 0, m[3], m[7], m[11]), numbers(m[0], -m[5], m[10]), List.of())
                : with(old, List.of(), List.of(), numbers(m));
    }

    private static List<Double> movedTies(List<Double> ties, Affine toNew) {
        List<Double> moved = new ArrayList<>(ties);
        for (int i = 0; i + TIE <= ties.size(); i += TIE) {
            moved.set(i, toNew.x(ties.get(i), ties.get(i + 1)));
            moved.set(i + 1, toNew.y(ties.get(i), ties.get(i + 1)));
        }
        return moved;
    }

    private static List<Double> scale(Placement old, Affine toOld) {
        List<Double> scale = new ArrayList<>(old.pixelScale());
        scale.set(0, scale.get(0) * toOld.xx());
        scale.set(1, scale.get(1) * toOld.yy());
        return scale;
    }

    private static Placement with(Placement old, List<Double> ties, List<Double> scale, List<Double> matrix) {
        return new Placement(ties, scale, matrix, old.keys(), old.keyNumbers(), old.keyText());
    }

    private static List<Double> numbers(double... terms) {
        return DoubleStream.of(terms).map(term -> term + 0.0).boxed().toList();
    }
}
