package filtersmith.io.internal.files;

import filtersmith.io.FileStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The files that lie beside a picture, by their names. */
public sealed interface Surroundings {
    /** Returns the picture's own name. */
    String name();

    /** Returns it as the caller gave it. */
    String path();

    boolean has(String other) throws IOException;

    FileStorage.Bytes open(String other) throws IOException;

    /** Those on this machine. */
    record Local(Path image) implements Surroundings {
        @Override
        public String name() {
            return SidecarNames.name(image);
        }

        @Override
        public String path() {
            return image.toString();
        }

        @Override
        public boolean has(String other) {
            return SidecarNames.sibling(image, other)
                    .filter(Files::isRegularFile)
                    .isPresent();
        }

        @Override
        public FileStorage.Bytes open(String other) throws IOException {
            return FileBytes.open(image.resolveSibling(other));
        }
    }

    /** Those in a caller's storage. */
    record Stored(FileStorage storage, String path) implements Surroundings {
        @Override
        public String name() {
            return path.substring(folder().length());
        }

        @Override
        public boolean has(String other) throws IOException {
            try (FileStorage.Bytes file = storage.open(folder() + other).orElse(null)) {
                return file != null;
            }
        }

        @Override
        public FileStorage.Bytes open(String other) throws IOException {
            return storage.open(folder() + other).orElseThrow(() -> new NoSuchFileException(folder() + other));
        }

        private String folder() {
            return path.substring(0, path.lastIndexOf('/') + 1);
        }
    }
}
