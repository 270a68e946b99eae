package filtersmith.npp;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.npp.NppStatus.NPP_ALIGNMENT_ERROR;
import static filtersmith.npp.NppStatus.NPP_ANCHOR_ERROR;
import static filtersmith.npp.NppStatus.NPP_DOUBLE_SIZE_WARNING;
import static filtersmith.npp.NppStatus.NPP_INVALID_DEVICE_POINTER_ERROR;
import static filtersmith.npp.NppStatus.NPP_MASK_SIZE_ERROR;
import static filtersmith.npp.NppStatus.NPP_NOT_EVEN_STEP_ERROR;
import static filtersmith.npp.NppStatus.NPP_NOT_SUPPORTED_MODE_ERROR;
import static filtersmith.npp.NppStatus.NPP_NULL_POINTER_ERROR;
import static filtersmith.npp.NppStatus.NPP_OUT_OFF_RANGE_ERROR;
import static filtersmith.npp.NppStatus.NPP_STEP_ERROR;
import static filtersmith.npp.NppStatus.NPP_SUCCESS;
import static filtersmith.npp.NppiBorderType.NPP_BORDER_CONSTANT;
import static filtersmith.npp.NppiBorderType.NPP_BORDER_MIRROR;
import static filtersmith.npp.NppiBorderType.NPP_BORDER_NONE;
import static filtersmith.npp.NppiBorderType.NPP_BORDER_REPLICATE;
import static filtersmith.npp.NppiBorderType.NPP_BORDER_WRAP;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.filters.OnDevice;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What the recordings cannot show: the checks that NPP lacks, the extensions, and rules that they leave room in. */
final class NppiTest extends OnDevice {
    private static final NppiPoint CORNER = new NppiPoint(0, 0);

    @Override
    protected Device open() {
        return Device.cpu();
    }

    private NppPointer memory(int... bytes) {
        NppPointer pointer = NppPointer.allocate(device, bytes.length);
        pointer.write(bytes(bytes));
        return pointer;
    }

    private static byte[] bytes(int... values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < values.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return bytes;
    }

    private static byte[] read(NppPointer pointer, int length) {
        byte[] bytes = new byte[length];
        pointer.read(bytes);
        return bytes;
    }

    /** Spoils arguments, by their index, of a 3x3 filter that uses the whole of a 6x6 source and a 4x4 destination. */
    private NppStatus spoilt(NppPointer destination, Map<Integer, Object> changes) {
        NppPointer source = NppPointer.allocate(device, 72);
        byte[] ones = new byte[72];
        Arrays.fill(ones, (byte) 1);
        source.write(ones);
        NppPointer kernel = NppPointer.allocate(device, 36);
        kernel.write(new int[] {1, 1, 1, 1, 1, 1, 1, 1, 1});
        Object[] arguments = {
            source.plus(14), 12, destination, 8, new NppiSize(4, 4), kernel, new NppiSize(3, 3), new NppiPoint(1, 1), 9
        };
        changes.forEach((index, value) -> arguments[index] = value instanceof Long bytes
                ? ((NppPointer) arguments[index]).plus(bytes)
                : value.equals("null") ? null : value);
        return NppSignature.of("nppiFilter_16u_C1R").call(arguments);
    }

    private void assertRefused(int index, Object value, NppStatus status, String explanation) {
        NppPointer destination = NppPointer.allocate(device, 32);
        assertWithMessage("argument %s as %s", index, value)
                .that(spoilt(destination, Map.of(index, value)))
                .isEqualTo(status);
        assertThat(NppStatus.lastExplanation()).startsWith("nppiFilter_16u_C1R: ");
        assertThat(NppStatus.lastExplanation()).contains(explanation);
        assertThat(read(destination, 32)).isEqualTo(new byte[32]);
    }

    @Test
    void whatNppLeavesUncheckedIsRefusedAndExplained() {
        NppPointer destination = NppPointer.allocate(device, 32);
        assertThat(spoilt(destination, Map.of())).isEqualTo(NPP_SUCCESS);
        assertThat(read(destination.plus(30), 2)).isEqualTo(bytes(1, 1));

        assertRefused(1, 0, NPP_STEP_ERROR, "The step of the source is 0, but the least that works is 8.");
        assertRefused(1, -12, NPP_STEP_ERROR, "source is -12");
        assertRefused(3, -8, NPP_STEP_ERROR, "destination is -8");
        assertRefused(1, 11, NPP_NOT_EVEN_STEP_ERROR, "multiple of 2");
        assertRefused(0, 1L, NPP_ALIGNMENT_ERROR, "source starts at byte 15");
        assertRefused(5, 2L, NPP_ALIGNMENT_ERROR, "kernel starts at byte 2");
        assertRefused(5, "null", NPP_NULL_POINTER_ERROR, "The kernel is null.");
        assertRefused(4, "null", NPP_NULL_POINTER_ERROR, "The ROI is null.");
        assertRefused(6, new NppiSize(0, 3), NPP_MASK_SIZE_ERROR, "0x3");
        assertRefused(6, new NppiSize(65_536, 65_536), NPP_MASK_SIZE_ERROR, "65536x65536");
        assertRefused(7, new NppiPoint(3, 1), NPP_ANCHOR_ERROR, "(3, 1) lies outside the 3x3 mask");
    }

    @Test
    void noCallLeavesAnAllocation() {
        assertRefused(0, -2L, NPP_OUT_OFF_RANGE_ERROR, "14 bytes before its pointer");
        assertRefused(0, 2L, NPP_OUT_OFF_RANGE_ERROR, "call the Border form");
        assertRefused(0, Long.MAX_VALUE - 15, NPP_OUT_OFF_RANGE_ERROR, "source");
        assertRefused(0, Long.MIN_VALUE, NPP_OUT_OFF_RANGE_ERROR, "source");
        assertRefused(1, Integer.MAX_VALUE - 1, NPP_OUT_OFF_RANGE_ERROR, "source");
        assertRefused(2, 2L, NPP_OUT_OFF_RANGE_ERROR, "destination needs 32 bytes");
        assertRefused(4, new NppiSize(4, Integer.MAX_VALUE), NPP_OUT_OFF_RANGE_ERROR, "destination");
        assertRefused(5, 4L, NPP_OUT_OFF_RANGE_ERROR, "kernel needs 36 bytes");
        assertRefused(7, CORNER, NPP_OUT_OFF_RANGE_ERROR, "28 bytes before");

        NppPointer image = NppPointer.allocate(device, 16);
        NppiSize size = new NppiSize(4, 4);
        assertThat(Nppi.nppiErode3x3Border_8u_C1R(
                        image, 4, size, new NppiPoint(1, 0), image, 4, size, NPP_BORDER_REPLICATE))
                .isEqualTo(NPP_OUT_OFF_RANGE_ERROR);
        assertThat(Nppi.nppiErode3x3Border_8u_C1R(
                        image, 4, new NppiSize(5, 3), CORNER, image, 4, size, NPP_BORDER_REPLICATE))
                .isEqualTo(NPP_STEP_ERROR);
    }

    @Test
    void closedAndForeignPointersAreRefused() {
        NppPointer closed = NppPointer.allocate(device, 36);
        closed.plus(4).close();
        closed.write(new byte[36]);
        closed.close();
        assertRefused(5, closed, NPP_INVALID_DEVICE_POINTER_ERROR, "kernel, or its device, is closed");
        assertThrows(IllegalStateException.class, () -> closed.plus(4).read(new byte[1]));
        try (Device other = Device.cpu()) {
            assertRefused(5, NppPointer.allocate(other, 36), NPP_INVALID_DEVICE_POINTER_ERROR, "another Device object");
        }
    }

    @Test
    void copiesStayInsideTheAllocation() {
        NppPointer pointer = memory(1, 2, 3, 4);
        assertThrows(IllegalArgumentException.class, () -> pointer.plus(1).write(new byte[4]));
        assertThrows(IllegalArgumentException.class, () -> pointer.plus(-1).read(new byte[1]));
        assertThat(read(pointer.plus(9).plus(-8), 3)).isEqualTo(bytes(2, 3, 4));
    }

    @Test
    void anExplanationBelongsToOneCallOfOneThread() {
        NppPointer destination = NppPointer.allocate(device, 32);
        NppStatus status = spoilt(destination, Map.of(8, 0));
        assertThat(CompletableFuture.supplyAsync(NppStatus::lastExplanation, task -> new Thread(task).start())
                        .join())
                .isEmpty();
        NppException thrown = assertThrows(NppException.class, status::orThrow);
        assertThat(thrown.status()).isEqualTo(status);
        assertThat(thrown)
                .hasMessageThat()
                .startsWith("NPP_DIVISOR_ERROR (-51) from nppiFilter_16u_C1R: The divisor is 0.");

        assertThat(spoilt(destination, Map.of()).orThrow()).isEqualTo(NPP_SUCCESS);
        assertThat(NppStatus.lastExplanation()).isEmpty();
        assertThat(NPP_DOUBLE_SIZE_WARNING.orThrow()).isEqualTo(NPP_DOUBLE_SIZE_WARNING);
    }

    @Test
    void aShortStepOfAFrameNamesItsPlaneAndEveryLeastStep() {
        NppPointer any = NppPointer.allocate(device, 16);
        NppPointer[] planes = {any, any, any};
        NppiSize size = new NppiSize(1920, 1080);
        assertThat(Nppi.nppiYUV420ToBGR_8u_P3C3R(planes, new int[] {1920, 960, 480}, any, 5760, size))
                .isEqualTo(NPP_STEP_ERROR);
        assertThat(NppStatus.lastExplanation())
                .isEqualTo("nppiYUV420ToBGR_8u_P3C3R: The step of the V plane is 480, but the least that works is 960."
                        + " Steps count bytes: a 1920x1080 frame needs at least 1920, 960, 960 for Y, U, V, and 5760"
                        + " for the destination.");
        assertThat(Nppi.nppiYUV420ToBGR_8u_P3C3R(planes, new int[] {1920, 960, 960}, any, 5760, size))
                .isEqualTo(NPP_OUT_OFF_RANGE_ERROR);
        assertThat(Nppi.nppiNV12ToBGR_8u_P2C3R(planes, 0, any, 5760, size)).isEqualTo(NPP_STEP_ERROR);
        assertThat(Nppi.nppiYUV420ToBGR_8u_P3C3R(new NppPointer[] {any, any}, new int[3], any, 5760, size))
                .isEqualTo(NPP_NULL_POINTER_ERROR);
        assertThat(NppStatus.lastExplanation()).endsWith("The V plane is null.");
    }

    @Test
    void otherBordersNeedTheOtherClass() {
        NppPointer row = memory(30, 60, 90);
        NppPointer out = memory(0, 0, 0);
        NppiSize size = new NppiSize(3, 1);
        NppiPoint middle = new NppiPoint(1, 0);
        Map.of(
                        NPP_BORDER_REPLICATE, bytes(40, 60, 80),
                        NPP_BORDER_CONSTANT, bytes(30, 60, 50),
                        NPP_BORDER_WRAP, bytes(60, 60, 60),
                        NPP_BORDER_MIRROR, bytes(50, 60, 70))
                .forEach((border, expected) -> {
                    NppiAnyBorder.nppiFilterBoxBorder_8u_C1R(row, 3, size, CORNER, out, 3, size, size, middle, border)
                            .orThrow();
                    assertThat(read(out, 3)).isEqualTo(expected);
                });
        assertThat(NppiAnyBorder.nppiFilterBoxBorder_8u_C1R(
                        row, 3, size, CORNER, out, 3, size, size, middle, NPP_BORDER_NONE))
                .isEqualTo(NPP_NOT_SUPPORTED_MODE_ERROR);
        assertThat(Nppi.nppiFilterBoxBorder_8u_C1R(row, 3, size, CORNER, out, 3, size, size, middle, NPP_BORDER_WRAP))
                .isEqualTo(NPP_NOT_SUPPORTED_MODE_ERROR);
        assertThat(NppStatus.lastExplanation()).contains("NPP_BORDER_WRAP. Like NPP");
    }

    @Test
    void filteringInPlaceReadsTheOldPixels() {
        NppPointer row = memory(30, 60, 90);
        NppiSize size = new NppiSize(3, 1);
        Nppi.nppiFilterBoxBorder_8u_C1R(
                        row, 3, size, CORNER, row, 3, size, size, new NppiPoint(1, 0), NPP_BORDER_REPLICATE)
                .orThrow();
        assertThat(read(row, 3)).isEqualTo(bytes(40, 60, 80));
    }

    @Test
    void intWeightsWrapAndMultiplyByAFloatWhicheverKernelRuns() {
        byte[] ramp = new byte[256];
        for (int i = 0; i < ramp.length; i++) {
            ramp[i] = (byte) i;
        }
        NppPointer source = NppPointer.allocate(device, 256);
        source.write(ramp);
        NppPointer out = NppPointer.allocate(device, 256);
        NppPointer kernel = NppPointer.allocate(device, 4);
        Random random = new Random(1);
        for (int trial = 0; trial < 1500; trial++) {
            int divisor = trial < 300 ? trial + 1 : (trial % 2 == 0 ? 1 : 1 + random.nextInt(99)) << random.nextInt(25);
            int weight = divisor + (trial < 300 ? 0 : random.nextInt(3) - 1);
            kernel.write(new int[] {weight});
            Nppi.nppiFilterRow_8u_C1R(source, 256, out, 256, new NppiSize(256, 1), kernel, 1, 0, divisor)
                    .orThrow();
            byte[] expected = new byte[256];
            for (int i = 0; i < expected.length; i++) {
                expected[i] = (byte) Math.max(0, Math.min(255, (int) ((float) (i * weight) * (1f / divisor))));
            }
            assertWithMessage("%s / %s", weight, divisor).that(read(out, 256)).isEqualTo(expected);
        }
    }

    @Test
    void resultsStayFiniteWhereNppKeepsThemSo() {
        NppPointer source = NppPointer.allocate(device, 24);
        NppPointer out = NppPointer.allocate(device, 24);
        NppiSize three = new NppiSize(3, 1);
        NppiSize one = new NppiSize(1, 1);
        source.write(new double[] {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN});
        Nppi.nppiFilterBox_64f_C1R(source, 24, out, 24, three, one, CORNER).orThrow();
        double[] doubles = new double[3];
        ByteBuffer.wrap(read(out, 24))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asDoubleBuffer()
                .get(doubles);
        assertThat(doubles).isEqualTo(new double[] {Double.MAX_VALUE, -Double.MAX_VALUE, Double.NaN});

        source.write(new float[] {Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN});
        Nppi.nppiDilate_32f_C1R(source, 12, out, 12, three, memory(1), one, CORNER)
                .orThrow();
        float[] floats = new float[3];
        ByteBuffer.wrap(read(out, 12))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer()
                .get(floats);
        assertThat(floats).isEqualTo(new float[] {Float.POSITIVE_INFINITY, -Float.MAX_VALUE, -Float.MAX_VALUE});
    }
}
