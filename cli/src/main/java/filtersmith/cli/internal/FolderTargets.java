package filtersmith.cli.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.FileFormat;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the files of a folder go. None may take the place of another's input or output, not even through a link. */
final class FolderTargets {
    private final Set<Path> inputs = new HashSet<>();
    private final Map<Path, Integer> writers = new HashMap<>();
    private final Map<Path, Path> targets = new HashMap<>();
    private final Set<Path> written = new HashSet<>();

    FolderTargets(List<Path> files, Path folder, @Nullable FileFormat format) {
        Map<Path, Integer> wishes = new HashMap<>();
        files.forEach(file -> wishes.merge(target(file, folder, format), 1, Integer::sum));
        for (Path file : files) {
            Path target = target(file, folder, format);
            if (isOnlyRead(file) && wishes.getOrDefault(target, 0) > 1) {
                // A picture and its WebP twin often lie side by side. The twin keeps its extension within its name.
                target = renamed(file, "$0", requireNonNullElse(format, FileFormat.PNG), folder);
            }
            inputs.add(real(file));
            targets.put(file, target);
            writers.merge(real(target), 1, Integer::sum);
        }
    }

    /**
     * Returns where a file goes in a folder: under its own name, with the extension of the format if one is given. The
     * name never becomes a string, which would lose the bytes that the locale cannot decode.
     */
    static Path target(Path file, Path folder, @Nullable FileFormat format) {
        return format == null && !isOnlyRead(file)
                ? folder.resolve(requireNonNull(file.getFileName()))
                : renamed(file, "", requireNonNullElse(format, FileFormat.PNG), folder);
    }

    private static boolean isOnlyRead(Path file) {
        return FileFormat.ofName(file).filter(own -> own.types().isEmpty()).isPresent();
    }

    /** Takes what replaces the old extension, as a regular expression's replacement. */
    private static Path renamed(Path file, String oldExtension, FileFormat format, Path folder) {
        String stem = file.toUri().toString().replaceFirst("/$", "").replaceFirst("\\.[^./]*$", oldExtension);
        return folder.resolve(requireNonNull(
                Path.of(URI.create(stem + "." + format.extension())).getFileName()));
    }

    /** Returns the output of a file, or refuses the file. */
    Path claim(Path file) {
        Path target = requireNonNull(targets.get(file));
        Path real = real(target);
        // Names that differ in case, or dangling links, turn out to be one file only once that exists.
        if (writers.getOrDefault(real, 0) > 1 || written.contains(real)) {
            throw new Failure(file + ": Another file would also be written to " + target + ". Rename one.");
        }
        if (inputs.contains(real) && !real.equals(real(file))) {
            throw new Failure(file + ": Its output " + target + " is another of the inputs. Write to another folder.");
        }
        return target;
    }

    void wrote(Path target) {
        written.add(real(target));
    }

    private static Path real(Path file) {
        try {
            return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        } catch (IOException unreadable) {
            // Opening it will fail, and say why.
            return file.toAbsolutePath();
        }
    }
}
