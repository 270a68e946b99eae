package filtersmith.cli.internal;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.FileFormat;
import filtersmith.io.Page;
import filtersmith.io.PageWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The file that gets the pictures of one input's objects. */
final class OutlineFile implements Closeable {
    private final Path file;
    private final PageWriter writer;

    OutlineFile(Path file, List<Path> inputs, FileOptions options) {
        this.file = file;
        this.writer = Failure.about(file, () -> {
            for (Path input : inputs) {
                Replacement.of(input, file).check(List.of("A drawing would take its place."));
            }
            FileFormat format = FileFormat.ofName(file)
                    .or(() -> Optional.ofNullable(options.format))
                    .filter(named -> !named.isVideo())
                    .orElseThrow(() ->
                            Failure.usage("The outlines are pictures. End the name in .png, or in .tif for several."));
            return PageWriter.create(file, options.writing(format));
        });
    }

    /** Takes over a picture. */
    void write(Page picture) {
        Failure.during(file, () -> {
            try (picture) {
                writer.write(picture);
            }
        });
    }

    void commit() {
        Failure.about(file, writer::commit);
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
