package filtersmith.cli.internal.stills;

import filtersmith.cli.internal.files.Format;
import filtersmith.cli.internal.files.InputFile;
import filtersmith.cli.internal.files.OutputFile;
import filtersmith.cli.internal.files.Page;
import filtersmith.cli.internal.files.PageReader;
import filtersmith.cli.internal.files.PageWriter;
import java.io.IOException;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Opens the formats that are not video. */
public final class Stills {
    private Stills() {}

    /**
     * Opens a file's pages.
     *
     * @param choice gives the pages to read, counted from 0, for the number that the file has
     * @param notices is told what the pages leave behind
     */
    public static PageReader reader(
            Format format, InputFile file, IntFunction<IntStream> choice, Consumer<String> notices) throws IOException {
        NumberedPages pages = format.isNetpbm()
                ? new NetpbmReader(file, notices)
                : ImageIoReader.open(format, file.seekable(), notices);
        try {
            return new Chosen(pages, choice.apply(pages.count()).iterator());
        } catch (RuntimeException e) {
            pages.close();
            throw e;
        }
    }

    /**
     * Opens an empty file.
     *
     * @param quality 1 to 100, for JPEG
     */
    public static PageWriter writer(Format format, OutputFile file, int quality, Consumer<String> notices)
            throws IOException {
        return format.isNetpbm()
                ? new NetpbmWriter(format, file.stream(), notices)
                : new ImageIoWriter(format, file.seekable(), quality);
    }

    private record Chosen(NumberedPages pages, Iterator<Integer> indices) implements PageReader {
        @Override
        public Optional<Page> next() throws IOException {
            return indices.hasNext() ? Optional.of(pages.read(indices.next())) : Optional.empty();
        }

        @Override
        public void close() throws IOException {
            pages.close();
        }
    }
}
