package filtersmith.internal.backend;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.graph.Shape;
import java.lang.reflect.Proxy;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The arithmetic of wrapped pointers, which needs no GPU. */
class BorrowedMemoryTest {
    private record Lent(long address, long bytes) implements Memory {
        @Override
        public void close() {}
    }

    @Test
    void theMemoryStartsAlignedAndEndsWithTheLastPixel() {
        View view = wrap(PixelType.U16, 4096 + 6, 100, 5, 3);
        assertThat(view.memory()).isEqualTo(new Lent(4096, 6 + 200 + 10));
        assertThat(view.offset()).isEqualTo(6);
    }

    @ParameterizedTest
    @CsvSource({
        "4096, 8, takes 10",
        "4096, -10, -10 bytes",
        "0, 10, cannot lie at 0x0",
        "-4096, 10, cannot lie",
        "4096, 9223372036854775806, cannot lie",
        "4097, 10, multiples",
        "4096, 11, multiples"
    })
    void badAddressesAndStepsAreRefused(long address, long step, String fact) {
        assertThat(assertThrows(IllegalArgumentException.class, () -> wrap(PixelType.U16, address, step, 5, 3)))
                .hasMessageThat()
                .contains(fact);
    }

    @Test
    void overlapIsNeverMissedAndIsExactForEqualSteps() {
        Random random = new Random(5);
        for (int round = 0; round < 20_000; round++) {
            View a = anyView(random);
            View b = anyView(random);
            boolean shared = bytesOf(a).intersects(bytesOf(b));
            if (shared || a.step() == b.step()) {
                assertWithMessage("%s and %s", a, b)
                        .that(Overlap.between(a.rows(), b.rows()))
                        .isEqualTo(shared);
            }
        }
    }

    private static View anyView(Random random) {
        return wrap(
                PixelType.U8,
                480 + random.nextInt(64),
                9 + random.nextInt(2),
                1 + random.nextInt(9),
                1 + random.nextInt(5));
    }

    private static BitSet bytesOf(View view) {
        BitSet bytes = new BitSet();
        for (int y = 0; y < view.height(); y++) {
            int start = (int) (view.memory().address() + view.offset() + y * view.step());
            bytes.set(start, start + view.width());
        }
        return bytes;
    }

    private static View wrap(PixelType type, long address, long step, int width, int height) {
        Accelerator lender = (Accelerator) Proxy.newProxyInstance(
                Accelerator.class.getClassLoader(),
                new Class<?>[] {Accelerator.class},
                (proxy, borrow, range) -> new Lent((long) range[0], (long) range[2] - (long) range[0]));
        return Views.wrap(lender, new Shape(type, Layout.C1, width, height), address, step);
    }
}
