package filtersmith;

import static filtersmith.HandBuiltFilter.FREE;
import static filtersmith.HandBuiltFilter.MASKED;
import static filtersmith.HandBuiltFilter.kindFor;
import static filtersmith.HandBuiltFilter.reading;
import static filtersmith.HandBuiltFilter.reducing;
import static filtersmith.HostImages.BORDERS;
import static filtersmith.HostImages.assertCpuAgrees;
import static filtersmith.HostImages.noise;
import static filtersmith.Refusals.assertRefused;

import filtersmith.HostImages.Noise;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Pin;
import filtersmith.spi.Reduction.Operation;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the way that the cpu back end loads and stores rows against the reference, bit for bit. */
class CpuRowTest {
    private final Random random = new Random(3);

    @ParameterizedTest
    @MethodSource("filtersmith.ImageContract#variants")
    void anyOffsetIsReadThroughAnyBorder(PixelType type, Layout layout) {
        for (Border border : BORDERS) {
            for (boolean byTap : new boolean[] {false, true}) {
                ImageFilter filter = new HandBuiltFilter(
                                reading(MASKED, FREE, byTap),
                                List.of(Mask.square(21)),
                                random.nextInt(-10, 11),
                                random.nextInt(-10, 11),
                                0)
                        .withBorder(border);
                long seed = random.nextLong();
                assertCpuAgrees(
                        filter.toString(),
                        on -> filter.run(noise(type, layout, 15, 6, on, seed, Noise.ROUGH)
                                .roi(1, 2, 13, 3)));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("filtersmith.ImageContract#variants")
    void everyResultIsRoundedAndSaturatedIntoEveryType(PixelType output, Layout layout) {
        double[] edges = {
            Double.NaN,
            -0.0,
            -0.5,
            0.5,
            1.5,
            2.5,
            254.5,
            255.5,
            32767.5,
            -32768.5,
            65534.5,
            65535.5,
            0x1p31,
            -0x1p31,
            1e300,
            Double.NEGATIVE_INFINITY,
            Double.POSITIVE_INFINITY,
            Double.MIN_VALUE,
            -1,
            256,
            32768,
            -32769,
            77,
            1e7
        };
        for (PixelType input : PixelType.values()) {
            for (NumberKind kind :
                    List.of(kindFor(input), input == PixelType.F64 ? NumberKind.DOUBLE : NumberKind.FLOAT)) {
                ImageFilter copy = reducing(Operation.MAX, kind, new Pin(output, null), Mask.square(1));
                assertCpuAgrees(
                        input + " as " + kind,
                        on -> copy.run(HostImages.of(input, layout, edges.length / layout.channels(), 1, on, edges)));
            }
        }
    }

    /** 4,101 columns make strips of odd width, of which the second starts in the middle of a pixel. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 4101, 4102})
    void eachPixelOfAHalfSizeInputServesFour(int width) {
        InputDefinition half = new InputDefinition("in", InputDefinition.Kind.HALF_SIZE_WINDOW, FREE, Mask.square(1));
        for (PixelType type : List.of(PixelType.U8, PixelType.F32, PixelType.F64)) {
            FilterDefinition definition = HandBuiltFilter.reduction(Operation.SUM, kindFor(type), half, FREE);
            assertCpuAgrees(type.toString(), on -> {
                Image chroma = noise(type, Layout.C3, width / 2 + 4, 4, on, width, Noise.EXACT);
                Image result = Image.allocate(type, Layout.C3, width, 3, on);
                new HandBuiltFilter(definition, List.of()).run(List.of(chroma.roi(1, 1, (width + 1) / 2, 2)), result);
                return result;
            });
        }
    }

    @Test
    void alphaIsCopiedInEveryStrip() {
        ImageFilter filter = reducing(Operation.MIN, NumberKind.INT, FREE, Mask.rectangle(2, 1));
        assertCpuAgrees("AC4", on -> filter.run(noise(PixelType.U16, Layout.AC4, 4101, 3, on, 1, Noise.ROUGH)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReadOutsideTheWindowOrTheChannelsIsAFaultThatNamesThePixel(boolean byTap) {
        FilterDefinition definition = reading(MASKED, FREE, byTap);
        try (Device cpu = Device.cpu()) {
            Image image = Image8uC3.allocate(9, 9, cpu).roi(2, 3, 4, 4);
            for (Object[] place : new Object[][] {{2, 0, 0}, {0, -2, 0}, {0, 0, 1}, {0, 0, -1}}) {
                ImageFilter filter = new HandBuiltFilter(definition, List.of(Mask.square(3)), place);
                assertRefused(KernelFaultException.class, () -> filter.run(image), "Probe", "(2, 3)");
            }
        }
    }
}
