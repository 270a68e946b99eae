package filtersmith.io;

import filtersmith.Device;
import filtersmith.io.internal.files.SidecarNames;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads and writes a still image file in one call. {@link PageReader} and {@link PageWriter} go page by page.
 *
 * <pre>{@code
 * try (Page page = ImageFiles.read(Path.of("in.jpg"), device);
 *         Page soft = page.map(blur)) {
 *     List<String> lost = ImageFiles.write(soft, Path.of("out.png"));
 * }
 * }</pre>
 *
 * <p>The caller closes the pages, and any stream that it gave.
 */
public final class ImageFiles {
    private ImageFiles() {}

    /**
     * Returns the page of a file, upright. The content says which format it is. An animation gives its first
     * image, and {@link Metadata#unread} counts the other frames.
     *
     * @throws ImageFileException also if the file has several pages and is no animation, so that none is overlooked
     */
    public static Page read(Path file, Device device) throws IOException {
        return only(PageReader.open(file), device);
    }

    /** Returns the page of a stream, as {@link #read(Path, Device)} does. */
    public static Page read(InputStream in, Device device) throws IOException {
        return only(PageReader.open(in), device);
    }

    /** Returns every page of a file, or every frame of an animation. */
    public static List<Page> readAll(Path file, Device device) throws IOException {
        return all(PageReader.open(file), device);
    }

    /** Returns every page of a stream. */
    public static List<Page> readAll(InputStream in, Device device) throws IOException {
        return all(PageReader.open(in), device);
    }

    /** Writes a page in the format that the name promises. See {@link #write(List, Path, WriteOptions)}. */
    public static List<String> write(Page page, Path file) throws IOException {
        return write(List.of(page), file, WriteOptions.DEFAULT);
    }

    /**
     * Writes a file whole or not at all.
     *
     * @return a sentence for each thing that the file does not hold
     * @throws ImageFileException if the format cannot hold the samples
     */
    public static List<String> write(List<Page> pages, Path file, WriteOptions options) throws IOException {
        return write(pages, PageWriter.create(file, options));
    }

    /** Writes pages to a stream, in the format that the options name, and returns what is lost. */
    public static List<String> write(List<Page> pages, OutputStream out, WriteOptions options) throws IOException {
        return write(pages, PageWriter.create(out, options));
    }

    /** Returns the names of the files that may lie beside a picture and belong to it, such as its world file, for a program that copies it. */
    public static List<String> sideFiles(String name) {
        return SidecarNames.namesBeside(name);
    }

    private static List<String> write(List<Page> pages, PageWriter writer) throws IOException {
        try (writer) {
            for (Page page : pages) {
                writer.write(page);
            }
            return writer.commit();
        }
    }

    private static Page only(PageReader reader, Device device) throws IOException {
        try (reader) {
            return reader.readStill(device);
        }
    }

    private static List<Page> all(PageReader reader, Device device) throws IOException {
        List<Page> pages = new ArrayList<>();
        try (reader) {
            for (int index = 0; index < reader.count(); index++) {
                pages.add(reader.read(index, device));
            }
            return List.copyOf(pages);
        } catch (IOException | RuntimeException | Error e) {
            pages.forEach(Page::close);
            throw e;
        }
    }
}
