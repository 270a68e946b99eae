package filtersmith.io.internal.files;

import filtersmith.io.internal.Findings;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The files that GIS programs keep beside a picture. Each counts as unread until a {@link SidecarWriter} carries it.
 *
 * @param projection the bytes of the .prj file, a character for each
 * @param width that of the page that they describe, or 0 if they describe none
 */
public record Sidecars(Path image, Optional<WorldFile> world, Optional<String> projection, int width, int height) {
    static final String WORLD = "the world file beside it";
    static final String PROJECTION = ".prj";
    static final String AUXILIARY = ".aux.xml";
    static final List<String> NEVER_READ = List.of(AUXILIARY, ".msk");

    private static final int MOST_BYTES = 1 << 20;

    /** Returns those of a picture, if it has any. */
    public static Optional<Sidecars> find(Path image, Findings findings) {
        Optional<Path> world = worldEndings(image).stream()
                .flatMap(ending -> existing(image, stem(image), ending).stream())
                .findFirst();
        Optional<Path> projection = existing(image, stem(image), PROJECTION);
        List<String> others = NEVER_READ.stream()
                .filter(ending -> existing(image, name(image), ending).isPresent())
                .toList();
        if (world.isEmpty() && projection.isEmpty() && others.isEmpty()) {
            return Optional.empty();
        }
        Optional<WorldFile> parsed = world.flatMap(Sidecars::text).flatMap(WorldFile::parse);
        if (world.isPresent()) {
            findings.skip(parsed.isPresent() ? WORLD : WORLD + ", which does not give six numbers");
        }
        if (projection.isPresent()) {
            findings.skip(words(PROJECTION));
        }
        others.forEach(ending -> findings.skip(words(ending)));
        return Optional.of(new Sidecars(image, parsed, projection.flatMap(Sidecars::text), 0, 0));
    }

    /** Returns these for a page that was just read. They count its pixels as they are stored. */
    public Sidecars describing(Picture picture, boolean turned) {
        return turned ? this : new Sidecars(image, world, projection, picture.width(), picture.height());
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

    static String start(Path file, int bytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(bytes), StandardCharsets.ISO_8859_1);
        }
    }
}
