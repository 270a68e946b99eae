package filtersmith.cli.internal.stills;

import filtersmith.cli.internal.files.Format;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Encodes pages into a still image file. Only TIFF takes more than one. */
public interface PageWriter extends Closeable {
    /**
     * Opens an empty file.
     *
     * @param quality 1 to 100, for JPEG
     */
    static PageWriter open(Format format, Path file, int quality, Consumer<String> notices) throws IOException {
        return format.isNetpbm() ? new NetpbmWriter(file, notices) : new ImageIoWriter(format, file, quality, notices);
    }

    /** Writes a page whose picture {@link Format#fit} returned. */
    void write(Page page) throws IOException;
}
