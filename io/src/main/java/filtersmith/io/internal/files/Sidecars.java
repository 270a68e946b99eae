package filtersmith.io.internal.files;

import filtersmith.Size;
import filtersmith.io.Movement;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.pixels.Orientation;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.tiff.GdalAuxiliary;
import filtersmith.io.internal.tiff.PageMask;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The files that GIS programs keep beside a picture. Each counts as unread until a {@link SidecarWriter} carries it.
 *
 * @param projection the bytes of the .prj file, a character for each
 * @param auxiliary what the .aux.xml file says of the first page, if that is more than statistics
 * @param described the page that they describe
 * @param hasMoved whether the picture has, so that the world file on disk no longer places it
 */
public record Sidecars(
        Path image,
        Optional<WorldFile> world,
        Optional<String> projection,
        Optional<GdalAuxiliary> auxiliary,
        Optional<Path> mask,
        Optional<Extent> described,
        boolean hasMoved) {
    static final String WORLD = "the world file beside it";
    static final String PROJECTION = ".prj";
    static final String AUXILIARY = ".aux.xml";
    static final String MASK = ".msk";

    private static final int MOST_BYTES = 16 << 20;

    /** A page's size, and its bands without alpha. */
    record Extent(int width, int height, int bands) {
        static Extent of(Picture picture) {
            return new Extent(picture.width(), picture.height(), GdalAuxiliary.dataBands(picture));
        }
    }

    /** Returns those of a picture, if it has any. */
    public static Optional<Sidecars> find(Path image, Findings findings) {
        Optional<Path> world = worldEndings(image).stream()
                .flatMap(ending -> existing(image, stem(image), ending).stream())
                .findFirst();
        Optional<Path> projection = existing(image, stem(image), PROJECTION);
        Optional<Path> auxiliary = existing(image, name(image), AUXILIARY);
        Optional<Path> mask = existing(image, name(image), MASK);
        if (Stream.of(world, projection, auxiliary, mask).allMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        Optional<WorldFile> parsed = world.flatMap(Sidecars::text).flatMap(WorldFile::parse);
        if (world.isPresent()) {
            findings.skip(parsed.isPresent() ? WORLD : WORLD + ", which does not give six numbers");
        }
        if (projection.isPresent()) {
            findings.skip(words(PROJECTION));
        }
        Optional<GdalAuxiliary> said = auxiliary.flatMap(Sidecars::auxiliary);
        if (auxiliary.isPresent() && !said.equals(Optional.of(GdalAuxiliary.EMPTY))) {
            findings.skip(words(AUXILIARY) + (said.isPresent() ? "" : ", which is damaged"));
        }
        return Optional.of(new Sidecars(
                image,
                parsed,
                projection.flatMap(Sidecars::text),
                said.filter(Predicate.not(GdalAuxiliary.EMPTY::equals)),
                mask,
                Optional.empty(),
                false));
    }

    /** Returns the first page with the missing pixels that they mark. */
    public HostPage marking(HostPage first, Findings findings) {
        OptionalDouble noData =
                auxiliary.map(said -> said.markNoData(first.picture())).orElse(OptionalDouble.empty());
        HostPage page = noData.isEmpty()
                ? first
                : new HostPage(first.picture(), first.metadata().withNoData(noData.getAsDouble()));
        Optional<HostPage> masked = mask.flatMap(file -> PageMask.applyFile(page, file, findings.orientation()));
        if (mask.isPresent() && masked.isEmpty()) {
            findings.skip(words(MASK) + ", which does not fit the picture");
        }
        return masked.orElse(page);
    }

    /** Returns these for a page that was just read. They count its pixels as they are stored. */
    public Sidecars describing(Picture upright, boolean isFirst, Findings findings) {
        Movement turn = Orientation.movement(findings.orientation(), new Size(upright.width(), upright.height()));
        Extent stored = new Extent(turn.from().width(), turn.from().height(), GdalAuxiliary.dataBands(upright));
        Sidecars own = new Sidecars(
                image, world, projection, isFirst ? auxiliary : Optional.empty(), mask, Optional.of(stored), hasMoved);
        return turn.isNone() ? own : own.moved(turn, findings::skip);
    }

    public boolean placesPicture() {
        return world.isPresent()
                || auxiliary.filter(GdalAuxiliary::placesPicture).isPresent();
    }

    /** Returns these without what may describe people. */
    public Sidecars stripped() {
        return new Sidecars(
                image, world, projection, auxiliary.map(GdalAuxiliary::stripped), mask, described, hasMoved);
    }

    /** Returns these for a picture that has moved. A world file that cannot follow it stays unread. */
    public Sidecars moved(Movement movement, Consumer<String> lose) {
        return new Sidecars(
                image,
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
        return text(file)
                .map(bytes -> MetadataCollector.decode(bytes.getBytes(StandardCharsets.ISO_8859_1)))
                .flatMap(GdalAuxiliary::parse);
    }

    static String words(String ending) {
        return "the " + ending + " file beside it";
    }

    static String name(Path image) {
        return String.valueOf(image.getFileName());
    }

    static String stem(Path image) {
        String name = name(image);
        int dot = name.lastIndexOf('.');
        return dot < 0 ? name : name.substring(0, dot);
    }

    /** Returns the endings that a picture's world file may have, in the order in which GDAL tries them. */
    static List<String> worldEndings(Path image) {
        String ending = name(image).substring(stem(image).length()).toLowerCase(Locale.ROOT);
        return ending.length() < 3
                ? List.of(".wld")
                : List.of(ending.substring(0, 2) + ending.charAt(ending.length() - 1) + "w", ending + "w", ".wld");
    }

    static Optional<Path> existing(Path image, String start, String ending) {
        return Stream.of(ending, ending.toUpperCase(Locale.ROOT))
                .flatMap(spelt -> sibling(image, start + spelt).stream())
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** Returns nothing for a name that the locale cannot encode. */
    static Optional<Path> sibling(Path image, String name) {
        try {
            return Optional.of(image.resolveSibling(name));
        } catch (InvalidPathException unspeakable) {
            return Optional.empty();
        }
    }

    /** Returns nothing for a file that cannot be read or is too long to be one of these. */
    static Optional<String> text(Path file) {
        try {
            return Optional.of(start(file, MOST_BYTES + 1)).filter(text -> text.length() <= MOST_BYTES);
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    private static String start(Path file, int bytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(bytes), StandardCharsets.ISO_8859_1);
        }
    }
}
