package filtersmith.io.internal.moving;

import filtersmith.Affine;
import filtersmith.io.Movement;
import filtersmith.io.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Keeps each pixel at its place on the earth. */
public final class Placements {
    private static final int RASTER_TYPE_KEY = 1025;
    private static final int PIXEL_IS_POINT = 2;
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
        boolean scaled = old.pixelScale().size() >= 2
                && old.pixelScale().get(0) != 0
                && old.pixelScale().get(1) != 0;
        if (scaled && old.tiePoints().size() >= TIE) {
            return Optional.of(ofGrid(old, matrixOfTie(old), toOld, movement));
        }
        if (old.transformation().size() == MATRIX) {
            return Optional.of(ofGrid(old, old.transformation(), toOld, movement));
        }
        if (old.tiePoints().size() >= TIE) {
            List<Double> ties =
                    movedTies(old.tiePoints(), inRaster(old, movement.toResult().orElseThrow()));
            return Optional.of(with(old, ties, List.of(), List.of()));
        }
        return scaled && movement.keepsDirections()
                ? Optional.of(with(old, List.of(), scale(old, toOld), List.of()))
                : Optional.empty();
    }

    /** Returns a map between corners as one between centres. */
    public static Affine betweenCentres(Affine map) {
        return new Affine(1, 0, 0.5, 0, 1, 0.5).then(map).then(new Affine(1, 0, -0.5, 0, 1, -0.5));
    }

    /** GeoTIFF counts from the first pixel's corner, or from its centre if a pixel is a point. */
    private static Affine inRaster(Placement placement, Affine map) {
        List<Integer> keys = placement.keys();
        for (int i = 4; i + 3 < keys.size(); i += 4) {
            if (keys.get(i) == RASTER_TYPE_KEY && keys.get(i + 1) == 0 && keys.get(i + 3) == PIXEL_IS_POINT) {
                return betweenCentres(map);
            }
        }
        return map;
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
