package filtersmith.io.internal;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** A raster of which each pixel follows from the same pixel of another, by work that is written for whole pages. */
public record Mapped(HostRaster source, PageShape shape, Metadata metadata, Change change) implements HostRaster {
    /** Turns a region of the source, which it may change, into the same region of the result. */
    public interface Change {
        Picture of(Region region, Picture part) throws IOException;
    }

    /** Takes work whose bands and metadata do not depend on the samples or the size, so that one pixel shows them. */
    public static HostRaster of(HostRaster source, UnaryOperator<HostPage> work) {
        return like(
                work.apply(pixelOf(source)),
                source,
                (region, part) ->
                        work.apply(new HostPage(part, source.metadata())).picture());
    }

    /** Does the same for work that also takes the samples of a second raster of the same size. */
    public static HostRaster of(HostRaster source, HostRaster other, BiFunction<HostPage, Picture, HostPage> work) {
        return like(
                work.apply(pixelOf(source), pixelOf(other).picture()),
                source,
                (region, part) -> work.apply(new HostPage(part, source.metadata()), other.read(region))
                        .picture());
    }

    /** Returns one blank pixel with a raster's bands and metadata. */
    public static HostPage pixelOf(HostRaster raster) {
        return new HostPage(Picture.blank(raster.shape(), new Region(0, 0, 1, 1)), raster.metadata());
    }

    private static HostRaster like(HostPage pixel, HostRaster source, Change change) {
        return new Mapped(source, pixel.shape().withSize(source.shape().size()), pixel.metadata(), change);
    }

    @Override
    public Size chunk() {
        return source.chunk();
    }

    @Override
    public Picture read(Region region) throws IOException {
        return change.of(region, source.read(region));
    }

    @Override
    public void forEach(Region area, Size grid, Sink sink) throws IOException {
        source.forEach(area, grid, (region, part) -> sink.accept(region, change.of(region, part)));
    }
}
