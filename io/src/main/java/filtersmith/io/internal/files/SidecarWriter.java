package filtersmith.io.internal.files;

import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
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
import org.jspecify.annotations.Nullable;

/** Takes the {@link Sidecars} of pages to their output. It deletes no file. */
public final class SidecarWriter {
    private static final int SEARCHED_BYTES = 16 << 20;

    private final @Nullable Path output;
    private final FileFormat format;
    private final Map<Path, String> pending = new LinkedHashMap<>();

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
        Optional<Path> auxiliary = Sidecars.existing(output, Sidecars.name(output), Sidecars.AUXILIARY);
        if (auxiliary.isPresent()) {
            String text = Sidecars.start(auxiliary.get(), SEARCHED_BYTES);
            if (text.contains("STATISTICS_") || text.contains("<HistItem")) {
                throw inTheWay(auxiliary.get(), "holds statistics of the old picture, which GIS programs would use");
            }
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
        boolean inPlace =
                output != null && Files.exists(output) && entry(output).equals(entry(from.image()));
        if (inPlace) {
            Sidecars.NEVER_READ.forEach(ending -> unread.remove(Sidecars.words(ending)));
        }
        if (from.width() == page.picture().width()
                && from.height() == page.picture().height()) {
            if (from.world().isPresent()) {
                WorldFile world = from.world().get();
                if (format == FileFormat.TIFF && metadata.placement().isEmpty()) {
                    metadata = metadata.withPlacement(world.toPlacement());
                    unread.remove(Sidecars.WORLD);
                } else if (inPlace || addWorld(world)) {
                    unread.remove(Sidecars.WORLD);
                }
            }
            if (from.projection().isPresent() && addProjection(from.projection().get())) {
                unread.remove(Sidecars.words(Sidecars.PROJECTION));
            }
        }
        return new HostPage(page.picture(), metadata.withUnread(unread));
    }

    /** Sidecars go by a name, so a link to the input is another entry. */
    private static Path entry(Path file) throws IOException {
        Path folder = file.toAbsolutePath().resolveSibling("");
        return (Files.isDirectory(folder) ? folder.toRealPath() : folder)
                .resolve(folder.relativize(file.toAbsolutePath()));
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
