package filtersmith.filters;

import static filtersmith.Layout.C1;
import static filtersmith.filters.SampleGrid.upload;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.PixelType;
import java.util.stream.IntStream;

/** The picture on which the values of NumPy 2.5 and scikit-image 0.26 in these tests were recorded. */
final class RecordedScene {
    static final int WIDTH = 37;
    static final int HEIGHT = 29;

    private RecordedScene() {}

    /** Returns bright patches on a noisy ramp, from 0 to 240. */
    static double[] samples(int seed) {
        return IntStream.range(0, WIDTH * HEIGHT)
                .mapToDouble(i -> {
                    int x = i % WIDTH;
                    int y = i / WIDTH;
                    return ((x / 6 + y / 5) % 3 == 0 ? 110 : 0) + 2 * x + (x * x * 7 + y * y * 13 + x * y * seed) % 61;
                })
                .toArray();
    }

    static Image image(int seed, PixelType type, Device device) {
        return upload(samples(seed), type, C1, WIDTH, device);
    }
}
