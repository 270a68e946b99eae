package filtersmith.io.internal.zarr;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.PageShape;
import filtersmith.io.ZarrOptions;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.Zstandard;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.pixels.Regions;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts pages into compressed chunks. A chunk has one page, and one band unless the bands follow X or Y. */
final class ChunkWriter implements Serializable {
    private static final long serialVersionUID = 1;

    /** Takes a chunk, by the first of its bands, its row and its column. */
    interface Sink {
        void accept(int band, int row, int column, byte[] chunk) throws IOException;
    }

    /** Gives the chunks that a sink took. */
    interface Source {
        byte[] chunk(int band, int row, int column) throws IOException;
    }

    /** Chunks of many bands get smaller sides. */
    private static final long USUAL_MOST_BYTES = 8 << 20;

    private static final int USUAL_SIDE = 512;

    private final PageShape shape;
    private final int width;
    private final int height;

    /** X, Y and any S, the slowest first. */
    private final String order;

    ChunkWriter(PageShape shape, List<ZarrAxis> axes, ZarrOptions options) {
        this.shape = shape;
        this.order = ZarrAxis.order(axes.stream()
                .filter(axis -> !axis.isOfPages())
                .map(ZarrAxis::toAxis)
                .toList());
        int side = USUAL_SIDE;
        while (side > 1 && (long) side * side * shape.pixelBytes() > USUAL_MOST_BYTES) {
            side /= 2;
        }
        Size wanted = options.chunk().orElse(new Size(side, side));
        this.width = Math.min(wanted.width(), shape.size().width());
        this.height = Math.min(wanted.height(), shape.size().height());
        if ((double) width * height * shape.pixelBytes() > 1 << 30) {
            throw new FileProblem("Chunks of " + cell() + " would have more than 1 GiB. Choose smaller ones.");
        }
    }

    Size cell() {
        return new Size(width, height);
    }

    /** Returns a chunk's length along a role. */
    int length(char role) {
        return switch (role) {
            case 'X' -> width;
            case 'Y' -> height;
            case 'S' -> order.startsWith("S") ? 1 : shape.bands();
            default -> 1;
        };
    }

    /** Takes an area of whole cells. */
    void write(HostRaster page, Region area, Sink sink) throws IOException {
        int bands = length('S');
        int layers = shape.bands() / bands;
        page.forEach(area, cell(), (region, part) -> {
            List<Region> cells = Regions.cells(region, cell());
            List<byte[]> chunks = IntStream.range(0, cells.size() * layers)
                    .parallel()
                    .mapToObj(i -> compressed(samples(part, Regions.within(region, cells.get(i / layers)), i % layers)))
                    .toList();
            for (int i = 0; i < chunks.size(); i++) {
                Region cell = cells.get(i / layers);
                sink.accept(i % layers, cell.y() / height, cell.x() / width, chunks.get(i));
            }
        });
    }

    /** Gives the place of every chunk of a page, without content. */
    void forEachPlace(Sink sink) throws IOException {
        byte[] none = {};
        for (int band = 0; band < shape.bands(); band += length('S')) {
            for (Region cell : Regions.cells(shape.whole(), cell())) {
                sink.accept(band, cell.y() / height, cell.x() / width, none);
            }
        }
    }

    private byte[] samples(Picture part, Region cell, int firstBand) {
        int size = shape.type().bytes();
        int bands = length('S');
        int together = order.endsWith("S") ? bands : 1;
        byte[] samples = new byte[width * height * bands * size];
        for (int band = 0; band < bands; band += together) {
            Strided target = new Strided(samples, band * stride('S'), stride('Y'), stride('X'));
            Strided.of(part, cell.x(), cell.y(), firstBand + band)
                    .copyTo(target, cell.width(), cell.height(), together * size);
        }
        return samples;
    }

    /** Returns one cell of a page that was written. */
    Picture read(Region cell, Source source) throws IOException {
        Picture part = Picture.blank(shape, cell);
        int size = shape.type().bytes();
        int bands = length('S');
        byte[] samples = new byte[width * height * bands * size];
        for (int band = 0; band < shape.bands(); band++) {
            if (band % bands == 0) {
                Zstandard.decompress(source.chunk(band, cell.y() / height, cell.x() / width), samples);
            }
            new Strided(samples, band % bands * stride('S'), stride('Y'), stride('X'))
                    .copyTo(Strided.of(part, 0, 0, band), cell.width(), cell.height(), size);
        }
        return part;
    }

    private int stride(char role) {
        return order.substring(order.indexOf(role) + 1)
                .chars()
                .map(faster -> length((char) faster))
                .reduce(shape.type().bytes(), (a, b) -> a * b);
    }

    static byte[] compressed(byte[] samples) {
        ZstdCompressor compressor = new ZstdCompressor();
        byte[] chunk = new byte[compressor.maxCompressedLength(samples.length)];
        return Arrays.copyOf(chunk, compressor.compress(samples, 0, samples.length, chunk, 0, chunk.length));
    }
}
