package filtersmith.cli.internal;

import filtersmith.Device;
import filtersmith.cli.internal.VideoArguments.Planes;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.FileFormat;
import filtersmith.io.PageReader;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Opens the inputs of one run, finds their formats, and closes them together. */
final class OpenInputs implements Closeable {
    private final FileOptions options;
    private final Terminal terminal;
    private final Consumer<String> notices;
    private final FurtherInputs further;
    private final List<InputStream> streams = new ArrayList<>();

    /** Takes what the further inputs give of a video. */
    OpenInputs(FileOptions options, Planes planes, Terminal terminal, Device device, Consumer<String> notices) {
        this.options = options;
        this.terminal = terminal;
        this.notices = notices;
        this.further = new FurtherInputs(options, planes, device);
    }

    /** Opens all, and returns the first. */
    Transfer.Source open(Path first, List<Path> others) throws IOException {
        Transfer.Source source = source(first);
        if (options.video.size != null && source.format() != FileFormat.RAW && others.isEmpty()) {
            notices.accept("--size is not used. It describes raw video, and resizes nothing.");
        }
        others.forEach(path -> Failure.during(nameOf(path), () -> {
            if (FolderFiles.isFolder(path)) {
                throw Failure.usage("It is a folder, so the first input must be one too.");
            }
            further.add(source(path));
        }));
        return source;
    }

    FurtherInputs further() {
        return further;
    }

    private Transfer.Source source(Path path) throws IOException {
        if (!path.equals(FileJob.PIPE) && Files.isDirectory(path)) {
            return new Transfer.Source(nameOf(path), path, InputStream.nullInputStream(), FileFormat.ZARR);
        }
        BufferedInputStream in = stream(path);
        streams.add(in);
        Path file = !path.equals(FileJob.PIPE) && Files.isRegularFile(path) ? path : null;
        return new Transfer.Source(nameOf(path), file, in, inputFormat(path, in));
    }

    static String nameOf(Path input) {
        return input.equals(FileJob.PIPE) ? "standard input" : input.toString();
    }

    private BufferedInputStream stream(Path file) throws IOException {
        if (file.equals(FileJob.PIPE)) {
            return new BufferedInputStream(terminal.in());
        }
        file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
        // Files.newInputStream seeks, which a named pipe refuses. A File loses a name that the locale cannot decode.
        return new BufferedInputStream(
                Files.isRegularFile(file) ? Files.newInputStream(file) : new FileInputStream(file.toFile()));
    }

    /** Raw samples can look like any short signature, so there the name and the options come before the content. */
    private FileFormat inputFormat(Path path, BufferedInputStream in) throws IOException {
        Optional<FileFormat> content = FileFormat.ofContent(in);
        boolean isRaw = FileFormat.ofName(path).map(FileFormat.RAW::equals).orElse(options.video.size != null);
        if (isRaw && !content.equals(Optional.of(FileFormat.Y4M))) {
            return FileFormat.RAW;
        }
        return content.isPresent() ? content.get() : stillFormat(in);
    }

    /** Lets the library say what it makes of content that has no known signature. */
    private static FileFormat stillFormat(InputStream in) throws IOException {
        try (PageReader reader = PageReader.open(in)) {
            return reader.format();
        }
    }

    @Override
    public void close() throws IOException {
        further.close();
        for (InputStream stream : streams) {
            stream.close();
        }
    }
}
