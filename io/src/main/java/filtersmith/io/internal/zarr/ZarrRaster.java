package filtersmith.io.internal.zarr;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.pixels.Regions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/**
 * A page of a store.
 *
 * @param arrays one with all the bands, or one for each
 * @param marks the values of missing samples, which all become the first
 */
record ZarrRaster(
        List<ZarrArray> arrays, List<ZarrAxis> axes, List<Double> marks, int page, PageShape shape, Metadata metadata)
        implements HostRaster {
    @Override
    public Size chunk() {
        int[] chunk = arrays.get(0).chunk;
        return new Size(
                Math.min(chunk[ZarrAxis.find(axes, 'X')], shape.size().width()),
                Math.min(chunk[ZarrAxis.find(axes, 'Y')], shape.size().height()));
    }

    @Override
    public Picture read(Region region) throws IOException {
        Picture picture = Picture.blank(shape, region);
        try {
            Regions.cells(region, chunk()).parallelStream().forEach(cell -> {
                try {
                    for (int band = 0; band < shape.bands(); ) {
                        band += copy(
                                cell, band, Strided.of(picture, cell.x() - region.x(), cell.y() - region.y(), band));
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        for (int mark = 1; mark < marks.size(); mark++) {
            double other = marks.get(mark);
            for (int i = 0; i < picture.sampleCount(); i++) {
                if (Double.compare(picture.sample(i), other) == 0) {
                    picture.setSample(i, marks.get(0));
                }
            }
        }
        return picture;
    }

    /** Copies a cell's part of the chunk that begins with a band, and returns how many bands that has. */
    private int copy(Region cell, int firstBand, Strided target) throws IOException {
        ZarrArray array = arrays.get(arrays.size() == 1 ? 0 : firstBand);
        int x = ZarrAxis.find(axes, 'X');
        int y = ZarrAxis.find(axes, 'Y');
        int s = ZarrAxis.find(axes, 'S');
        int[] at = ZarrAxis.placeOf(page, axes, ZarrAxis.order(ZarrAxis.stacked(axes)));
        at[x] = cell.x();
        at[y] = cell.y();
        if (s >= 0) {
            at[s] = firstBand;
        }
        int[] place = new int[at.length];
        int start = 0;
        boolean spansPages = false;
        for (int i = 0; i < at.length; i++) {
            place[i] = at[i] / array.chunk[i];
            start += at[i] % array.chunk[i] * array.strides[i];
            spansPages |= axes.get(i).isOfPages() && Math.min(array.chunk[i], array.shape[i]) > 1;
        }
        int size = shape.type().bytes();
        int bands = s < 0 ? 1 : Math.min(array.chunk[s], shape.bands() - firstBand);
        int together = s >= 0 && array.strides[s] == size ? bands : 1;
        Optional<byte[]> chunk = array.chunk(place, spansPages);
        for (int band = 0; band < bands; band += together) {
            Strided source = chunk.isPresent()
                    ? new Strided(
                            chunk.get(),
                            start + (s < 0 ? 0 : band * array.strides[s]),
                            array.strides[y],
                            array.strides[x])
                    : filling(array, cell.width(), together);
            source.copyTo(
                    new Strided(target.bytes(), target.start() + band * size, target.perRow(), target.perColumn()),
                    cell.width(),
                    cell.height(),
                    together * size);
        }
        return bands;
    }

    private Strided filling(ZarrArray array, int width, int bands) {
        Picture row = Picture.blank(shape.type(), width, 1, bands);
        for (int i = 0; i < row.sampleCount(); i++) {
            row.setSample(i, array.fill.orElse(0));
        }
        return new Strided(row.array(), 0, 0, bands * shape.type().bytes());
    }
}
