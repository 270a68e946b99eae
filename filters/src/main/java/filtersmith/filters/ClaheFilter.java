package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.filters.internal.BlendTilesFilter;
import filtersmith.filters.internal.ClipCountsFilter;
import filtersmith.filters.internal.TileCountsFilter;
import filtersmith.filters.internal.TileTablesFilter;
import filtersmith.filters.internal.ToLevelsFilter;
import filtersmith.spi.Named;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Contrast-limited adaptive histogram equalisation of each channel, as OpenCV's on 8u and 16u. Results go from 0 to
 * white. Floating samples are counted in 4,096 levels between the least and the greatest finite one, and NaN stays. If
 * the tiles do not divide the picture, the last ones are filled by the border, which is {@link Border#MIRROR} by default.
 */
public final class ClaheFilter extends ToneGraph {
    private static final long serialVersionUID = 1;
    private static final int FLOATING_LEVELS = 1 << 12;

    /** A gigabyte of counts. */
    private static final int MOST_BINS = 1 << 27;

    private ClaheFilter(double clipLimit, int tilesX, int tilesY) {
        super(
                "Clahe(clipLimit=" + clipLimit + ", tilesX=" + tilesX + ", tilesY=" + tilesY + ")",
                Border.MIRROR,
                (in, counted, white) -> equalize(in, counted, white, clipLimit, new Size(tilesX, tilesY)));
    }

    private ClaheFilter(ClaheFilter original, Border border) {
        super(original, border);
    }

    private ClaheFilter(ClaheFilter original, double white) {
        super(original, white);
    }

    /** Returns the filter with a limit of 2, and 8x8 tiles. */
    public static ClaheFilter of() {
        return of(2);
    }

    /** Returns the filter with 8x8 tiles. */
    public static ClaheFilter of(@Named("clipLimit") double clipLimit) {
        return of(clipLimit, 8, 8);
    }

    /**
     * Returns the filter.
     *
     * @param clipLimit how many times its even share of a tile's samples a level may count, which limits the gain in
     *     contrast; 0 sets no limit
     * @param tilesX the number of tiles along a row
     * @param tilesY the number down a column
     */
    public static ClaheFilter of(
            @Named("clipLimit") double clipLimit, @Named("tilesX") int tilesX, @Named("tilesY") int tilesY) {
        Checks.atLeastOne("tilesX", tilesX);
        Checks.atLeastOne("tilesY", tilesY);
        return new ClaheFilter(Checks.notNegative("clipLimit", clipLimit), tilesX, tilesY);
    }

    private static Image equalize(Image in, Image counted, double white, double clipLimit, Size tiles) {
        PixelType type = in.type();
        int levels = type.isInteger() ? (int) white - type.lowest() + 1 : FLOATING_LEVELS;
        int filtered = in.layout().filteredChannels();
        int mostTiles = MOST_BINS / levels / filtered;
        if ((long) tiles.width() * tiles.height() > mostTiles) {
            throw new IllegalArgumentException("CLAHE keeps " + levels + " levels for each tile and channel of a " + in
                    + ", so it cannot have " + tiles + " tiles. Give at most " + mostTiles + " in all.");
        }
        UnaryOperator<Image> toLevels = type.isInteger() ? image -> image : toLevels(SampleRange.of(counted));
        Image whole = toLevels.apply(in);
        Image padded = padded(counted.equals(in) ? whole : toLevels.apply(counted), tiles);
        Size tile = new Size(padded.width() / tiles.width(), padded.height() / tiles.height());
        Image counts = TileCountsFilter.of(
                        tile.width(),
                        tile.height(),
                        tiles.width(),
                        levels,
                        type.lowest(),
                        tiles.width() * tiles.height() * levels)
                .run(padded)
                .counts()
                .toImage();
        Image totals = RunningSums.ofParts(counts, levels);
        Image clipped = ClipCountsFilter.of(levels, clipLimit).run(List.of(counts, totals));
        Image tables =
                TileTablesFilter.of((float) white, type.isInteger()).run(List.of(RunningSums.of(clipped), totals));
        return BlendTilesFilter.of(tile, tiles, levels, type.lowest(), filtered).run(List.of(whole, tables));
    }

    private static UnaryOperator<Image> toLevels(SampleRange range) {
        return image -> ToLevelsFilter.of(FLOATING_LEVELS).run(List.of(image, range.low(), range.high()));
    }

    /** Unless the tiles divide both sides, OpenCV lengthens both, even one that they do divide. */
    private static Image padded(Image in, Size tiles) {
        int overX = in.width() % tiles.width();
        int overY = in.height() % tiles.height();
        return overX == 0 && overY == 0
                ? in
                : PadFilter.of(0, 0, tiles.width() - overX, tiles.height() - overY)
                        .run(in);
    }

    /** Returns this filter with another white than the pixel type's, such as 4095 for 12 bits in 16u. */
    public ClaheFilter withWhite(double white) {
        return new ClaheFilter(this, white);
    }

    @Override
    public ClaheFilter withBorder(Border border) {
        return new ClaheFilter(this, border);
    }
}
