package filtersmith.io.internal.files;

import filtersmith.Size;
import filtersmith.io.FileStorage;
import filtersmith.io.Movement;
import filtersmith.io.PageShape;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.Upright;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.pixels.Orientation;
import filtersmith.io.internal.tiff.GdalAuxiliary;
import filtersmith.io.internal.tiff.PageMask;
import filtersmith.io.internal.tiff.TiffDecoder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The files that GIS programs keep beside a picture. Each counts as unread until a {@link SidecarWriter} carries it.
 *
 * @param projection the bytes of the .prj file, a character for each
 * @param auxiliary what the .aux.xml file says of the first page, if that is more than statistics
 * @param mask the name of the .msk file
 * @param described the page that they describe
 * @param hasMoved whether the picture has, so that the world file on disk no longer places it
 */
public record Sidecars(
        Surroundings place,
        Optional<WorldFile> world,
        Optional<String> projection,
        Optional<GdalAuxiliary> auxiliary,
        Optional<String> mask,
        Optional<Extent> described,
        boolean hasMoved) {
    private static final int MOST_BYTES = 16 << 20;

    /** A page's size, and its bands without alpha. */
    record Extent(int width, int height, int bands) {
        static Extent of(PageShape page) {
            return new Extent(page.size().width(), page.size().height(), GdalAuxiliary.dataBands(page));
        }
    }

    /** Returns those of a picture, if it has any. */
    public static Optional<Sidecars> find(Surroundings place, Findings findings) throws IOException {
        Optional<String> world =
                SidecarNames.first(place, SidecarNames.stem(place.name()), SidecarNames.worldEndings(place.name()));
        Optional<String> projection =
                SidecarNames.first(place, SidecarNames.stem(place.name()), List.of(SidecarNames.PROJECTION));
        Optional<String> auxiliary = SidecarNames.first(place, place.name(), List.of(SidecarNames.AUXILIARY));
        Optional<String> mask = SidecarNames.first(place, place.name(), List.of(SidecarNames.MASK));
        if (Stream.of(world, projection, auxiliary, mask).allMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        Optional<WorldFile> parsed =
                world.flatMap(name -> text(() -> place.open(name))).flatMap(WorldFile::parse);
        if (world.isPresent()) {
            findings.skip(
                    parsed.isPresent() ? SidecarNames.WORLD : SidecarNames.WORLD + ", which does not give six numbers");
        }
        if (projection.isPresent()) {
            findings.skip(SidecarNames.words(SidecarNames.PROJECTION));
        }
        Optional<GdalAuxiliary> said = auxiliary.flatMap(name -> auxiliary(() -> place.open(name)));
        if (auxiliary.isPresent() && !said.equals(Optional.of(GdalAuxiliary.EMPTY))) {
            findings.skip(SidecarNames.words(SidecarNames.AUXILIARY) + (said.isPresent() ? "" : ", which is damaged"));
        }
        return Optional.of(new Sidecars(
                place,
                parsed,
                projection.flatMap(name -> text(() -> place.open(name))),
                said.filter(Predicate.not(GdalAuxiliary.EMPTY::equals)),
                mask,
                Optional.empty(),
                false));
    }

    /** Returns the first page with the missing pixels that they mark. The owner closes the file of the mask. */
    public HostRaster marking(HostRaster first, Findings findings, Consumer<Closeable> owner) {
        HostRaster page = auxiliary.map(said -> said.markNoData(first)).orElse(first);
        Optional<HostRaster> masked = mask.flatMap(name -> openMask(name, owner))
                .flatMap(marks -> PageMask.applyFile(page, new Upright(marks, findings.orientation())));
        if (mask.isPresent() && masked.isEmpty()) {
            findings.skip(SidecarNames.words(SidecarNames.MASK) + ", which does not fit the picture");
        }
        return masked.orElse(page);
    }

    private Optional<HostRaster> openMask(String name, Consumer<Closeable> owner) {
        try {
            TiffDecoder decoder = TiffDecoder.open(name, place.open(name), new Findings());
            owner.accept(decoder);
            return Optional.of(decoder.raster(0));
        } catch (IOException | FileProblem damaged) {
            return Optional.empty();
        }
    }

    /** Returns these for a page that was just read. They count its pixels as they are stored. */
    public Sidecars describing(PageShape upright, boolean isFirst, Findings findings) {
        Movement turn = Orientation.movement(findings.orientation(), upright.size());
        Extent stored = Extent.of(upright.withSize(turn.from()));
        Sidecars own = new Sidecars(
                place, world, projection, isFirst ? auxiliary : Optional.empty(), mask, Optional.of(stored), hasMoved);
        return turn.isNone() ? own : own.moved(turn, findings::skip);
    }

    public boolean placesPicture() {
        return world.isPresent()
                || auxiliary.filter(GdalAuxiliary::placesPicture).isPresent();
    }

    /** Returns these without what may describe people. */
    public Sidecars stripped() {
        return new Sidecars(
                place, world, projection, auxiliary.map(GdalAuxiliary::stripped), mask, described, hasMoved);
    }

    /** Returns these for a picture that has moved. A world file that cannot follow it stays unread. */
    public Sidecars moved(Movement movement, Consumer<String> lose) {
        return new Sidecars(
                place,
                world.flatMap(old -> movement.toSource().map(old::moved)),
                projection,
                auxiliary.map(old -> old.moved(movement, lose)),
                mask,
                described
                        .filter(old -> new Size(old.width, old.height).equals(movement.from()))
                        .map(old ->
                                new Extent(movement.to().width(), movement.to().height(), old.bands)),
                true);
    }

    /** Returns nothing for a file that is damaged. */
    static Optional<GdalAuxiliary> auxiliary(Path file) {
        return auxiliary(() -> FileBytes.open(file));
    }

    private static Optional<GdalAuxiliary> auxiliary(FileProblem.Work<FileStorage.Bytes> file) {
        return text(file)
                .map(bytes -> MetadataCollector.decode(bytes.getBytes(StandardCharsets.ISO_8859_1)))
                .flatMap(GdalAuxiliary::parse);
    }

    /** Returns nothing for a file that cannot be read or is too long to be one of these. */
    static Optional<String> text(Path file) {
        return text(() -> FileBytes.open(file));
    }

    private static Optional<String> text(FileProblem.Work<FileStorage.Bytes> opening) {
        try (FileStorage.Bytes file = opening.get()) {
            if (file.length() > MOST_BYTES) {
                return Optional.empty();
            }
            byte[] bytes = new byte[(int) file.length()];
            file.read(0, ByteBuffer.wrap(bytes));
            return Optional.of(new String(bytes, StandardCharsets.ISO_8859_1));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }
}
