package filtersmith.cli.internal;

import static java.util.Objects.requireNonNull;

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
    private final Path folder;
    private final @Nullable FileFormat format;
    private final Set<Path> inputs = new HashSet<>();
    private final Map<Path, Integer> writers = new HashMap<>();
    private final Set<Path> written = new HashSet<>();

    FolderTargets(List<Path> files, Path folder, @Nullable FileFormat format) {
        this.folder = folder;
        this.format = format;
        for (Path file : files) {
            inputs.add(real(file));
            writers.merge(real(target(file, folder, format)), 1, Integer::sum);
        }
    }

    /**
     * Returns where a file goes in a folder: under its own name, with the extension of the format if one is given. The
     * name never becomes a string, which would lose the bytes that the locale cannot decode.
     */
    static Path target(Path file, Path folder, @Nullable FileFormat format) {
        // GIF and WebP are only read.
        FileFormat renamed = format == null
                        && FileFormat.ofName(file)
                                .filter(own -> own.types().isEmpty())
                                .isPresent()
                ? FileFormat.PNG
                : format;
        Path named = renamed == null
                ? file
                : Path.of(
                        URI.create(file.toUri().toString().replaceFirst("\\.[^./]*$", "") + "." + renamed.extension()));
        return folder.resolve(requireNonNull(named.getFileName()));
    }

    /** Returns the output of a file, or refuses the file. */
    Path claim(Path file) {
        Path target = target(file, folder, format);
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
