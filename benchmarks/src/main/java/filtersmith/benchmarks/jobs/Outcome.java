package filtersmith.benchmarks.jobs;

import filtersmith.Image;
import filtersmith.Measured;
import java.util.ArrayList;
import java.util.List;

/** The images and measurements that a job gave. */
public record Outcome(List<Image> images, List<Measured<?>> measurements) implements AutoCloseable {
    /** Floating sums may group their terms differently, and a variance magnifies that. */
    private static final double SHARE_OF_RANGE = 2e-4;

    static Outcome of(Object result) {
        Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>());
        outcome.add(result);
        return outcome;
    }

    private void add(Object result) {
        if (result instanceof Image image) {
            images.add(image);
        } else if (result instanceof Measured<?> measured) {
            measurements.add(measured);
        } else if (result instanceof EnergyFilter.Result<?> energy) {
            add(List.of(energy.squares(), energy.peak()));
        } else {
            ((List<?>) result).forEach(this::add);
        }
    }

    /** Throws unless both are the same, but for the rounding of floating sums. */
    public void requireSame(String name, Outcome expected) {
        if (images.size() != expected.images.size() || measurements.size() != expected.measurements.size()) {
            throw new IllegalStateException(name + " gives other results than its steps.");
        }
        for (int i = 0; i < images.size(); i++) {
            requireSame(name, expected.images.get(i), images.get(i));
        }
        for (int i = 0; i < measurements.size(); i++) {
            try (Image want = expected.measurements.get(i).toImage();
                    Image got = measurements.get(i).toImage()) {
                requireSame(name, want, got);
            }
        }
    }

    private static void requireSame(String name, Image expected, Image actual) {
        Difference difference = Difference.between(expected, actual);
        double allowed = expected.type().isInteger() ? 1 : SHARE_OF_RANGE * difference.range();
        if (!(difference.largest() <= allowed) || (expected.type().isInteger() && difference.share() > 0.001)) {
            throw new IllegalStateException(name + " differs from its steps: " + difference + ".");
        }
    }

    @Override
    public void close() {
        images.forEach(Image::close);
        measurements.forEach(Measured::close);
    }
}
