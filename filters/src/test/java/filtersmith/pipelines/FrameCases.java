package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.FrameException;
import filtersmith.FrameLoop;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.Mask;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.OnDevice;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The frame loop, on one-pixel frames wherever the pixels do not matter. */
abstract class FrameCases extends OnDevice {
    private static final FrameLoop INVERSE = FrameLoop.of(InverseFilter.of(), U8, C1, 1, 1);

    private final List<Long> delivered = new ArrayList<>();
    private int read;

    @Test
    void framesArriveInOrderFromSeveralDevicesWithABoundedNumberUnderWay() {
        ImageFilter filter = YuvConversion.of(YuvMatrix.BT601, YuvRange.FULL)
                .toBgrFilter(Format.NV12, C3)
                .then(BoxFilter.of(Mask.square(5)))
                .then(MorphologyFilter.open(Mask.disk(6)));
        IntFunction<byte[]> video = n -> {
            byte[] frame = new byte[(int) Format.NV12.frameBytes(133, 41)];
            new Random(n).nextBytes(frame);
            return frame;
        };
        try (Device cpu = Device.cpu()) {
            FrameLoop.Source source = spare -> {
                assertThat(read - delivered.size()).isLessThan(2 * 3);
                byte[] frame = video.apply(read++);
                return read > 50
                        ? null
                        : read % 3 == 0
                                ? ByteBuffer.wrap(frame)
                                : spare.put(frame).flip();
            };
            long count = FrameLoop.ofYuv420(filter, Format.NV12, 133, 41)
                    .withDepth(3)
                    .run(List.of(device, cpu), source, (frame, pixels) -> {
                        Yuv420Image plain = Yuv420Image.from(video.apply(delivered.size()), Format.NV12, 133, 41, cpu);
                        assertThat(pixels).isEqualTo(ByteBuffer.wrap(Pixels.of(filter.run(plain.planes()))));
                        assertThat(frame).isEqualTo(delivered.size());
                        delivered.add(frame);
                    });
            assertThat(count).isEqualTo(50);
            assertThat(delivered).hasSize(50);
        }
    }

    @Test
    void aSourceMayChooseTheFilterOfEachFrame() {
        FrameLoop.Source source = new FrameLoop.Source() {
            @Override
            public @Nullable ByteBuffer read(ByteBuffer spare) {
                return read++ < 30 ? spare.put(0, (byte) 200) : null;
            }

            @Override
            public ImageFilter filter(ImageFilter usual) {
                return read % 3 == 0 ? usual : ConvertTo8uFilter.of(0, read);
            }
        };
        long count = INVERSE.run(
                List.of(device),
                source,
                (frame, pixels) -> assertThat(pixels.get(0)).isEqualTo(frame % 3 == 2 ? 1 : frame + 1));
        assertThat(count).isEqualTo(30);
    }

    @Test
    void noResultWaitsForASourceThatIsNotReady() {
        FrameLoop.Source source = new FrameLoop.Source() {
            @Override
            public @Nullable ByteBuffer read(ByteBuffer spare) {
                assertThat(delivered).hasSize(read);
                return read++ < 30 ? spare.put(0, (byte) 1) : null;
            }

            @Override
            public boolean isReady() {
                return false;
            }
        };
        assertThat(INVERSE.run(List.of(device), source, (frame, pixels) -> delivered.add(frame)))
                .isEqualTo(30);
    }

    @Test
    void everyFrameKeepsItsOwnAlphaOrBecomesOpaque() {
        ImageFilter box = BoxFilter.of(Mask.square(11));
        ImageFilter viaFloats = ConvertTo32fFilter.of(1, 0).then(box).then(box).then(ConvertTo8uFilter.of(1, 0));
        ImageFilter viaGray = GrayFilter.ofRgb().then(box).then(ToAc4Filter.of());
        for (ImageFilter filter : List.of(box.then(box), viaFloats, viaGray)) {
            read = 0;
            FrameLoop.of(filter, U8, AC4, 1, 1)
                    .withDepth(1)
                    .run(
                            List.of(device),
                            spare -> read < 6 ? spare.putInt(0, 0x01010101 * read++) : null,
                            (frame, pixels) -> assertThat((long) pixels.getInt())
                                    .isEqualTo(
                                            filter.equals(viaGray)
                                                    ? 0xff000000 + 0x010101 * frame
                                                    : 0x01010101 * frame));
        }
    }

    @Test
    void aSourcesBufferKeepsItsByteOrder() {
        List<Short> results = new ArrayList<>();
        FrameLoop.of(BoxFilter.of(Mask.square(1)), U16, C1, 1, 1)
                .run(
                        List.of(device),
                        spare -> read++ > 0 ? null : ByteBuffer.allocate(2).putShort(0, (short) 0x0102),
                        (frame, pixels) -> results.add(pixels.getShort()));
        assertThat(results).containsExactly((short) 0x0102);
    }

    /** Returns the bytes of one frame's result, having checked the order that its buffer names. */
    private byte[] resultOf(FrameLoop loop, FrameLoop.Source source, ByteOrder order) {
        byte[] bytes = new byte[2];
        read = 0;
        loop.run(List.of(device), spare -> read++ > 0 ? null : source.read(spare), (frame, pixels) -> {
            assertThat(pixels.order()).isEqualTo(order);
            pixels.get(bytes);
        });
        return bytes;
    }

    @Test
    void wideSamplesComeBackInTheOrderThatTheyWereGivenIn() {
        FrameLoop plusOne = FrameLoop.of(ConvertTo16uFilter.of(1, 1), U16, C1, 1, 1);
        for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
            byte[] expected =
                    ByteBuffer.allocate(2).order(order).putShort((short) 1001).array();
            assertThat(resultOf(plusOne, spare -> spare.order(order).putShort(0, (short) 1000), order))
                    .isEqualTo(expected);
            assertThat(resultOf(
                            plusOne,
                            spare -> ByteBuffer.allocate(2).order(order).putShort(0, (short) 1000),
                            order))
                    .isEqualTo(expected);
        }
        ByteBuffer direct =
                ByteBuffer.allocateDirect(2).order(ByteOrder.LITTLE_ENDIAN).putShort(0, (short) 0x0102);
        assertThat(resultOf(plusOne, spare -> direct, ByteOrder.LITTLE_ENDIAN)).isEqualTo(new byte[] {3, 1});

        FrameException refusal = assertThrows(
                FrameException.class, () -> resultOf(plusOne, spare -> direct.slice(), ByteOrder.BIG_ENDIAN));
        assertThat(refusal).hasMessageThat().contains("order(ByteOrder.LITTLE_ENDIAN)");
    }

    @Test
    void wideResultsOfBytesAreLittleEndian() {
        FrameLoop widen = FrameLoop.of(ConvertTo16uFilter.of(1, 256), U8, C1, 1, 1);
        for (ByteBuffer frame : List.of(ByteBuffer.allocate(1), ByteBuffer.allocateDirect(1))) {
            assertThat(resultOf(widen, spare -> frame.put(0, (byte) 2), ByteOrder.LITTLE_ENDIAN))
                    .isEqualTo(new byte[] {2, 1});
        }
    }

    private FrameException failure(FrameLoop.Source source, FrameLoop.Sink sink) {
        FrameException failure = assertThrows(
                FrameException.class,
                () -> INVERSE.run(List.of(device), source, (frame, pixels) -> {
                    sink.write(frame, pixels);
                    delivered.add(frame);
                }));
        assertThat(delivered).hasSize((int) failure.frame());
        return failure;
    }

    @Test
    void aFaultNamesItsFrameAfterAllEarlierOnesHaveArrived() {
        FrameException failure = failure(spare -> spare.put(0, (byte) (read++ == 17 ? 0 : 1)), (frame, pixels) -> {});
        assertThat(failure).hasMessageThat().startsWith("Frame 17 failed while it was filtered");
        assertThat(failure).hasCauseThat().isInstanceOf(KernelFaultException.class);
    }

    @Test
    void aFrameOfTheWrongLengthIsNamed() {
        assertThat(failure(spare -> ByteBuffer.wrap(read++ == 5 ? new byte[2] : new byte[] {1}), (frame, pixels) -> {}))
                .hasMessageThat()
                .matches("Frame 5 failed while it was read: .*exactly 1 bytes.* has 2 remaining.*");
    }

    @Test
    void aFailingSinkEndsAnEndlessSource() {
        FrameException failure = failure(spare -> spare.put(0, (byte) 1), (frame, pixels) -> {
            if (frame == 9) {
                throw new IOException("the pipe is closed");
            }
        });
        assertThat(failure.frame()).isEqualTo(9);
        assertThat(failure).hasCauseThat().hasMessageThat().isEqualTo("the pipe is closed");
    }

    @Test
    void anInterruptEndsAnEndlessSource() {
        FrameException failure = failure(
                spare -> spare.put(0, (byte) 1),
                (frame, pixels) -> Thread.currentThread().interrupt());
        assertThat(Thread.interrupted()).isTrue();
        assertThat(failure.frame()).isEqualTo(1);
    }

    @Test
    void aFilterThatDoesNotFitIsRefusedBeforeAnyFrameIsRead() {
        FrameLoop.Source counted = spare -> {
            read++;
            return spare;
        };
        FrameLoop wrong = FrameLoop.of(InverseFilter.of(), U16, C1, 4, 4);
        assertThrows(IllegalArgumentException.class, () -> wrong.run(List.of(device), counted, (frame, pixels) -> {}));
        assertThrows(IllegalArgumentException.class, () -> INVERSE.run(List.of(), counted, (frame, pixels) -> {}));
        assertThrows(IllegalArgumentException.class, () -> INVERSE.withDepth(0));
        assertThat(read).isEqualTo(0);
    }
}
