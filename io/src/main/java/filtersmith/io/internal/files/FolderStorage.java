package filtersmith.io.internal.files;

import filtersmith.io.FileStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder of this machine. */
public record FolderStorage(Path folder) implements FileStorage {
    @Override
    public Optional<Bytes> open(String name) throws IOException {
        Path file = folder.resolve(name);
        return Files.notExists(file)
                        || (Files.exists(file) && !Files.isRegularFile(file))
                        || Files.isRegularFile(file.resolveSibling(""))
                ? Optional.empty()
                : Optional.of(FileBytes.open(file));
    }

    @Override
    public List<String> list(String name) throws IOException {
        if (!Files.isDirectory(folder.resolve(name))) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder.resolve(name))) {
            return entries.map(SidecarNames::name).sorted().toList();
        }
    }

    @Override
    public void write(String name, byte[] content) throws IOException {
        Path file = folder.resolve(name).toAbsolutePath();
        Path parent = file.resolveSibling("");
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        Path draft = TemporaryFiles.beside(file);
        try {
            Files.write(draft, content);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            TemporaryFiles.delete(draft);
        }
    }

    @Override
    public void move(String from, String to) throws IOException {
        Files.move(folder.resolve(from), folder.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> all = Files.walk(folder.resolve(name))) {
                for (Path entry : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(entry);
                }
            }
        }
    }
}
