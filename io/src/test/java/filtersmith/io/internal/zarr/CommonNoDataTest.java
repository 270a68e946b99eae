package filtersmith.io.internal.zarr;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U8;
import static java.lang.Double.NaN;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.io.FileStorage;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageShape;
import filtersmith.io.Raster;
import filtersmith.io.ZarrDraft;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Pages with different no-data values, as a filter leaves them, in one array. */
final class CommonNoDataTest extends ZarrCase {
    private Page page(PixelType type, Layout layout, @Nullable Double noData, double... samples) {
        Picture picture = Picture.blank(type, samples.length / layout.channels(), 1, layout.channels());
        IntStream.range(0, samples.length).forEach(i -> picture.setSample(i, samples[i]));
        return Page.of(picture.toImage(layout, device)).with(Metadata.NONE.withNoData(noData));
    }

    /** Writes them both ways, and returns the notes. */
    private List<String> assertStored(List<Page> pages, double noData, double... expected) throws IOException {
        List<String> notes = ImageFiles.write(pages, folder.resolve("one.zarr"), inVersion(3, 2));
        List<Raster> rasters = pages.stream().map(Raster::of).toList();
        PageShape shape = rasters.get(0).shape();
        BitSet valid = new BitSet();
        for (Raster raster : rasters) {
            valid.or(ZarrDraft.validValues(raster, shape.whole()));
        }
        FileStorage storage = FileStorage.of(folder);
        ZarrDraft draft = ZarrDraft.begin(
                storage, "many.zarr", shape, pages.stream().map(Page::metadata).toList(), () -> valid, inVersion(3, 2));
        for (int index = 0; index < pages.size(); index++) {
            draft.write(storage, index, rasters.get(index), shape.whole());
        }
        draft.commit(storage);
        for (String name : List.of("one.zarr", "many.zarr")) {
            assertThat(samples(folder.resolve(name))).isEqualTo(expected);
            assertThat(pages(folder.resolve(name)).get(1).metadata().noData()).isEqualTo(OptionalDouble.of(noData));
        }
        assertThat(draft.losses()).isEqualTo(notes);
        return notes;
    }

    @Test
    void aLaterPagesValueServesIfNoValidSampleHasIt() throws IOException {
        List<Page> pages = List.of(page(U8, C1, 0.0, 0, 5, 6), page(U8, C1, 255.0, 255, 0, 7));
        assertThat(assertStored(pages, 255, 255, 5, 6, 255, 0, 7))
                .containsExactly("The pages had different no-data values, and the store has 255 for all.");
    }

    @Test
    void elseAnotherDoes() throws IOException {
        List<Page> pages = List.of(
                page(S16, C3, null, -1, 32767, 3, 4, 5, 6, 7, 8, 9),
                page(S16, C3, -1.0, -32768, 2, -1, -1, 5, 6, 7, 8, -1));
        assertStored(pages, -32767, -1, 32767, 3, 4, 5, 6, 7, 8, 9, -32768, 2, -32767, -32767, 5, 6, 7, 8, -32767);
    }

    @Test
    void floatsTakeNan() throws IOException {
        List<Page> pages = List.of(page(F32, C1, -0.1, -0.1, 1, 2), page(F32, C1, NaN, -0.1, NaN, 3));
        assertStored(pages, NaN, NaN, 1, 2, -0.1f, NaN, 3);
    }

    @Test
    void ifAllAreTakenValidSamplesMove() throws IOException {
        double[] all = IntStream.range(0, 256).asDoubleStream().toArray();
        double[] expected =
                IntStream.range(0, 512).mapToDouble(i -> i == 256 ? 1 : i % 256).toArray();
        assertThat(assertStored(List.of(page(U8, C1, 0.0, all), page(U8, C1, null, all)), 0, expected)
                        .get(0))
                .contains("No value is free");
    }
}
