package filtersmith.cli.internal.stills;

import filtersmith.cli.internal.files.Format;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The pages of a still image file, decoded one at a time. */
public interface PageReader extends Closeable {
    /**
     * Opens a file.
     *
     * @param in the same file, already open at its start; the caller closes it
     * @param notices is told what the pages leave behind
     */
    static PageReader open(Format format, Path file, BufferedInputStream in, Consumer<String> notices)
            throws IOException {
        return format.isNetpbm() ? new NetpbmReader(in, notices) : ImageIoReader.open(format, file, notices);
    }

    int count();

    /** Decodes a page, counted from 0, upright. Each page may be read once. */
    Page read(int index) throws IOException;
}
