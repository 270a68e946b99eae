package filtersmith.io.internal.zarr;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.ImageFileException;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.ZarrOptions;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a store into an empty folder of this machine. Chunks get their names after the last page: only then is it known which
 * dimensions the array has.
 */
public final class ZarrEncoder implements PageEncoder {
    /** A resolution is held as a scale, or else named as lost by the plan. */
    static final Set<Aspect> HOLDS =
            Set.of(Aspect.WHITE, Aspect.NO_DATA, Aspect.PLACEMENT, Aspect.AXES, Aspect.RESOLUTION);

    private final Path folder;
    private final Path waiting;
    private final ZarrOptions options;
    private final Consumer<String> notes;
    private final Consumer<String> lose;
    private @Nullable Begun begun;
    private boolean isComplete;

    private record Begun(PageShape shape, StorePages pages, ChunkWriter chunks) {}

    public ZarrEncoder(Path folder, ZarrOptions options, Consumer<String> notes, Consumer<String> lose)
            throws IOException {
        this.folder = folder;
        this.waiting = Files.createDirectory(folder.resolve(".waiting"));
        this.options = options;
        this.notes = notes;
        this.lose = lose;
    }

    @Override
    public Set<Aspect> holds() {
        return HOLDS;
    }

    @Override
    public void write(HostPage page) throws IOException {
        stream(page);
    }

    @Override
    public void stream(HostRaster page) throws IOException {
        isComplete = false;
        PageShape shape = page.shape();
        Metadata metadata = page.metadata();
        if (begun == null) {
            begun = new Begun(
                    shape,
                    new StorePages(metadata, lose),
                    new ChunkWriter(
                            shape,
                            StoreAxes.of(shape, metadata, 1, true, part -> {}).all(),
                            options));
        }
        if (!shape.equals(begun.shape)) {
            throw new FileProblem(
                    ImageFileException.Reason.PAGES,
                    "A Zarr array has pages of one kind, but the first is " + begun.shape + " and another " + shape
                            + ". Write a .tif file.");
        }
        writeChunks(begun.chunks, page, begun.pages.add(metadata));
        isComplete = true;
    }

    private void writeChunks(ChunkWriter chunks, HostRaster page, int index) throws IOException {
        chunks.write(
                page,
                page.shape().whole(),
                (band, row, column, chunk) -> Files.write(waiting(index, band, row, column), chunk));
    }

    /** Gives all pages one no-data value, and returns the metadata with it. */
    private Metadata withCommonNoData(Begun array) throws IOException {
        List<OptionalDouble> marks = array.pages.marks();
        OptionalDouble common = CommonNoData.choose(
                marks,
                array.shape.type(),
                () -> {
                    BitSet taken = new BitSet();
                    for (int index = 0; index < marks.size(); index++) {
                        taken.or(CommonNoData.validValues(
                                written(array, index), array.shape.whole(), array.chunks.cell()));
                    }
                    return taken;
                },
                notes);
        for (int index = 0; index < marks.size(); index++) {
            if (!marks.get(index).equals(common)) {
                writeChunks(array.chunks, CommonNoData.marked(written(array, index), common), index);
            }
        }
        return array.pages.metadata(common);
    }

    private HostRaster written(Begun array, int index) {
        OptionalDouble mark = array.pages.marks().get(index);
        return new WaitingPage(
                array.shape,
                mark.isPresent() ? Metadata.NONE.withNoData(mark.getAsDouble()) : Metadata.NONE,
                array.chunks,
                (band, row, column) -> Files.readAllBytes(waiting(index, band, row, column)));
    }

    /** A page that has been written. It is read one chunk at a time. */
    private record WaitingPage(PageShape shape, Metadata metadata, ChunkWriter chunks, ChunkWriter.Source source)
            implements HostRaster {
        @Override
        public Size chunk() {
            return chunks.cell();
        }

        @Override
        public Picture read(Region cell) throws IOException {
            return chunks.read(cell, source);
        }
    }

    private Path waiting(int page, int band, int row, int column) {
        return waiting.resolve(page + "." + band + "." + row + "." + column);
    }

    @Override
    public void close() throws IOException {
        if (begun == null || !isComplete) {
            return;
        }
        int pages = begun.pages.count();
        StorePlan.Sink files = (name, content) -> Files.write(fresh(name), content);
        List<Coordinate> coordinates = new ArrayList<>();
        StorePlan plan = StorePlan.of(
                begun.shape, withCommonNoData(begun), pages, begun.pages.inOrder(), options, coordinates::add, lose);
        for (Coordinate coordinate : coordinates) {
            coordinate.writeChunks(plan.version(), files);
        }
        for (int page = 0; page < pages; page++) {
            int index = page;
            plan.chunks()
                    .forEachPlace((band, row, column, none) -> Files.move(
                            waiting(index, band, row, column), fresh(plan.nameOf(index, band, row, column))));
        }
        Files.delete(waiting);
        plan.writeDocuments(files);
    }

    private Path fresh(String name) throws IOException {
        Path file = folder.resolve(name);
        if (!Files.isDirectory(file.resolveSibling(""))) {
            Files.createDirectories(file.resolveSibling(""));
        }
        return file;
    }
}
