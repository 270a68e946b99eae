package filtersmith.io.internal.files;

import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.Placement;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Fitting;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.Mapped;
import filtersmith.io.internal.moving.Placements;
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
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes beside an output the {@link Sidecars} of its pages, and what its format cannot hold of a map. It deletes no file. */
public final class SidecarWriter {
    private final @Nullable Path output;
    private final FileFormat format;
    private final Map<Path, String> pending = new LinkedHashMap<>();
    private boolean inPlace;
    private boolean carriesAuxiliary;
    private boolean hasPage;

    /** Takes null for a stream, beside which nothing can lie. */
    public SidecarWriter(@Nullable Path output, FileFormat format) {
        this.output = output;
        this.format = format;
    }

    /** Refuses a name under which GDAL would go on showing an earlier picture. */
    public static void refuseStale(Path output) throws IOException {
        Optional<Path> overviews = SidecarNames.existing(output, SidecarNames.name(output), ".ovr");
        if (overviews.isPresent()) {
            throw inTheWay(overviews.get(), "holds overviews of the old picture, which GIS programs would show");
        }
    }

    /** Deals with what lies beside the output and describes the old picture. The first page decides, so no long write is in vain. */
    private void settle(Path image) {
        Optional<Path> mask = SidecarNames.existing(image, SidecarNames.name(image), SidecarNames.MASK);
        if (mask.isPresent() && !inPlace) {
            throw inTheWay(mask.get(), "holds the mask of the old picture, which GIS programs would use");
        }
        Optional<Path> old = SidecarNames.existing(image, SidecarNames.name(image), SidecarNames.AUXILIARY);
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

    /** Returns what is left of a page for its own file. It no longer counts as unread what will lie beside that. */
    public Metadata carry(Optional<Sidecars> beside, HostRaster page) throws IOException {
        List<String> unread = new ArrayList<>(page.metadata().unread());
        Sidecars.Extent extent = Sidecars.Extent.of(page.shape());
        Optional<Sidecars> fitting = beside.filter(from -> from.described()
                .filter(old -> old.width() == extent.width() && old.height() == extent.height())
                .isPresent());
        inPlace = output != null
                && beside.isPresent()
                && beside.get().place() instanceof Surroundings.Local input
                && Files.exists(output)
                && entry(output).equals(entry(input.image()));
        Metadata metadata =
                hasPage || output == null ? page.metadata() : addAuxiliary(output, fitting, page, unread::add);
        if (!hasPage && output != null) {
            settle(output);
        }
        hasPage = true;
        if (carriesAuxiliary && fitting.flatMap(Sidecars::auxiliary).isPresent()) {
            unread.remove(SidecarNames.words(SidecarNames.AUXILIARY));
        }
        Optional<WorldFile> world = fitting.flatMap(Sidecars::world);
        if (world.isPresent() && format.streams() && metadata.placement().isEmpty()) {
            metadata = metadata.withPlacement(world.get().toPlacement());
            unread.remove(SidecarNames.WORLD);
        } else if (world.isPresent() && ((inPlace && !fitting.get().hasMoved()) || addWorld(world.get()))) {
            unread.remove(SidecarNames.WORLD);
        }
        if (fitting.flatMap(Sidecars::projection).filter(this::addProjection).isPresent()) {
            unread.remove(SidecarNames.words(SidecarNames.PROJECTION));
        }
        if (beside.filter(Sidecars::hasMoved).isPresent()) {
            renewWorld(world);
        }
        return metadata.withUnread(unread);
    }

    /** Returns what is left for the picture's own file. TIFF holds a placement and no-data itself, and JPEG a mask. */
    private Metadata addAuxiliary(Path image, Optional<Sidecars> from, HostRaster page, Consumer<String> lose) {
        Metadata metadata = page.metadata();
        Optional<Path> file = SidecarNames.existing(image, SidecarNames.name(image), SidecarNames.AUXILIARY)
                .or(() -> SidecarNames.sibling(image, SidecarNames.name(image) + SidecarNames.AUXILIARY));
        if (file.isEmpty()) {
            return metadata;
        }
        PageShape shape = page.shape();
        HostPage pixel = Mapped.pixelOf(page);
        boolean keepsValues = Fitting.keepsValues(pixel, format);
        Optional<GdalAuxiliary> said = from.flatMap(Sidecars::auxiliary);
        boolean sameBands = from.flatMap(Sidecars::described).equals(Optional.of(Sidecars.Extent.of(shape)))
                && (metadata.inFileBands() || shape.bands() == 1);
        GdalAuxiliary kept = said.orElse(GdalAuxiliary.EMPTY)
                .holding(sameBands, keepsValues && metadata.inFileUnits(), shape.colour(), lose);
        if (format != FileFormat.TIFF && metadata.placement().isPresent()) {
            Placement placement = metadata.placement().get();
            if (!kept.placesPicture()) {
                Placements.grid(placement).map(WorldFile::of).ifPresent(this::addWorld);
            }
            kept = kept.withPlacement(placement, lose);
            metadata = metadata.withPlacement(null);
        }
        if (format != FileFormat.TIFF
                && format != FileFormat.JPEG
                && metadata.noData().isPresent()) {
            OptionalDouble written = Fitting.noDataAsWritten(pixel, format);
            if (written.isPresent()) {
                int bands = format == FileFormat.PPM ? 3 : GdalAuxiliary.dataBands(shape);
                kept = kept.withNoData(written.getAsDouble(), bands);
                metadata = metadata.withNoData(null);
            }
        }
        carriesAuxiliary = said.isPresent() || !kept.equals(GdalAuxiliary.EMPTY);
        if (carriesAuxiliary && (!kept.equals(GdalAuxiliary.EMPTY) || Files.exists(file.get()))) {
            pending.put(
                    file.get(), new String(kept.xml().getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1));
        }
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
        for (String ending : SidecarNames.worldEndings(SidecarNames.name(output))) {
            Optional<Path> old = SidecarNames.existing(output, SidecarNames.stem(output), ending);
            if (old.filter(pending::containsKey).isPresent()) {
                continue;
            }
            if (old.isPresent() && world.isEmpty()) {
                throw inTheWay(old.get(), "places the old picture, and GIS programs would use it");
            }
            old.ifPresent(file -> pending.put(file, world.orElseThrow().text()));
        }
    }

    private boolean addWorld(WorldFile world) {
        return output != null
                && add(
                        output,
                        SidecarNames.worldEndings(SidecarNames.name(output)).get(0),
                        world.text());
    }

    /** A shapefile of the same name shares the .prj file, so a different one is not replaced. */
    private boolean addProjection(String text) {
        if (output == null) {
            return false;
        }
        Optional<Path> old = SidecarNames.existing(output, SidecarNames.stem(output), SidecarNames.PROJECTION);
        if (old.isPresent() && !Sidecars.text(old.get()).equals(Optional.of(text))) {
            throw inTheWay(old.get(), "differs from the input's .prj file, and may belong to other data");
        }
        return old.isPresent() || add(output, SidecarNames.PROJECTION, text);
    }

    /** Returns whether the file will hold this text. An earlier page may have brought another. */
    private boolean add(Path image, String ending, String text) {
        Optional<Path> file = SidecarNames.sibling(image, SidecarNames.stem(image) + ending);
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
