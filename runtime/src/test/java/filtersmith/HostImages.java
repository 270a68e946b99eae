package filtersmith;

import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.internal.backend.heap.SampleBytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes and reads images of any variant for tests. */
final class HostImages {
    /** What floating noise is made of. */
    enum Noise {
        /** Any bits that a sum would round. */
        ROUGH,
        /** Small integers, whose sums are exact in any order. */
        EXACT
    }

    static final List<Border> BORDERS =
            List.of(Border.REPLICATE, Border.REFLECT, Border.MIRROR, Border.WRAP, Border.constant(7));

    private static final double[] SPECIAL = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0, 0.0};

    private HostImages() {}

    static Image of(PixelType type, Layout layout, int width, int height, Device device, double... samples) {
        byte[] bytes = new byte[samples.length * type.bytes()];
        for (int i = 0; i < samples.length; i++) {
            SampleBytes.write(bytes, i * type.bytes(), type, samples[i]);
        }
        Image image = Image.allocate(type, layout, width, height, device);
        image.copyFrom(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
        return image;
    }

    /** Returns noise in which extreme values are absent, rare or dominant, as the seed has it. */
    static Image noise(PixelType type, Layout layout, int width, int height, Device device, long seed, Noise noise) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        double extremeShare = new double[] {0, 0.002, 0.05, 0.97}[random.nextInt(4)];
        int favourite = random.nextInt(SPECIAL.length);
        double[] samples = new double[width * height * layout.channels()];
        for (int i = 0; i < samples.length; i++) {
            boolean extreme = random.nextDouble() < extremeShare;
            int special = random.nextInt(8) > 0 ? favourite : random.nextInt(SPECIAL.length);
            if (type.isInteger()) {
                int any = type.lowest() + random.nextInt(1 << (8 * type.bytes()));
                samples[i] = !extreme ? any : special % 2 == 0 ? type.highest() : type.lowest();
            } else if (extreme) {
                samples[i] = SPECIAL[special];
            } else {
                samples[i] = noise == Noise.EXACT
                        ? random.nextInt(21) - 10
                        : Math.scalb(random.nextGaussian(), random.nextInt(20));
            }
        }
        return of(type, layout, width, height, device, samples);
    }

    static Mask anyMask(int width, int height, boolean holes, Random random) {
        boolean[] cells = new boolean[width * height];
        double share = holes ? 0.3 + 0.7 * random.nextDouble() : 1;
        for (int cell = 0; cell < cells.length; cell++) {
            cells[cell] = random.nextDouble() < share;
        }
        cells[random.nextInt(cells.length)] = true;
        return Mask.of(width, height, cells).withAnchor(random.nextInt(width), random.nextInt(height));
    }

    static Image converted(PixelType type, Image image) {
        return of(type, image.layout(), image.width(), image.height(), image.device(), samples(image));
    }

    static byte[] bytes(Image image) {
        byte[] bytes = new byte
                [image.width()
                        * image.height()
                        * image.layout().channels()
                        * image.type().bytes()];
        image.copyTo(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
        return bytes;
    }

    static double[] samples(Image image) {
        byte[] bytes = bytes(image);
        int size = image.type().bytes();
        return IntStream.range(0, bytes.length / size)
                .mapToDouble(i -> SampleBytes.read(bytes, i * size, image.type()))
                .toArray();
    }

    static int[] ints(Image image) {
        return Arrays.stream(samples(image)).mapToInt(sample -> (int) sample).toArray();
    }

    /** Asserts that a computation gives the same bits on the cpu as on the reference device. */
    static void assertCpuAgrees(String what, Function<Device, Image> computation) {
        try (Device reference = Device.reference();
                Device cpu = Device.cpu(3)) {
            Image expected = computation.apply(reference);
            Image actual = computation.apply(cpu);
            int at = Arrays.mismatch(bytes(expected), bytes(actual));
            if (at >= 0) {
                int sample = at / expected.type().bytes();
                assertWithMessage(
                                "%s: sample %s of %s is %s, not %s",
                                what, sample, actual, samples(actual)[sample], samples(expected)[sample])
                        .fail();
            }
        }
    }
}
