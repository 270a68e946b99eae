package filtersmith.examples.pictures;

import static filtersmith.examples.pictures.Canvas.HEIGHT;
import static filtersmith.examples.pictures.Canvas.WIDTH;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Ray-traces {@code sample.png}: painted balls on a tiled floor. Its arithmetic is the same on every JVM. */
public final class SamplePicture {
    private static final int RAYS_A_SIDE = 3;

    private static final Vector EYE = new Vector(0, 1.7, -5.4);
    private static final Vector SUN = new Vector(-0.6, 0.7, -0.45).unit();
    private static final Vector WHITE = new Vector(0.95, 0.93, 0.88);
    private static final Vector RED = new Vector(0.85, 0.04, 0.03);
    private static final Vector GOLD = new Vector(1, 0.55, 0.03);
    private static final Vector BLUE = new Vector(0.02, 0.16, 0.7);
    private static final Vector SLATE = new Vector(0.04, 0.09, 0.14);
    private static final Vector HAZE = new Vector(1, 0.72, 0.48);

    /** A ball that rests on the floor. Its paint depends on the direction from its centre. */
    private record Ball(double x, double z, double radius, double gloss, UnaryOperator<Vector> paint) {
        Vector centre() {
            return new Vector(x, radius, z);
        }

        double distance(Vector from, Vector direction) {
            Vector toCentre = centre().minus(from);
            double along = toCentre.dot(direction);
            double square = radius * radius + along * along - toCentre.dot(toCentre);
            return square > 0 && along > 0 ? along - Math.sqrt(square) : Double.POSITIVE_INFINITY;
        }
    }

    private static final List<Ball> BALLS = List.of(
            new Ball(0.15, 0.9, 1.2, 0.8, side -> SLATE),
            new Ball(-1.6, -0.5, 0.75, 0.06, side -> isOdd(9 * side.y() + 5 * side.x()) ? RED : WHITE),
            new Ball(1.6, -0.7, 0.65, 0.06, side -> isOdd(11 * ripple(side)) ? GOLD : SLATE),
            new Ball(0.2, -1.6, 0.38, 0.08, side -> isDot(side.x()) && isDot(side.y()) ? WHITE : BLUE),
            new Ball(-0.75, -1.95, 0.17, 0.1, side -> GOLD),
            new Ball(4.2, 5, 0.9, 0.1, side -> RED));

    private SamplePicture() {}

    /** Draws the picture. */
    public static BufferedImage draw() {
        BufferedImage picture = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_3BYTE_BGR);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                Vector light = pixel(x, y);
                picture.getRaster().setPixel(x, y, new int[] {level(light.x()), level(light.y()), level(light.z())});
            }
        }
        return picture;
    }

    private static Vector pixel(int x, int y) {
        Vector sum = new Vector(0, 0, 0);
        for (int row = 0; row < RAYS_A_SIDE; row++) {
            for (int column = 0; column < RAYS_A_SIDE; column++) {
                double right = (x + (column + 0.5) / RAYS_A_SIDE) / WIDTH - 0.5;
                double up = 0.2 - (y + (row + 0.5) / RAYS_A_SIDE) / WIDTH;
                sum = sum.plus(trace(EYE, new Vector(right, up, 0.95).unit(), 3));
            }
        }
        return sum.times(1.0 / (RAYS_A_SIDE * RAYS_A_SIDE));
    }

    private static Vector trace(Vector from, Vector direction, int bounces) {
        Ball ball = firstBall(from, direction);
        double toFloor = direction.y() < 0 ? -from.y() / direction.y() : Double.POSITIVE_INFINITY;
        double distance = ball == null ? toFloor : ball.distance(from, direction);
        if (Double.isInfinite(distance)) {
            return HAZE.towards(new Vector(0.06, 0.25, 0.7), direction.y() / (direction.y() + 0.08));
        }
        Vector point = from.plus(direction.times(distance));
        Vector normal =
                ball == null ? new Vector(0, 1, 0) : point.minus(ball.centre()).unit();
        Vector paint = ball == null ? tile(point) : ball.paint().apply(normal);
        Vector mirrored = direction.minus(normal.times(2 * direction.dot(normal)));
        double sun = firstBall(point, SUN) == null ? Math.max(0, normal.dot(SUN)) : 0;
        Vector light = paint.times(0.22 + 0.9 * sun);
        if (bounces > 0) {
            light = light.towards(trace(point, mirrored, bounces - 1), ball == null ? 0.12 : ball.gloss());
        }
        double glint = sun > 0 ? StrictMath.pow(Math.max(0, mirrored.dot(SUN)), 150) : 0;
        return light.plus(WHITE.times(glint)).towards(HAZE, distance * distance / (distance * distance + 2500));
    }

    private static @Nullable Ball firstBall(Vector from, Vector direction) {
        Ball first = null;
        double nearest = Double.POSITIVE_INFINITY;
        for (Ball ball : BALLS) {
            double distance = ball.distance(from, direction);
            if (distance < nearest) {
                first = ball;
                nearest = distance;
            }
        }
        return first;
    }

    private static Vector tile(Vector point) {
        double u = 1.3 * point.x() + 0.75 * point.z();
        double v = 1.3 * point.z() - 0.75 * point.x();
        double vein = Math.abs(StrictMath.sin(14 * u + 3 * StrictMath.sin(5 * v) + StrictMath.sin(17 * v + 6 * u)));
        return isOdd(u) == isOdd(v) ? WHITE.times(0.72 + 0.28 * Math.sqrt(vein)) : SLATE.times(1.5 - 0.6 * vein);
    }

    private static double ripple(Vector side) {
        return side.x() + 0.1 * StrictMath.sin(9 * side.y());
    }

    private static boolean isDot(double coordinate) {
        return StrictMath.cos(22 * coordinate) > 0.4;
    }

    private static boolean isOdd(double value) {
        return ((long) Math.floor(value) & 1) == 1;
    }

    private static int level(double light) {
        return (int) Math.round(255 * Math.sqrt(Math.min(1, light)));
    }

    /** Writes {@code examples/sample.png}, when run in the repository's root. */
    public static void main(String[] args) {
        Pictures.write(draw(), Path.of("examples", "sample.png"));
    }
}
