package filtersmith.benchmarks.cpu.measure;

import static filtersmith.benchmarks.cpu.measure.Subject.HEIGHT;
import static filtersmith.benchmarks.cpu.measure.Subject.WIDTH;

import filtersmith.Device;
import filtersmith.Image16uC1;
import filtersmith.Image32fC1;
import filtersmith.Image64fC1;
import filtersmith.Image8uC1;
import filtersmith.LabelFilter;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@link UserMeasures} beside the same as plain loops over arrays. Every result is a whole number. */
final class UserHeats {
    private static final int LEVEL = 60_000;
    private static final int CAPACITY = 10_000;

    private final Device device;
    private final byte[] bytes = Subject.NOISE.samples();
    private final byte[] blobs = Subject.BLOBS.samples();
    private final short[] shorts = new short[bytes.length];
    private final float[] floats = new float[bytes.length];

    UserHeats(Device device) {
        this.device = device;
        for (int i = 0; i < bytes.length; i++) {
            shorts[i] = (short) ((bytes[i] << 8) | (bytes[bytes.length - 1 - i] & 0xFF));
            floats[i] = bytes[i];
        }
    }

    List<Heat> all() {
        Image8uC1 noise = Image8uC1.from(bytes, WIDTH, HEIGHT, device);
        Image8uC1 shapes = Image8uC1.from(blobs, WIDTH, HEIGHT, device);
        Image16uC1 deep = Image16uC1.from(shorts, WIDTH, HEIGHT, device);
        Image32fC1 real = Image32fC1.from(floats, WIDTH, HEIGHT, device);
        Image32fC1 labelled = LabelFilter.of().apply(shapes);
        float[] labels = labelled.toArray();
        return List.of(
                heat("bright area of 16u", Subject.NOISE, () -> brightArea(deep), () -> brightArea(shorts)),
                heat(
                        "histogram of 16u in 1024 bins",
                        Subject.NOISE,
                        () -> CoarseHistogramFilter.of().apply(deep).counts().toLongs(),
                        () -> histogram(shorts)),
                heat(
                        "squared error of 8u",
                        Subject.NOISE,
                        () -> new long[] {
                            SquaredGapFilter.of().apply(noise, shapes).squares().asLong()
                        },
                        () -> squaredError(bytes, blobs)),
                heat(
                        "focus of 32f",
                        Subject.NOISE,
                        () -> new long[] {
                            (long) FocusFilter.of().apply(real).energy().asDouble()
                        },
                        () -> focus(floats)),
                heat(
                        "co-occurrence of 8u",
                        Subject.NOISE,
                        () -> CooccurrenceFilter.of().apply(noise).pairs().toLongs(),
                        () -> cooccurrence(bytes)),
                heat(
                        "co-occurrence of 8u",
                        Subject.BLOBS,
                        () -> CooccurrenceFilter.of().apply(shapes).pairs().toLongs(),
                        () -> cooccurrence(blobs)),
                heat("centroids of 32f labels", Subject.BLOBS, () -> centroids(labelled), () -> centroids(labels)));
    }

    private static Heat heat(String name, Subject subject, Supplier<long[]> ours, Supplier<long[]> plain) {
        long[][] results = {{}, {}};
        return new Heat(
                name,
                subject.label(),
                Heat.Peer.PLAIN_JAVA,
                () -> results[0] = ours.get(),
                () -> results[1] = plain.get(),
                () -> Arrays.equals(results[0], results[1]));
    }

    private static long[] brightArea(Image16uC1 in) {
        BrightAreaFilter.Result<Image64fC1> result = BrightAreaFilter.of(LEVEL).apply(in);
        int place = result.peak().place().map(at -> at.y() * WIDTH + at.x()).orElseThrow();
        return new long[] {
            result.area().asLong(), result.light().asLong(), result.peak().asLong(), place
        };
    }

    private static long[] brightArea(short[] samples) {
        long area = 0;
        long light = 0;
        int peak = -1;
        int place = -1;
        for (int i = 0; i < samples.length; i++) {
            int sample = samples[i] & 0xFFFF;
            if (sample > peak) {
                peak = sample;
                place = i;
            }
            if (sample > LEVEL) {
                area++;
                light += sample;
            }
        }
        return new long[] {area, light, peak, place};
    }

    private static long[] histogram(short[] samples) {
        long[] counts = new long[1024];
        for (short sample : samples) {
            counts[(sample & 0xFFFF) >> 6]++;
        }
        return counts;
    }

    private static long[] squaredError(byte[] a, byte[] b) {
        long squares = 0;
        for (int i = 0; i < a.length; i++) {
            int difference = (a[i] & 0xFF) - (b[i] & 0xFF);
            squares += (long) difference * difference;
        }
        return new long[] {squares};
    }

    private static long[] focus(float[] samples) {
        double energy = 0;
        for (int y = 0; y < HEIGHT; y++) {
            int above = Math.max(y - 1, 0) * WIDTH;
            int row = y * WIDTH;
            int below = Math.min(y + 1, HEIGHT - 1) * WIDTH;
            for (int x = 0; x < WIDTH; x++) {
                float laplacian = samples[above + x]
                        + samples[row + Math.max(x - 1, 0)]
                        + samples[row + Math.min(x + 1, WIDTH - 1)]
                        + samples[below + x]
                        - 4 * samples[row + x];
                energy += laplacian * laplacian;
            }
        }
        return new long[] {(long) energy};
    }

    private static long[] cooccurrence(byte[] samples) {
        long[] pairs = new long[256];
        for (int row = 0; row < samples.length; row += WIDTH) {
            int last = row + WIDTH - 1;
            for (int i = row; i < last; i++) {
                pairs[(samples[i] & 0xF0) | ((samples[i + 1] & 0xFF) >> 4)]++;
            }
            pairs[(samples[last] & 0xF0) | ((samples[last] & 0xFF) >> 4)]++;
        }
        return pairs;
    }

    private static long[] centroids(Image32fC1 labels) {
        CentroidsFilter.Result<Image64fC1> result = CentroidsFilter.of(CAPACITY).apply(labels);
        return joined(
                result.areas().toLongs(), result.xs().toLongs(), result.ys().toLongs());
    }

    private static long[] centroids(float[] labels) {
        long[] areas = new long[CAPACITY];
        long[] xs = new long[CAPACITY];
        long[] ys = new long[CAPACITY];
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                int label = (int) labels[y * WIDTH + x];
                if (label > 0) {
                    areas[label]++;
                    xs[label] += x;
                    ys[label] += y;
                }
            }
        }
        return joined(areas, xs, ys);
    }

    private static long[] joined(long[]... parts) {
        return Stream.of(parts).flatMapToLong(Arrays::stream).toArray();
    }
}
