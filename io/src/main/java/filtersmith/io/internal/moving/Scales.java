package filtersmith.io.internal.moving;

import filtersmith.Affine;
import filtersmith.io.Axes;
import filtersmith.io.Axes.Axis;
import filtersmith.io.Movement;
import filtersmith.io.Resolution;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** Keeps lengths in a picture what they were. A scale ends where pixels are no longer rectangles of one size. */
public final class Scales {
    /** A file's sides of a square pixel may differ in their last digits. */
    private static final double SKEW = 1e-4;

    private Scales() {}

    /** The width and height of a pixel. */
    private record Sides(double width, double height) {
        Optional<Sides> moved(Movement movement) {
            return movement.toSource().flatMap(map -> {
                double across = Math.hypot(map.xx() * width, map.yx() * height);
                double down = Math.hypot(map.xy() * width, map.yy() * height);
                double dot = map.xx() * map.xy() * width * width + map.yx() * map.yy() * height * height;
                return Math.abs(dot) <= SKEW * across * down && Double.isFinite(1 / (across * down) + across * down)
                        ? Optional.of(new Sides(across, down))
                        : Optional.empty();
            });
        }
    }

    public static Optional<Resolution> moved(Resolution old, Movement movement) {
        return new Sides(1 / old.x(), 1 / old.y())
                .moved(movement)
                .map(pixel -> new Resolution(tidy(1 / pixel.width), tidy(1 / pixel.height), old.unit()));
    }

    /** Returns the axes with their new lengths, and without a scale that no longer holds. */
    public static Axes moved(Axes old, Movement movement, Consumer<String> lose) {
        Axis x = axis(old, 'X');
        Axis y = axis(old, 'Y');
        List<Axis> sides = movement.toSource()
                .flatMap(map -> alongAxes(x, y, map).or(() -> turned(x, y, movement)))
                .orElseGet(() -> {
                    if (x.step().isPresent() || y.step().isPresent()) {
                        lose.accept("the size of a pixel");
                    }
                    return List.of(unscaled('X'), unscaled('Y'));
                });
        return new Axes(old.all().stream()
                .map(axis -> switch (axis.name()) {
                    case 'X' ->
                        new Axis(
                                'X',
                                movement.to().width(),
                                sides.get(0).step(),
                                sides.get(0).unit());
                    case 'Y' ->
                        new Axis(
                                'Y',
                                movement.to().height(),
                                sides.get(1).step(),
                                sides.get(1).unit());
                    default -> axis;
                })
                .toList());
    }

    private static Optional<List<Axis>> alongAxes(Axis x, Axis y, Affine map) {
        if (map.xy() == 0 && map.yx() == 0) {
            return Optional.of(List.of(times(x, map.xx()), times(y, map.yy())));
        }
        return map.xx() == 0 && map.yy() == 0
                ? Optional.of(List.of(times(y, map.yx()), times(x, map.xy())))
                : Optional.empty();
    }

    private static Optional<List<Axis>> turned(Axis x, Axis y, Movement movement) {
        return x.step().isEmpty() || y.step().isEmpty() || !x.unit().equals(y.unit())
                ? Optional.empty()
                : new Sides(x.step().getAsDouble(), y.step().getAsDouble())
                        .moved(movement)
                        .map(pixel -> List.of(withStep(x, pixel.width), withStep(y, pixel.height)));
    }

    private static Axis times(Axis axis, double factor) {
        return axis.step().isEmpty() ? axis : withStep(axis, axis.step().getAsDouble() * Math.abs(factor));
    }

    private static Axis withStep(Axis axis, double step) {
        return new Axis(axis.name(), axis.length(), OptionalDouble.of(tidy(step)), axis.unit());
    }

    private static Axis axis(Axes axes, char name) {
        return axes.all().stream()
                .filter(axis -> axis.name() == name)
                .findFirst()
                .orElse(unscaled(name));
    }

    private static Axis unscaled(char name) {
        return new Axis(name, 0, OptionalDouble.empty(), "");
    }

    /** So that 300 dpi are still 300 after a turn. */
    private static double tidy(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(value).round(new MathContext(13)).doubleValue()
                : value;
    }
}
