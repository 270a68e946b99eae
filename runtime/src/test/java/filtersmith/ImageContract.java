package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.HostImages.bytes;
import static filtersmith.Refusals.assertRefused;

import filtersmith.internal.backend.heap.SampleBytes;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What images do on every device, filters apart. */
abstract class ImageContract {
    private static final byte PADDING = (byte) 0xEE;

    private final Random random = new Random(7);
    Device device;

    abstract Device open();

    @BeforeEach
    final void openDevice() {
        device = open();
    }

    @AfterEach
    final void closeDevice() {
        if (device != null) {
            device.close();
        }
    }

    static Stream<Arguments> variants() {
        return Arrays.stream(PixelType.values())
                .flatMap(type -> Arrays.stream(Layout.values()).map(layout -> Arguments.of(type, layout)));
    }

    @ParameterizedTest
    @MethodSource("variants")
    final void anImageHasItsTypedClassStartsBlackAndKeepsEveryBit(PixelType type, Layout layout) {
        byte[] content = noise(7 * 5 * layout.channels() * type.bytes());
        // The second round may get the first one's memory back.
        for (int round = 0; round < 2; round++) {
            try (Image image = Image.allocate(type, layout, 7, 5, device)) {
                assertThat(image.getClass().getSimpleName()).isEqualTo("Image" + type.label() + layout);
                assertThat(image.roi(1, 1, 2, 2)).isInstanceOf(image.getClass());
                assertThat(List.of(image.width(), image.height(), image.type(), image.layout(), image.device()))
                        .isEqualTo(List.of(7, 5, type, layout, device));
                byte[] black = new byte[content.length];
                for (int at = 3 * type.bytes(); layout == Layout.AC4 && at < black.length; at += 4 * type.bytes()) {
                    SampleBytes.write(black, at, type, type.opaque());
                }
                assertThat(bytes(image)).isEqualTo(black);
                image.copyFrom(littleEndian(content));
                assertThat(bytes(image)).isEqualTo(content);
            }
        }
    }

    @Test
    final void arraysOfEachTypeGoInAndOutWithOffsetAndStep() {
        Image8uC1 u8 = Image8uC1.allocate(2, 2, device);
        u8.copyFrom(new byte[] {9, 1, 2, 9, 3, -1}, 1, 3);
        byte[] bytes = {7, 7, 7, 7, 7, 7, 7, 7};
        u8.copyTo(bytes, 2, 3);
        assertThat(bytes).isEqualTo(new byte[] {7, 7, 1, 2, 7, 3, -1, 7});

        Image16uC1 u16 = Image16uC1.allocate(2, 2, device);
        u16.copyFrom(new short[] {9, 1, 2, 9, 300, -1}, 1, 3);
        short[] shorts = {7, 7, 7, 7, 7, 7, 7, 7};
        u16.copyTo(shorts, 2, 3);
        assertThat(shorts).isEqualTo(new short[] {7, 7, 1, 2, 7, 300, -1, 7});
        assertThat(HostImages.ints(u16)).isEqualTo(new int[] {1, 2, 300, 65535});
        assertThat(HostImages.ints(Image16sC1.from(u16.toArray(), 2, 2, device)))
                .isEqualTo(new int[] {1, 2, 300, -1});

        Image32fC3 f32 = Image32fC3.allocate(1, 2, device);
        f32.copyFrom(new float[] {9, 1, -0f, Float.NaN, 9, 4, 5, Float.MIN_VALUE}, 1, 4);
        assertThat(f32.toArray()).isEqualTo(new float[] {1, -0f, Float.NaN, 4, 5, Float.MIN_VALUE});

        double[] doubles = {7, 7, 7, 7, 7};
        Image64fC1.from(new double[] {0.1, -1e300}, 1, 2, device).copyTo(doubles, 1, 2);
        assertThat(doubles).isEqualTo(new double[] {7, 0.1, 7, -1e300, 7});
    }

    @ParameterizedTest
    @EnumSource
    final void buffersOfEveryKindKeepTheirPositionAndPadding(PixelType type) {
        int rowBytes = 5 * 3 * type.bytes();
        byte[] content = noise(4 * rowBytes);
        for (boolean direct : new boolean[] {false, true}) {
            for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
                for (int step : new int[] {rowBytes, rowBytes + 1, rowBytes + 64}) {
                    ByteBuffer source = padded(3 * step + rowBytes, direct).order(order);
                    int flip = order == ByteOrder.BIG_ENDIAN ? type.bytes() - 1 : 0;
                    for (int i = 0; i < content.length; i++) {
                        source.put(source.position() + i / rowBytes * step + i % rowBytes, content[i ^ flip]);
                    }
                    Image region = Image.allocate(type, Layout.C3, 9, 7, device).roi(3, 2, 5, 4);
                    ByteBuffer destination = padded(source.remaining(), direct).order(order);

                    if (direct && flip > 0) {
                        assertRefused(() -> region.copyFrom(source, step), "order(ByteOrder.LITTLE_ENDIAN)", "heap");
                        assertRefused(() -> region.copyTo(destination, step), "order(ByteOrder.LITTLE_ENDIAN)");
                        assertThat(bytes(region)).isEqualTo(new byte[content.length]);
                        assertThat(destination).isEqualTo(padded(source.remaining(), true));
                        continue;
                    }

                    region.copyFrom(source.asReadOnlyBuffer().order(order), step);
                    region.copyTo(destination, step);

                    String what = source + ", " + order + ", step " + step;
                    assertWithMessage(what).that(bytes(region)).isEqualTo(content);
                    assertWithMessage(what).that(destination.position()).isEqualTo(source.position());
                    assertWithMessage(what).that(destination.clear()).isEqualTo(source.clear());
                }
            }
        }
    }

    @Test
    final void aDirectBufferInJavasDefaultOrderIsRefusedForWideSamples() {
        Image32fC1 half = Image32fC1.from(new float[] {0.5f}, 1, 1, device);
        ByteBuffer direct = ByteBuffer.allocateDirect(4);
        assertRefused(() -> half.copyTo(direct), "big-endian");
        assertRefused(() -> half.copyTo(direct.asFloatBuffer()), "its ByteBuffer");
        assertRefused(() -> half.copyFrom(direct.asFloatBuffer(), 1), "its ByteBuffer");
        assertRefused(
                () -> Image64fC1.allocate(1, 1, device)
                        .copyFrom(ByteBuffer.allocateDirect(8).asDoubleBuffer()),
                "big-endian");
        assertThat(direct.getInt(0)).isEqualTo(0);
        half.copyTo(direct.order(ByteOrder.LITTLE_ENDIAN));
        assertThat(direct.getFloat(0)).isEqualTo(0.5f);

        Image16uC1 pair = Image16uC1.allocate(2, 1, device);
        direct.putShort(0, (short) 1000).putShort(2, (short) 7);
        assertRefused(() -> pair.copyFrom(direct.slice()), "slice");
        assertRefused(() -> pair.copyFrom(direct.slice().asShortBuffer()), "slice");
        pair.copyFrom(direct.asShortBuffer().slice());
        assertThat(pair.toArray()).isEqualTo(new short[] {1000, 7});
    }

    @Test
    final void pairsOfChromaBytesHaveNoOrder() {
        ByteBuffer frame = ByteBuffer.allocateDirect(6).put(0, new byte[] {1, 2, 3, 4, 5, 6});
        ByteBuffer copy = ByteBuffer.allocateDirect(6);
        Yuv420Image image = Yuv420Image.from(frame, Yuv420Image.Format.NV12, 2, 2, device);
        image.copyTo(copy);
        assertThat(image.toArray()).isEqualTo(new byte[] {1, 2, 3, 4, 5, 6});
        assertThat(copy).isEqualTo(frame);
    }

    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false"})
    final void typedBuffersKeepTheirValuesPositionAndGaps(boolean direct, boolean bigEndian) {
        Supplier<ByteBuffer> fresh = () -> (direct ? ByteBuffer.allocateDirect(48) : ByteBuffer.allocate(48))
                .order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);

        Image16sC1 shorts = Image16sC1.allocate(4, 4, device).roi(1, 1, 2, 2);
        ShortBuffer given = fresh.get()
                .asShortBuffer()
                .put(new short[] {9, 1, -2, 9, 300, 4})
                .position(1);
        shorts.copyFrom(given.asReadOnlyBuffer(), 3);
        assertThat(shorts.toArray()).isEqualTo(new short[] {1, -2, 300, 4});
        shorts.copyTo(given.position(2), 4);
        assertThat(given.position()).isEqualTo(2);
        assertThat(given.flip().limit(8)).isEqualTo(ShortBuffer.wrap(new short[] {9, 1, 1, -2, 300, 4, 300, 4}));

        float[] values = {-0f, Float.intBitsToFloat(0x7fc12345), Float.MIN_VALUE};
        Image32fC3 floats = Image32fC3.allocate(1, 1, device);
        floats.copyFrom(fresh.get().asFloatBuffer().put(7).put(values).flip().position(1));
        assertThat(bytes(floats)).isEqualTo(bytes(Image32fC3.from(values, 1, 1, device)));
        FloatBuffer taken = fresh.get().asFloatBuffer().position(9);
        floats.copyTo(taken);
        assertThat(Float.floatToRawIntBits(taken.get(10))).isEqualTo(0x7fc12345);

        Image64fC1 doubles = Image64fC1.allocate(1, 2, device);
        doubles.copyFrom(DoubleBuffer.wrap(new double[] {0.1, -1e300}));
        DoubleBuffer spread = fresh.get().asDoubleBuffer();
        doubles.copyTo(spread, 5);
        assertThat(spread).isEqualTo(DoubleBuffer.wrap(new double[] {0.1, 0, 0, 0, 0, -1e300}));
        assertRefused(() -> doubles.copyTo(spread), "2 rows of 1 elements", "the buffer has 6");
        assertRefused(() -> doubles.copyFrom(spread, 6), "needs 7 elements");
        assertRefused(() -> doubles.copyTo(spread.asReadOnlyBuffer(), 1), "read-only");
    }

    @Test
    final void aBufferMayBeReusedAsSoonAsItsCopyReturns() {
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(1 << 20), ByteBuffer.allocateDirect(1 << 20))) {
            Image8uC1 image = Image8uC1.allocate(1024, 8 * 1024, device);
            byte[] content = noise(8 << 20);
            for (int part = 0; part < 8; part++) {
                image.roi(0, part * 1024, 1024, 1024).copyFrom(buffer.put(0, content, part << 20, 1 << 20));
            }
            assertThat(Arrays.mismatch(image.toArray(), content)).isEqualTo(-1);
        }
    }

    @Test
    final void regionsShareTheirParentsPixelsAndNest() {
        Image8uC1 parent = Image8uC1.allocate(4, 3, device);
        parent.roi(1, 1, 3, 2).roi(1, 0, 2, 2).copyFrom(new byte[] {1, 2, 3, 4});
        assertThat(parent.toArray()).isEqualTo(new byte[] {0, 0, 0, 0, 0, 0, 1, 2, 0, 0, 3, 4});
    }

    @ParameterizedTest
    @CsvSource({"-1,0,1,1", "0,-1,1,1", "0,0,0,1", "0,0,1,0", "1,0,2,1", "0,1,1,2", "1,1,2147483647,1"})
    final void aRegionLiesInsideTheOneItIsTakenFrom(int x, int y, int width, int height) {
        Image region = Image8uC1.allocate(9, 9, device).roi(3, 3, 2, 2);
        assertRefused(() -> region.roi(x, y, width, height), width + "x" + height, "the 2x2 image");
    }

    @Test
    final void aSubimageIsReadAndWrittenInPlace() {
        BufferedImage picture = new BufferedImage(8, 8, BufferedImage.TYPE_BYTE_GRAY);
        int[] expected = new int[64];
        Arrays.setAll(expected, i -> i);
        picture.getRaster().setPixels(0, 0, 8, 8, expected);
        BufferedImage subimage = picture.getSubimage(2, 2, 4, 4);

        assertThat(Image8uC1.from(subimage, device).roi(0, 0, 4, 1).toArray()).isEqualTo(new byte[] {18, 19, 20, 21});

        Image8uC1.allocate(4, 4, device).copyTo(subimage);
        for (int y = 2; y < 6; y++) {
            Arrays.fill(expected, 8 * y + 2, 8 * y + 6, 0);
        }
        assertThat(picture.getRaster().getPixels(0, 0, 8, 8, (int[]) null)).isEqualTo(expected);
    }

    @Test
    final void aFlatCopyOfAnotherSizeNamesBothAndOffersARegion() {
        Image8uC4 reduced = Image8uC4.allocate(598, 448, device);
        byte[] whole = new byte[600 * 450 * 4];
        Arrays.fill(whole, PADDING);
        assertRefused(() -> reduced.copyTo(whole), "598x448", "600x450", "region");
        assertRefused(() -> reduced.copyTo(ByteBuffer.wrap(whole)), "598x448", "600x450", "region");
        assertRefused(() -> reduced.copyFrom(whole), "598x448", "600x450", "region");
        assertRefused(() -> Image8uC4.from(whole, 598, 448, device), "598x448", "600x450", "region");
        assertRefused(() -> reduced.copyTo(Image8uC4.allocate(600, 450, device)), "598x448", "600x450", "roi");
        assertRefused(
                () -> reduced.copyTo(new BufferedImage(600, 450, BufferedImage.TYPE_INT_ARGB)),
                "598x448",
                "600x450",
                "getSubimage");
        assertThat(whole[0]).isEqualTo(PADDING);
    }

    @Test
    final void stepsOffsetsAndLengthsAreChecked() {
        Image16uC3 image = Image16uC3.allocate(5, 3, device);
        assertRefused(() -> image.copyFrom(new short[99], 0, 14), "14 elements", "takes 15");
        assertRefused(() -> image.copyFrom(new short[99], -1, 15), "-1");
        assertRefused(() -> image.copyTo(new short[47], 1, 16), "needs 48 elements", "has 47");
        assertRefused(() -> image.copyTo(new short[47], 1, Integer.MAX_VALUE), "needs 4294967310");
        assertRefused(() -> image.copyTo(ByteBuffer.allocate(99), -30), "-30 bytes", "takes 30");
        assertRefused(() -> image.copyFrom(ByteBuffer.allocate(94).position(1), 32), "needs 94 bytes", "has 93");
        assertRefused(() -> image.copyTo(ByteBuffer.allocate(90).asReadOnlyBuffer()), "read-only");
        assertRefused(() -> image.copyTo(Image16sC3.allocate(5, 3, device)), "16uC3", "16sC3");
    }

    @Test
    final void overlappingRegionsCopyAsIfThroughATemporary() {
        byte[] content = noise(9 * 8);
        for (int dy = -2; dy <= 2; dy++) {
            for (int dx = -2; dx <= 2; dx++) {
                Image8uC1 image = Image8uC1.from(content, 9, 8, device);
                image.roi(2, 2, 5, 4).copyTo(image.roi(2 + dx, 2 + dy, 5, 4));
                byte[] expected = content.clone();
                for (int y = 2; y < 6; y++) {
                    System.arraycopy(content, 9 * y + 2, expected, 9 * (y + dy) + 2 + dx, 5);
                }
                assertWithMessage("moved by %s, %s", dx, dy)
                        .that(image.toArray())
                        .isEqualTo(expected);
            }
        }
    }

    /** The last three are larger than the buffers that copies pass through: by rows, in one row, and in all. */
    @ParameterizedTest
    @CsvSource({"1,1", "1,300000", "1500001,1", "1001,1103"})
    final void extremeShapesTravelBetweenDevices(int width, int height) {
        short[] content = new short[width * height];
        ByteBuffer.wrap(noise(2 * content.length)).asShortBuffer().get(content);
        try (Device second = open();
                Device cpu = Device.cpu()) {
            Image16sC1 first = Image16sC1.from(content, width, height, device);
            Image16sC1 region =
                    Image16sC1.allocate(width + 3, height + 1, device).roi(1, 1, width, height);
            Image16sC1 elsewhere = Image16sC1.allocate(width, height, second);
            Image16sC1 last = Image16sC1.allocate(width, height, cpu);
            first.copyTo(region);
            region.copyTo(elsewhere);
            elsewhere.copyTo(last);
            assertThat(Arrays.mismatch(last.toArray(), content)).isEqualTo(-1);
        }
    }

    @Test
    final void impossibleSizesAreRefusedWithTheirFigures() {
        assertRefused(() -> Image8uC1.allocate(0, 5, device), "0x5");
        assertRefused(() -> Image8uC1.from(new byte[0], 5, -1, device), "5x-1");
        assertRefused(() -> Image64fC4.allocate(Integer.MAX_VALUE, Integer.MAX_VALUE, device), "68719476704 bytes");
        assertRefused(
                DeviceException.class,
                () -> Image64fC4.allocate(1 << 20, 1 << 20, device),
                "1048576x1048576 64fC4",
                "35184372088832 bytes");
        assertThat(Image8uC1.from(new byte[] {5}, 1, 1, device).toArray()).isEqualTo(new byte[] {5});
    }

    @Test
    final void closingARegionDoesNothingAndClosingItsParentEndsIt() {
        Image8uC1 image = Image8uC1.from(new byte[] {1, 2}, 2, 1, device);
        Image8uC1 region = image.roi(1, 0, 1, 1);
        region.close();
        assertThat(region.toArray()).isEqualTo(new byte[] {2});

        image.close();
        Image8uC1 successor = Image8uC1.from(new byte[] {3, 4}, 2, 1, device);
        image.close();
        assertThat(successor.toArray()).isEqualTo(new byte[] {3, 4});
        assertClosed(
                image::toArray,
                image::toBufferedImage,
                region::toArray,
                () -> image.roi(0, 0, 1, 1),
                () -> image.copyFrom(new byte[2]),
                () -> successor.copyTo(image));
        assertThat(image.toString()).isEqualTo("2x1 8uC1 image on " + device.name());
    }

    @Test
    final void closingADeviceEndsItsImagesAndNoOthers() {
        Device other = open();
        Image8uC1 lost = Image8uC1.allocate(1, 1, other);
        Image8uC1 kept = Image8uC1.from(new byte[] {5}, 1, 1, device);
        other.close();
        other.close();
        assertClosed(lost::toArray, other::synchronize, () -> Image8uC1.allocate(1, 1, other));
        lost.close();
        assertThat(kept.toArray()).isEqualTo(new byte[] {5});
    }

    @Test
    final void aRegionKeepsItsForgottenParentAlive() {
        Image8uC1 region = Image8uC1.from(new byte[] {1, 2}, 2, 1, device).roi(1, 0, 1, 1);
        System.gc();
        for (int i = 0; i < 20; i++) {
            Image8uC1.from(new byte[] {8, 9}, 2, 1, device).close();
        }
        assertThat(region.toArray()).isEqualTo(new byte[] {2});
    }

    private static void assertClosed(Executable... uses) {
        for (Executable use : uses) {
            assertRefused(IllegalStateException.class, use, "closed");
        }
    }

    final byte[] noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns a slice with padding on both sides of its remaining bytes. */
    private static ByteBuffer padded(int remaining, boolean direct) {
        ByteBuffer whole = direct ? ByteBuffer.allocateDirect(remaining + 9) : ByteBuffer.allocate(remaining + 9);
        while (whole.hasRemaining()) {
            whole.put(PADDING);
        }
        return whole.slice(1, remaining + 8).position(3).limit(3 + remaining);
    }
}
