package filtersmith.io.internal.files;

import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Fitting;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.tiff.GdalAuxiliary;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the {@link Sidecars} of pages to their output. It deletes no file. */
public final class SidecarWriter {
    private final @Nullable Path output;
    private final FileFormat format;
    private final Map<Path, String> pending = new LinkedHashMap<>();
    private boolean inPlace;
    private boolean carriesAuxiliary;

    /** Takes null for a stream, beside which nothing can lie. */
    public SidecarWriter(@Nullable Path output, FileFormat format) {
        this.output = output;
        this.format = format;
    }

    /** Refuses a name under which GDAL would go on showing an earlier picture. */
    public static void refuseStale(Path output) throws IOException {
        Optional<Path> overviews = Sidecars.existing(output, Sidecars.name(output), ".ovr");
        if (overviews.isPresent()) {
            throw inTheWay(overviews.get(), "holds overviews of the old picture, which GIS programs would show");
        }
    }

    /** Deals with what lies beside the output and describes the old picture, once all pages are known. */
    public void settle() {
        if (output == null) {
            return;
        }
        Optional<Path> mask = Sidecars.existing(output, Sidecars.name(output), Sidecars.MASK);
        if (mask.isPresent() && !inPlace) {
            throw inTheWay(mask.get(), "holds the mask of the old picture, which GIS programs would use");
        }
        Optional<Path> old = Sidecars.existing(output, Sidecars.name(output), Sidecars.AUXILIARY);
        if (old.isPresent() && !carriesAuxiliary) {
            if (!Sidecars.auxiliary(old.get()).equals(Optional.of(GdalAuxiliary.EMPTY))) {
                throw inTheWay(old.get(), "describes the old picture, and GIS programs would use it");
            }
            // It held only statistics.
            pending.put(old.get(), GdalAuxiliary.EMPTY.xml());
        }
    }

    private static FileProblem inTheWay(Path file, String reason) {
        return new FileProblem(file.getFileName() + " beside it " + reason
                + ". Nothing was changed. Move that file away, or write to another name.");
    }

    /** Returns a page that no longer counts as unread what its output will have. */
    public HostPage carry(Sidecars from, HostPage page) throws IOException {
        Metadata metadata = page.metadata();
        List<String> unread = new ArrayList<>(metadata.unread());
        inPlace = output != null && Files.exists(output) && entry(output).equals(entry(from.image()));
        Sidecars.Extent extent = Sidecars.Extent.of(page.picture());
        Optional<Sidecars.Extent> source =
                from.described().filter(old -> old.width() == extent.width() && old.height() == extent.height());
        if (source.isPresent()) {
            if (from.auxiliary().isPresent() && !carriesAuxiliary) {
                metadata = addAuxiliary(from.auxiliary().get(), source.get().equals(extent), page, unread::add);
            }
            if (from.world().isPresent()) {
                WorldFile world = from.world().get();
                if (format == FileFormat.TIFF && metadata.placement().isEmpty()) {
                    metadata = metadata.withPlacement(world.toPlacement());
                    unread.remove(Sidecars.WORLD);
                } else if ((inPlace && !from.hasMoved()) || addWorld(world)) {
                    unread.remove(Sidecars.WORLD);
                }
            }
            if (from.projection().isPresent() && addProjection(from.projection().get())) {
                unread.remove(Sidecars.words(Sidecars.PROJECTION));
            }
        }
        if (from.hasMoved()) {
            renewWorld(source.flatMap(fitting -> from.world()));
        }
        if (carriesAuxiliary) {
            unread.remove(Sidecars.words(Sidecars.AUXILIARY));
        }
        return new HostPage(page.picture(), metadata.withUnread(unread));
    }

    /** Returns what is left for the picture's own file. Only TIFF holds no-data itself. */
    private Metadata addAuxiliary(GdalAuxiliary said, boolean sameBands, HostPage page, Consumer<String> lose) {
        Metadata metadata = page.metadata();
        Optional<Path> file = Optional.ofNullable(output)
                .flatMap(image -> Sidecars.existing(image, Sidecars.name(image), Sidecars.AUXILIARY)
                        .or(() -> Sidecars.sibling(image, Sidecars.name(image) + Sidecars.AUXILIARY)));
        if (file.isEmpty()) {
            return metadata;
        }
        boolean keepsValues = Fitting.keepsValues(page, format);
        GdalAuxiliary kept = said.holding(
                sameBands, keepsValues && metadata.inFileUnits(), page.picture().hasColour(), lose);
        if (format != FileFormat.TIFF && keepsValues && metadata.noData().isPresent()) {
            kept = kept.withNoData(metadata.noData().getAsDouble(), GdalAuxiliary.dataBands(page.picture()));
            metadata = metadata.withNoData(null);
        }
        if (!kept.equals(GdalAuxiliary.EMPTY) || Files.exists(file.get())) {
            pending.put(
                    file.get(), new String(kept.xml().getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1));
        }
        carriesAuxiliary = true;
        return metadata;
    }

    /** Sidecars go by a name, so a link to the input is another entry. */
    private static Path entry(Path file) throws IOException {
        Path folder = file.toAbsolutePath().resolveSibling("");
        return (Files.isDirectory(folder) ? folder.toRealPath() : folder)
                .resolve(folder.relativize(file.toAbsolutePath()));
    }

    /** A world file that already lies beside the output would put a picture that has moved at the wrong place. */
    private void renewWorld(Optional<WorldFile> world) {
        if (output == null) {
            return;
        }
        for (String ending : Sidecars.worldEndings(output)) {
            Optional<Path> old = Sidecars.existing(output, Sidecars.stem(output), ending);
            if (old.isPresent() && world.isEmpty()) {
                throw inTheWay(old.get(), "places the old picture, and GIS programs would use it");
            }
            old.ifPresent(file -> pending.putIfAbsent(file, world.orElseThrow().text()));
        }
    }

    private boolean addWorld(WorldFile world) {
        return output != null && add(output, Sidecars.worldEndings(output).get(0), world.text());
    }

    /** A shapefile of the same name shares the .prj file, so a different one is not replaced. */
    private boolean addProjection(String text) {
        if (output == null) {
            return false;
        }
        Optional<Path> old = Sidecars.existing(output, Sidecars.stem(output), Sidecars.PROJECTION);
        if (old.isPresent() && !Sidecars.text(old.get()).equals(Optional.of(text))) {
            throw inTheWay(old.get(), "differs from the input's .prj file, and may belong to other data");
        }
        return old.isPresent() || add(output, Sidecars.PROJECTION, text);
    }

    /** Returns whether the file will hold this text. An earlier page may have brought another. */
    private boolean add(Path image, String ending, String text) {
        Optional<Path> file = Sidecars.sibling(image, Sidecars.stem(image) + ending);
        return file.isPresent()
                && pending.computeIfAbsent(file.get(), unused -> text).equals(text);
    }

    /** Delivers the picture and its sidecars. All are drafted before any replaces a file. */
    public void commitWith(OutputFile picture) throws IOException {
        commit(pending.entrySet().iterator(), picture);
    }

    private static void commit(Iterator<Map.Entry<Path, String>> rest, OutputFile picture) throws IOException {
        if (!rest.hasNext()) {
            picture.commit();
            return;
        }
        Map.Entry<Path, String> next = rest.next();
        try (OutputFile file = OutputFile.open(next.getKey())) {
            file.stream().write(next.getValue().getBytes(StandardCharsets.ISO_8859_1));
            file.stream().flush();
            commit(rest, picture);
            file.commit();
        }
    }
}
