package filtersmith.devices;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.Connectivity;
import filtersmith.Device;
import filtersmith.DistanceFilter;
import filtersmith.DoubleLabelFilter;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.LabelFilter;
import filtersmith.PrimitiveFilter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The CPU's primitives where they cut an image: between threads' bands, and between words of 64 pixels. */
final class CpuSeamsTest {
    private static final List<PrimitiveFilter<?>> PRIMITIVES = List.of(
            LabelFilter.of(Connectivity.EIGHT),
            DoubleLabelFilter.of(Connectivity.FOUR),
            HysteresisFilter.of(100, 254, Connectivity.EIGHT),
            HysteresisFilter.of(130, 254, Connectivity.FOUR),
            DistanceFilter.of());

    @AutoClose
    private final Device cpu = Device.cpu(3);

    @AutoClose
    private final Device reference = Device.reference();

    @Test
    void objectsCrossBands() {
        Random random = new Random(1);
        assertAllMatch(450, 451, (x, y) -> random.nextInt(100) < 59 ? random.nextInt(1, 256) : 0);
        // A comb that only its last row joins, with one seed.
        assertAllMatch(450, 451, (x, y) -> x == 448 && y == 3 ? 255 : x % 2 == 0 || y == 450 ? 200 : 0);
        assertAllMatch(450, 451, (x, y) -> (x + y) % 2 == 0 ? 200 + y / 400 * 55 : 0);
        assertAllMatch(450, 451, (x, y) -> random.nextInt(30_000) == 0 ? 0 : 200);
    }

    @Test
    void runsCrossWords() {
        Random random = new Random(2);
        for (int width : new int[] {1, 63, 64, 65, 128, 191}) {
            for (int percent : new int[] {0, 40, 60, 97, 100}) {
                assertAllMatch(width, 9, (x, y) -> random.nextInt(100) < percent ? random.nextInt(1, 256) : 0);
            }
        }
    }

    @Test
    void distancesAreExactWhereTheCubeOfTheWidthExceedsALong() {
        int width = 4_300_000;
        byte[] row = new byte[width];
        Arrays.fill(row, 1, width - 1, (byte) 1);
        byte[] rows = Arrays.copyOf(row, 2 * width);
        Arrays.fill(rows, width, 2 * width, (byte) 1);
        rows[width + width / 2] = 0;
        float[] distances =
                DistanceFilter.of().apply(Image8uC1.from(rows, width, 2, cpu)).toArray();
        assertThat(distances[width / 2]).isEqualTo(1f);
        assertThat(distances[width / 2 - 1000]).isEqualTo((float) Math.hypot(1000, 1));
        assertThat(distances[1000]).isEqualTo(1000f);
    }

    private void assertAllMatch(int width, int height, IntBinaryOperator samples) {
        byte[] bytes = new byte[width * height];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) samples.applyAsInt(i % width, i / width);
        }
        for (PrimitiveFilter<?> filter : PRIMITIVES) {
            ByteBuffer actual = bytesOf(filter.apply(Image8uC1.from(bytes, width, height, cpu)));
            ByteBuffer expected = bytesOf(filter.apply(Image8uC1.from(bytes, width, height, reference)));
            assertWithMessage("the first wrong byte of %s on %sx%s", filter, width, height)
                    .that(actual.mismatch(expected))
                    .isEqualTo(-1);
        }
    }

    private static ByteBuffer bytesOf(Image image) {
        ByteBuffer bytes = ByteBuffer.allocate(
                image.width() * image.height() * image.type().bytes());
        image.copyTo(bytes);
        return bytes.clear();
    }
}
