package filtersmith.io.internal.streaming;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.pixels.Regions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class CellCacheTest {
    private static final Size SIZE = new Size(501, 403);
    private static final long PIXELS = 501 * 403;

    /** Noise in three bands, which notes what is read. */
    private record Watched(Picture all, Size chunk, List<Region> reads) implements HostRaster {
        Watched(Size chunk) {
            this(Picture.blank(PixelType.U16, SIZE.width(), SIZE.height(), 3), chunk, new ArrayList<>());
            new Random(1).nextBytes(all.array());
        }

        @Override
        public PageShape shape() {
            return all.shape();
        }

        @Override
        public Metadata metadata() {
            return Metadata.NONE;
        }

        @Override
        public Picture read(Region region) {
            reads.add(region);
            return all.cropped(region);
        }

        long pixelsRead() {
            return reads.stream().mapToLong(CellCacheTest::pixels).sum();
        }
    }

    private static long pixels(Region region) {
        return (long) region.width() * region.height();
    }

    private static List<Picture> layers(Picture all) {
        return List.of(all.select(0, 1), all.select(2));
    }

    @Test
    void anyRegionHasTheRastersSamples() throws IOException {
        Random random = new Random(2);
        for (Size chunk : List.of(new Size(16, 16), new Size(501, 3), new Size(7, 403), new Size(100, 90))) {
            for (long capacity : new long[] {20_000, 300_000, 10_000_000}) {
                Watched raster = new Watched(chunk);
                CellCache cache = new CellCache(capacity);
                CellCache.Cells cells = cache.add(raster, CellCacheTest::layers);
                for (int i = 0; i < 30; i++) {
                    int x = random.nextInt(SIZE.width());
                    int y = random.nextInt(SIZE.height());
                    Region region = Regions.shared(
                            raster.shape().whole(), new Region(x, y, 1 + random.nextInt(150), 1 + random.nextInt(150)));
                    assertThat(cells.read(region, i % 2).array())
                            .isEqualTo(layers(raster.all.cropped(region))
                                    .get(i % 2)
                                    .array());
                }
                cache.clear();
            }
        }
    }

    @Test
    void rowsWithAHaloDecodeEachTileOnceAndManyTogether() throws IOException {
        Watched raster = new Watched(new Size(16, 16));
        long capacity = 800_000;
        CellCache.Cells cells = new CellCache(capacity).add(raster, List::of);
        for (int y = 0; y < SIZE.height(); y += 40) {
            cells.read(Regions.shared(raster.shape().whole(), new Region(0, y - 5, SIZE.width(), 50)), 0);
        }
        assertThat(raster.pixelsRead()).isEqualTo(PIXELS);
        assertThat(raster.reads.size()).isAtMost(26);
        for (Region read : raster.reads) {
            assertThat(pixels(read) * raster.shape().pixelBytes()).isAtMost(capacity / 8);
        }
    }

    @Test
    void columnsOfAFileInStripsAreNotDecodedOverAndOver() throws IOException {
        Watched raster = new Watched(new Size(501, 2));
        CellCache cache = new CellCache(100_000);
        CellCache.Cells cells = cache.add(raster, CellCacheTest::layers);
        for (Region column : Regions.cells(raster.shape().whole(), new Size(10, SIZE.height()))) {
            assertThat(cells.read(column, 1).array())
                    .isEqualTo(raster.all.cropped(column).select(2).array());
        }
        cache.clear();
        assertThat(raster.pixelsRead()).isAtMost(3 * PIXELS);
    }
}
