package filtersmith.io.internal.zarr;

import filtersmith.io.ImageFileException;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.ZarrOptions;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.StackTags;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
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
    private final Consumer<String> lose;
    private @Nullable FirstPage first;
    private int pages;
    private boolean inOrder = true;
    private boolean isComplete;

    private record FirstPage(PageShape shape, Metadata metadata, ChunkWriter chunks) {}

    public ZarrEncoder(Path folder, ZarrOptions options, Consumer<String> lose) throws IOException {
        this.folder = folder;
        this.waiting = Files.createDirectory(folder.resolve(".waiting"));
        this.options = options;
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
        if (first == null) {
            first = new FirstPage(
                    shape,
                    metadata,
                    new ChunkWriter(
                            shape,
                            StoreAxes.of(shape, metadata, 1, true, part -> {}).all(),
                            options));
        }
        if (!shape.equals(first.shape)) {
            throw new FileProblem(
                    ImageFileException.Reason.PAGES,
                    "A Zarr array has pages of one kind, but the first is " + first.shape + " and another " + shape
                            + ". Write a .tif file.");
        }
        for (Function<Metadata, Object> part : List.<Function<Metadata, Object>>of(
                Metadata::noData,
                Metadata::white,
                Metadata::placement,
                said -> StackTags.of(said).map(StackTags::legend))) {
            if (!part.apply(metadata).equals(part.apply(first.metadata))) {
                lose.accept(
                        "the no-data value, white level, scale or placement of a later page, since all get the first's");
            }
        }
        int index = pages++;
        inOrder &= StackTags.of(metadata).map(StackTags::page).orElse(index) == index
                || StackTags.stacked(metadata.axes()).isEmpty();
        first.chunks.write(
                page,
                shape.whole(),
                (band, row, column, chunk) -> Files.write(waiting(index, band, row, column), chunk));
        isComplete = true;
    }

    private Path waiting(int page, int band, int row, int column) {
        return waiting.resolve(page + "." + band + "." + row + "." + column);
    }

    @Override
    public void close() throws IOException {
        if (first == null || !isComplete) {
            return;
        }
        StorePlan.Sink files = (name, content) -> Files.write(fresh(name), content);
        List<Coordinate> coordinates = new ArrayList<>();
        StorePlan plan = StorePlan.of(first.shape, first.metadata, pages, inOrder, options, coordinates::add, lose);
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
