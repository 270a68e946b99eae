package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Affine;
import filtersmith.Device;
import filtersmith.DistanceFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.LabelFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.AddFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.FourChannelSwapFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.Moments;
import filtersmith.filters.ThresholdFilter;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.moving.Placements;
import filtersmith.io.internal.pixels.Picture;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class PageFilterTest {
    private static final ImageFilter BOX = BoxFilter.of(Mask.rectangle(3, 1));

    private final Device device = Device.cpu();
    private final List<String> notes = new ArrayList<>();

    @AfterEach
    void closeDevice() {
        device.close();
    }

    private Image row(PixelType type, Layout layout, double... samples) {
        Picture picture = Picture.blank(type, samples.length / layout.channels(), 1, layout.channels());
        IntStream.range(0, samples.length).forEach(i -> picture.setSample(i, samples[i]));
        return picture.toImage(layout, device);
    }

    private Page filter(ImageFilter filter, Metadata metadata, Image... images) {
        return PageFilter.of(filter).apply(Page.of(List.of(images), null, metadata), notes::add);
    }

    /** Takes all bands, interleaved. */
    private static void assertSamples(Page page, double... expected) {
        Picture picture = HostPage.of(page).picture();
        assertThat(IntStream.range(0, picture.sampleCount())
                        .mapToDouble(picture::sample)
                        .toArray())
                .isEqualTo(expected);
    }

    private Page map(double left, double rowStep) {
        Affine grid = new Affine(10, 0, left, 0, rowStep, 4000);
        return Page.of(row(U8, C1, 1, 2))
                .with(Metadata.NONE.withPlacement(Placements.of(Optional.of(grid), List.of())));
    }

    @Test
    void mapsOnDifferentGridsGetANote() {
        PageFilter add = PageFilter.of(AddFilter.of());
        for (Page alike : List.of(map(500.1, -10), Page.of(row(U8, C1, 1, 2)))) {
            assertSamples(add.apply(List.of(map(500, -10), alike), notes::add), 2, 4);
        }
        assertThat(notes).isEmpty();
        add.apply(List.of(map(500, -10), map(505, -10)), notes::add);
        add.apply(List.of(map(500, -10), map(500, 10)), notes::add);
        assertThat(notes).hasSize(2);
        assertThat(notes.get(1)).startsWith("Input 2 lies on another grid than the first");
    }

    @Test
    void aFourthBandIsFilteredAndIsNotAlpha() {
        Page out = filter(BOX, Metadata.NONE, row(U8, C3, 3, 6, 9, 3, 6, 9, 3, 6, 9), row(U8, C1, 0, 90, 0));
        assertSamples(out, 3, 6, 9, 30, 3, 6, 9, 30, 3, 6, 9, 30);
        assertThat(out.hasAlpha()).isFalse();
    }

    @Test
    void bandsThatAStepCombinesArriveTogether() {
        Image[] three = {row(U8, C1, 10), row(U8, C1, 20), row(U8, C1, 30)};
        assertSamples(filter(GrayFilter.of(1, 1, 1), Metadata.NONE, three), 60);
        Page swapped = filter(ChannelSwapFilter.redAndBlue(), Metadata.NONE, three);
        assertSamples(swapped, 30, 20, 10);
        assertThat(swapped.images()).hasSize(3);

        Page turned = filter(FourChannelSwapFilter.of(3, 0, 1, 2), Metadata.NONE, row(U8, C3, 1, 2, 3), row(U8, C1, 4));
        assertSamples(turned, 4, 1, 2, 3);
        assertThat(turned.hasAlpha()).isFalse();

        Image[] five = Collections.nCopies(5, three[0]).toArray(Image[]::new);
        assertThat(assertThrows(IllegalArgumentException.class, () -> filter(GrayFilter.ofRgb(), Metadata.NONE, five)))
                .hasMessageThat()
                .contains("the page has 5");
    }

    @Test
    void everyBandIsWeightedByAlpha() {
        Page out = filter(BOX, Metadata.NONE, row(U8, AC4, 9, 9, 9, 255, 0, 0, 0, 0), row(U8, C1, 60, 0));
        assertSamples(out, 9, 9, 9, 255, 60, 9, 9, 9, 0, 60);
    }

    @Test
    void noDataIsLeftOutAndKept() {
        Metadata declared = Metadata.NONE.withNoData(-9999.0);
        Image terrain = row(F32, C1, 100, 100, -9999, 100, 100);
        Page mean = filter(BOX, declared, terrain);
        assertSamples(mean, 100, 100, -9999, 100, 100);
        assertThat(mean.metadata().noData()).hasValue(-9999);
        assertSamples(filter(MedianFilter.of(Mask.square(3)), declared, terrain), 100, -9999, -9999, -9999, 100);
        assertThat(notes).isEmpty();

        Page bytes = filter(ConvertTo8uFilter.of(1, -100), declared, terrain);
        assertSamples(bytes, 0, 0, 255, 0, 0);
        assertThat(bytes.metadata().noData()).hasValue(255);
        assertThat(notes).containsExactly("In 8u, the no-data value is 255, which no valid result has.");
    }

    @Test
    void aMaskKeepsItsTwoValuesAndNoDataTakesAnother() {
        ImageFilter mask = ThresholdFilter.binary(100, 255);
        Page low = filter(mask, Metadata.NONE.withNoData(0.0), row(U8, C1, 0, 50, 200));
        assertSamples(low, 1, 0, 255);
        assertThat(low.metadata().noData()).hasValue(1);
        Page high = filter(mask, Metadata.NONE.withNoData(255.0), row(U8, C3, 255, 50, 200), row(U8, C1, 255));
        assertSamples(high, 254, 0, 255, 254);
        assertThat(high.metadata().noData()).hasValue(254);
        assertSamples(filter(mask, Metadata.NONE.withNoData(0.0), row(F32, C1, 0, 50, 200)), Double.NaN, 0, 255);
        assertThat(notes).hasSize(3);
    }

    @Test
    void resultsMoveOnlyIfTheyTakeEveryValue() {
        Metadata declared = Metadata.NONE.withNoData(0.0);
        assertSamples(filter(BOX, declared, row(U8, C1, 0, 1, 1)), 0, 1, 1);
        assertThat(notes).isEmpty();

        Image ramp = row(U16, C1, IntStream.rangeClosed(0, 256).asDoubleStream().toArray());
        Page full = filter(ConvertTo8uFilter.of(1, -1), declared, ramp);
        assertSamples(
                full,
                IntStream.rangeClosed(0, 256)
                        .mapToDouble(i -> i < 2 ? i : i - 1)
                        .toArray());
        assertThat(full.metadata().noData()).hasValue(0);
        assertThat(notes).hasSize(1);
        assertThat(notes.get(0)).contains("those of 0 were moved");
    }

    @Test
    void aPageWithoutHolesGetsThePlainResultAndGainsNone() {
        Page out = filter(ThresholdFilter.binary(5, 255), Metadata.NONE.withNoData(0.0), row(U8, C1, 3, 9));
        assertSamples(out, 0, 255);
        assertThat(out.metadata().noData()).isEmpty();
        assertThat(notes).hasSize(1);
        assertThat(filter(BOX, Metadata.NONE.withNoData(0.0), row(U8, C1, 3, 9))
                        .metadata()
                        .noData())
                .hasValue(0);
    }

    @Test
    void whiteLimitsColoursButNotAlpha() {
        Metadata twelveBits = Metadata.NONE.withWhite(4095).withNoData(65535.0);
        assertSamples(filter(ConvertTo16uFilter.of(2, 0), twelveBits, row(U16, C1, 9, 3000, 65535)), 18, 4095, 65535);
        assertThat(notes).hasSize(1);
        Page bytes = filter(
                ConvertTo8uFilter.of(255 / 4095.0, 0), twelveBits.withNoData(null), row(U16, AC4, 4095, 0, 0, 65535));
        assertSamples(bytes, 255, 0, 0, 255);
        assertThat(bytes.metadata().white()).isEmpty();

        Page rgba =
                Page.of(List.of(row(U16, AC4, 4095, 0, 0, 65535, 0, 9, 0, 13107)), null, Metadata.NONE.withWhite(4095));
        ImageFilter threshold = ThresholdFilter.binary(2000, 4095);
        assertSamples(rgba.map(threshold), 4095, 0, 0, 65535, 0, 0, 0, 13107);
        assertSamples(PageFilter.of(threshold).withAlpha(AlphaRule.FILTER).apply(rgba), 4095, 0, 0, 65535, 0, 0, 0, 0);
    }

    @Test
    void aDisplayTableLastsAsLongAsItsRange() {
        List<Integer> ramp = IntStream.range(0, 256).boxed().toList();
        Metadata coloured = Metadata.NONE.withDisplayTable(new DisplayTable(ramp, ramp, ramp));
        assertThat(filter(BOX, coloured, row(U8, C1, 1)).metadata().displayTable())
                .isPresent();
        assertThat(filter(ConvertTo32fFilter.of(1, 0), coloured, row(U8, C1, 1))
                        .metadata()
                        .displayTable())
                .isEmpty();
        assertThat(notes).containsExactly("The steps outdate the display table, which is left out.");
    }

    @Test
    void labelsAndDistancesGetNothingThatDescribesTones() {
        List<Integer> ramp = List.of(0, 65_535);
        Metadata shown = Metadata.NONE
                .withDisplayTable(new DisplayTable(ramp, ramp, ramp))
                .withInverted(true)
                .withProfile(new byte[1])
                .withWhite(1);
        Page labels = filter(LabelFilter.of().then(ConvertTo8uFilter.of(1, 0)), shown, row(U8, C1, 1, 0, 1));
        assertSamples(labels, 1, 0, 2);
        assertThat(labels.metadata().kind()).isEqualTo(SampleKind.LABELS);
        Page distances = filter(DistanceFilter.of(), shown, row(F32, C1, 1, 0, 1));
        for (Metadata after : List.of(labels.metadata(), distances.metadata())) {
            assertThat(Stream.of(Aspect.values())
                            .filter(aspect -> aspect.isIn(after))
                            .toList())
                    .isEmpty();
            assertThat(after.inFileUnits()).isFalse();
        }
    }

    @Test
    void aMeasurementInAGraphGetsNanForWhatIsMissingOrIsRefused() {
        ImageFilter mean = Graph.of((Image in) -> Moments.of(in).meanToImage());
        Metadata declared = Metadata.NONE.withNoData(9.0);
        assertSamples(filter(mean, declared, row(F32, C1, 1, 9, 3)), 2);
        assertThat(assertThrows(IllegalArgumentException.class, () -> filter(mean, declared, row(U8, C1, 1, 9, 3))))
                .hasMessageThat()
                .contains("to 32f first");
    }
}
