package filtersmith.benchmarks.gpu;

import static filtersmith.benchmarks.jobs.Difference.bytesOf;
import static filtersmith.benchmarks.jobs.Difference.sample;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.TiledFilter;
import java.nio.ByteBuffer;
import java.util.List;

/** Holds what a benchmark times against the cpu back end, in the first and last rows of the image. */
final class PixelCheck {
    private static final int ROWS = 160;
    /** Floating sums may group their terms differently. */
    private static final double TOLERANCE = 1e-5;

    private PixelCheck() {}

    /** Runs the filter once, and throws if its pixels are wrong. */
    static void require(String name, ImageFilter filter, Image source, Image target) {
        try (Device cpu = Device.cpu()) {
            int lastTop = target.height() - ROWS;
            // Copied first, because an AC4 result keeps the alpha that was there.
            Image first = copy(target.roi(0, 0, target.width(), ROWS), cpu);
            Image last = copy(target.roi(0, lastTop, target.width(), ROWS), cpu);
            filter.run(List.of(source), target);
            // Tiles bring rows to the CPU with the neighbours that they have in their parent.
            ImageFilter onCpu = TiledFilter.of(filter, List.of(cpu));
            onCpu.run(List.of(source.roi(0, 0, source.width(), ROWS)), first);
            onCpu.run(List.of(source.roi(0, lastTop, source.width(), ROWS)), last);
            requireSame(name, first, target.roi(0, 0, target.width(), ROWS));
            requireSame(name, last, target.roi(0, lastTop, target.width(), ROWS));
        }
    }

    static Image copy(Image image, Device device) {
        Image copy = Image.allocate(image.type(), image.layout(), image.width(), image.height(), device);
        image.copyTo(copy);
        return copy;
    }

    static void requireIdentical(String name, Image expected, Image actual) {
        if (!bytesOf(expected).equals(bytesOf(actual))) {
            throw new IllegalStateException(name + " differs from its steps.");
        }
    }

    static void requireSame(String name, Image expected, Image actual) {
        requireNear(name, expected, actual, 0);
    }

    /** Integer samples may differ by {@code steps}, for a peer that rounds in another way. */
    static void requireNear(String name, Image expected, Image actual, int steps) {
        boolean integers = new Variant(expected.type(), expected.layout()).isInteger();
        requireWithin(name, expected, actual, integers ? steps : TOLERANCE);
    }

    static void requireWithin(String name, Image expected, Image actual, double allowed) {
        ByteBuffer want = bytesOf(expected);
        ByteBuffer got = bytesOf(actual);
        PixelType type = expected.type();
        for (int at = want.equals(got) ? want.limit() : 0; at < want.limit(); at += type.bytes()) {
            if (!(Math.abs(sample(want, at, type) - sample(got, at, type)) <= allowed)) {
                int pixel = at / type.bytes() / expected.layout().channels();
                throw new IllegalStateException(name + " is wrong at (" + pixel % expected.width() + ", "
                        + pixel / expected.width() + ") of the rows that were checked: "
                        + sample(got, at, type) + " is not " + sample(want, at, type) + ".");
            }
        }
    }
}
