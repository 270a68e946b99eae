package filtersmith.io.internal.tiff;

import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.pixels.Picture;
import java.awt.Rectangle;
import java.io.IOException;
import java.util.OptionalDouble;

/** The samples of a page as they are stored, or as RGB where only the library can decode them. */
record StoredSamples(TiffInput in, PagePlace place, BlockReader blocks, boolean byBlocks, OptionalDouble noData)
        implements HostRaster {
    @Override
    public PageShape shape() {
        return blocks.shape();
    }

    @Override
    public Metadata metadata() {
        return Metadata.NONE;
    }

    @Override
    public Size chunk() {
        return byBlocks ? blocks.chunk() : LibraryTiff.chunk(blocks);
    }

    /** Finds a truncated file, and blocks that no memory holds, and decodes nothing. */
    void check() throws IOException {
        if (byBlocks) {
            blocks.check(slice(), shift());
        } else {
            Picture.checkSize(chunk().width(), chunk().height(), shape().pixelBytes());
        }
    }

    @Override
    public Picture read(Region region) {
        Picture stored = FileProblem.decoding(
                FileFormat.TIFF,
                () -> byBlocks
                        ? blocks.read(
                                new Rectangle(region.x(), region.y(), region.width(), region.height()),
                                slice(),
                                shift(),
                                noData.orElse(0))
                        : LibraryTiff.decodeRegion(in, place, blocks, region));
        noData.ifPresent(value -> GdalTags.unify(stored, value));
        if (noData.isPresent()
                && stored.type() == PixelType.F32
                && blocks.coding().bits() < Float.SIZE) {
            GdalTags.unifyNarrow(stored, noData.getAsDouble(), blocks.coding().bits());
        }
        return stored;
    }

    private int slice() {
        return place.contiguous() ? 0 : place.slice();
    }

    private long shift() {
        return place.contiguous() ? place.slice() * (long) blocks.plainBytes() : 0;
    }
}
