package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Chain;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.Mask;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo64fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.internal.check.Scene;
import filtersmith.schedules.Hardware;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Point operations in the kernel of a large window or a sampler, against the plain steps. */
@Tag("gpu")
final class LeadInGpuTest {
    private static final int[][] SIZES = {{1, 1}, {3, 2}, {37, 5}, {67, 131}, {1101, 23}};

    @Test
    void everyReaderSeesWhatTheStepsWouldStore() {
        Hardware.cudaOrSkip().close();
        int readers = LeadIn.READERS.size();
        IntStream.range(0, LeadIn.ALL.size() * readers).parallel().forEach(pair -> {
            LeadIn leadIn = LeadIn.ALL.get(pair / readers);
            ImageFilter reader = LeadIn.READERS.get(pair % readers);
            try (Device gpu = Hardware.cudaOrSkip()) {
                if (leadIn.joins(reader, gpu)) {
                    for (int i = 0; i < SIZES.length; i++) {
                        for (Border border : Scene.BORDERS) {
                            check(leadIn, reader.withBorder(border), SIZES[i], (pair + i) % 3, gpu);
                        }
                    }
                }
            }
        });
    }

    private static void check(LeadIn leadIn, ImageFilter reader, int[] size, int margin, Device gpu) {
        String what = leadIn + " and " + reader + ", margin " + margin;
        List<Image> inputs = leadIn.inputs(size[0], size[1], margin, gpu);
        Chain chain = leadIn.chain().then(reader);
        Image fused = chain.run(inputs);
        Pixels.assertSame(what, fused, RandomChain.plainly(chain.steps(), inputs, null));
        // Floating sums have only bounds on another device.
        boolean exact = reader instanceof DilateFilter
                || reader instanceof ErodeFilter
                || reader instanceof ShearFilter
                || (reader instanceof BoxFilter && fused.type() != F32 && fused.type() != F64);
        if (exact && size[0] < 100) {
            try (Device reference = Device.reference()) {
                Pixels.assertSame(
                        what,
                        fused,
                        RandomChain.plainly(chain.steps(), leadIn.inputs(size[0], size[1], margin, reference), null));
            }
        }
    }

    @Test
    @Tag("gpu-quick")
    void aSamplerKeepsItsOwnSizeAndPosition() {
        Chain before = StripesFilter.of().then(ConvertTo32fFilter.of(2, 1)).then(StripesFilter.of());
        Chain chain = before.then(ShearFilter.of());
        try (Device gpu = Hardware.cudaOrSkip();
                Device reference = Device.reference()) {
            Image input = RandomChain.region(F64, C1, 50, 40, 2, gpu);
            Plans.assertPasses(chain.plan(input)).endsWith("1. Stripes + ConvertTo32f + Stripes + Shear -> 32fC1");
            Image actual = RandomChain.region(F32, C1, 71, 23, 5, gpu);
            Image expected = RandomChain.region(F32, C1, 71, 23, 5, reference);
            chain.run(List.of(input), actual);
            ShearFilter.of().run(List.of(before.run(RandomChain.region(F64, C1, 50, 40, 2, reference))), expected);
            Pixels.assertSame(chain, actual, expected);
        }
    }

    @Test
    @Tag("gpu-quick")
    void worksInPlaceAndOnManyImages() {
        Chain blur = ConvertTo32fFilter.of(1, 0)
                .then(DilateFilter.of(Mask.square(15)))
                .then(ConvertTo8uFilter.of(0.5, 3));
        Chain shear = ConvertTo32fFilter.of(1, 0).then(ShearFilter.of()).then(ConvertTo8uFilter.of(0.5, 3));
        try (Device gpu = Hardware.cudaOrSkip();
                Device reference = Device.reference()) {
            for (Chain chain : List.of(blur, shear)) {
                List<Image> inputs = noise(0, gpu);
                List<Image> outputs = noise(9, gpu);
                assertThat(chain.plan(inputs.get(0)).lines().count()).isEqualTo(2);
                chain.runEach(inputs, outputs);
                List<Image> plain = noise(0, reference);
                for (int i = 0; i < inputs.size(); i++) {
                    Image expected = chain.run(plain.get(i));
                    Pixels.assertSame(chain, outputs.get(i), expected);
                    chain.run(List.of(inputs.get(i)), inputs.get(i));
                    Pixels.assertSame(chain, inputs.get(i), expected);
                }
            }
        }
    }

    private static List<Image> noise(int seed, Device device) {
        return IntStream.range(0, 4)
                .mapToObj(i -> RandomChain.noise(U8, C3, 70 + i / 2, 21, seed + i, device))
                .toList();
    }

    @Test
    void faultsOnlyForPixelsThatTheRegionReads() {
        try (Device gpu = Hardware.cudaOrSkip()) {
            Image zeros = Image.allocate(F64, C1, 340, 110, gpu);
            Image sevens = zeros.roi(3, 2, 330, 94);
            ConvertTo64fFilter.of(0, 7).run(List.of(sevens), sevens);
            Image region = sevens.roi(20, 7, 290, 80);
            for (ImageFilter reader : List.of(
                    DilateFilter.of(Mask.square(15)),
                    DilateFilter.of(Mask.rectangle(41, 1)),
                    GaussianFilter.ofSize(15, 3),
                    MedianFilter.of(Mask.square(15)),
                    ShearFilter.of())) {
                Chain chain = OnlySevensFilter.of().then(reader.withBorder(Border.constant(0)));
                assertThat(chain.plan(region).lines().count()).isEqualTo(2);
                assertThrows(KernelFaultException.class, () -> chain.run(zeros));
                Image inner = Pixels.copyOf(sevens).roi(20, 7, 290, 80);
                Pixels.assertSame(chain, chain.run(region), RandomChain.plainly(chain.steps(), List.of(inner), null));
            }
        }
    }

    @Test
    @Tag("gpu-quick")
    void aFaultIsNotHiddenByOneThatFollowsFromIt() {
        Chain chain = OnlySevensFilter.of().then(NeedsMaximumFilter.of(Mask.square(15)));
        try (Device gpu = Hardware.cudaOrSkip()) {
            Image zeros = Image.allocate(F64, C1, 300, 90, gpu);
            assertThat(chain.plan(zeros).lines().count()).isEqualTo(2);
            assertThat(assertThrows(KernelFaultException.class, () -> chain.run(zeros)))
                    .hasMessageThat()
                    .contains("channel");
        }
    }
}
