package filtersmith.io.internal.video;

import filtersmith.io.Animation;
import filtersmith.io.Axes;
import filtersmith.io.Axes.Axis;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** So many frames in so many seconds. Pages carry it as the step of their time axis. */
public record FrameRate(int frames, int seconds) {
    /** What ffmpeg assumes too. */
    public static final FrameRate USUAL = new FrameRate(25, 1);

    private static final int NTSC_SECONDS = 1001;
    private static final int MOST_SECONDS = 1_000_000;
    private static final double BRIEFEST_REPEAT = 0.02;
    private static final double TOLERANCE = 1e-7;

    /** Returns the rate of pages that follow each other in time alone, at a known interval. */
    public static Optional<FrameRate> of(Axes axes) {
        List<Axis> stacked = axes.all().stream()
                .filter(axis -> axis.name() != 'X' && axis.name() != 'Y' && axis.length() != 1)
                .toList();
        if (stacked.size() != 1 || stacked.get(0).name() != 'T') {
            return Optional.empty();
        }
        return ofInterval(
                stacked.get(0).step().orElse(0) * secondsIn(stacked.get(0).unit()));
    }

    /** Returns the rate that shows each frame a whole number of times, or else the briefest once. */
    public static Optional<FrameRate> of(Animation animation) {
        if (animation.isEven()) {
            return ofInterval(animation.delay());
        }
        double common = animation.delays().stream()
                        .map(delay -> BigInteger.valueOf(Math.round(delay * 1000)))
                        .reduce(BigInteger.ZERO, BigInteger::gcd)
                        .doubleValue()
                / 1000;
        double briefest = animation.delays().stream().filter(delay -> delay > 0).reduce(Double.MAX_VALUE, Math::min);
        return ofInterval(common >= BRIEFEST_REPEAT ? common : Math.max(briefest, BRIEFEST_REPEAT));
    }

    private static Optional<FrameRate> ofInterval(double interval) {
        if (!Double.isFinite(interval) || interval <= 0) {
            return Optional.empty();
        }
        return IntStream.concat(IntStream.of(1, NTSC_SECONDS), IntStream.rangeClosed(2, MOST_SECONDS))
                .mapToObj(seconds -> new FrameRate((int) Math.rint(seconds / interval), seconds))
                .filter(rate -> Math.abs(rate.frames * interval / rate.seconds - 1) <= TOLERANCE)
                .filter(FrameRate::isInLowestTerms)
                .findFirst();
    }

    private boolean isInLowestTerms() {
        return BigInteger.valueOf(frames).gcd(BigInteger.valueOf(seconds)).equals(BigInteger.ONE);
    }

    /** Returns 0 for a unit that is no known time. */
    private static double secondsIn(String unit) {
        return switch (unit) {
            case "ns" -> 1e-9;
            case "us", "usec", "µs" -> 1e-6;
            case "ms", "msec" -> 1e-3;
            case "s", "sec", "second", "seconds" -> 1;
            case "min" -> 60;
            case "h", "hr" -> 3600;
            default -> 0;
        };
    }

    /** Returns the axes of a video's frames, whose number is not known before its end. */
    public Axes axes(int width, int height) {
        return axes(width, height, OptionalDouble.of((double) seconds / frames));
    }

    /** Returns the same for an animation. Only equal delays make an interval. */
    public static Axes axes(int width, int height, Animation timing) {
        return axes(width, height, timing.isEven() ? OptionalDouble.of(timing.delay()) : OptionalDouble.empty());
    }

    private static Axes axes(int width, int height, OptionalDouble interval) {
        return new Axes(List.of(
                new Axis('X', width, OptionalDouble.empty(), ""),
                new Axis('Y', height, OptionalDouble.empty(), ""),
                new Axis('T', 0, interval, "sec")));
    }
}
