package filtersmith.io.internal.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What the files beside a picture are called, and where they are. */
public final class SidecarNames {
    static final String WORLD = "the world file beside it";
    static final String PROJECTION = ".prj";
    static final String AUXILIARY = ".aux.xml";
    static final String MASK = ".msk";

    private SidecarNames() {}

    /** Returns the names of all files that may describe a picture, or that stand in the way of a new one. */
    public static List<String> namesBeside(String name) {
        return Stream.concat(
                        Stream.concat(worldEndings(name).stream(), Stream.of(PROJECTION))
                                .flatMap(ending -> spellings(stem(name), ending)),
                        Stream.of(AUXILIARY, MASK, ".ovr").flatMap(ending -> spellings(name, ending)))
                .distinct()
                .toList();
    }

    private static Stream<String> spellings(String start, String ending) {
        return Stream.of(start + ending, start + ending.toUpperCase(Locale.ROOT));
    }

    static Optional<String> first(Surroundings place, String start, List<String> endings) throws IOException {
        for (String name :
                endings.stream().flatMap(ending -> spellings(start, ending)).toList()) {
            if (place.has(name)) {
                return Optional.of(name);
            }
        }
        return Optional.empty();
    }

    static String words(String ending) {
        return "the " + ending + " file beside it";
    }

    static String name(Path image) {
        return String.valueOf(image.getFileName());
    }

    static String stem(Path image) {
        return stem(name(image));
    }

    static String stem(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? name : name.substring(0, dot);
    }

    /** Returns the endings that a picture's world file may have, in the order in which GDAL tries them. */
    static List<String> worldEndings(String name) {
        String ending = name.substring(stem(name).length()).toLowerCase(Locale.ROOT);
        return ending.length() < 3
                ? List.of(".wld")
                : List.of(ending.substring(0, 2) + ending.charAt(ending.length() - 1) + "w", ending + "w", ".wld");
    }

    static Optional<Path> existing(Path image, String start, String ending) {
        return spellings(start, ending)
                .flatMap(name -> sibling(image, name).stream())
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
}
