package filtersmith.io;

import filtersmith.Device;
import filtersmith.ImageFilter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Filters files of any size. */
public final class RasterFiles {
    private RasterFiles() {}

    /** Filters each page of a file into another. See {@link #filter(List, PageFilter, Path, Streaming)}. */
    public static List<String> filter(Path input, ImageFilter filter, Path output, Device device) throws IOException {
        return filter(List.of(input), PageFilter.of(filter), output, Streaming.on(device));
    }

    /**
     * Filters each page of the first input, whole if that is within the budget and else tile by tile. A further input has as many
     * pages, or one for all. The output appears whole or not at all.
     *
     * @return a sentence for each thing that the output has lost or changed
     * @throws IllegalArgumentException before a page is read, if a step needs a whole image that is too large
     */
    public static List<String> filter(List<Path> inputs, PageFilter filter, Path output, Streaming streaming)
            throws IOException {
        if (inputs.isEmpty()) {
            throw new IllegalArgumentException("A filter takes at least one file.");
        }
        Set<String> notes = Collections.synchronizedSet(new LinkedHashSet<>());
        try (PageWriter writer = PageWriter.create(output, WriteOptions.DEFAULT)) {
            withReaders(inputs, List.of(), readers -> {
                copy(readers, filter, writer, streaming, notes::add);
                readers.forEach(reader -> notes.addAll(reader.notes()));
            });
            notes.addAll(writer.commit());
        }
        return List.copyOf(notes);
    }

    private interface Reading {
        void run(List<PageReader> readers) throws IOException;
    }

    private static void withReaders(List<Path> inputs, List<PageReader> open, Reading work) throws IOException {
        if (open.size() == inputs.size()) {
            work.run(open);
            return;
        }
        try (PageReader next = PageReader.open(inputs.get(open.size()))) {
            if (!open.isEmpty()
                    && next.count() > 1
                    && next.count() != open.get(0).count()) {
                throw new ImageFileException(
                        ImageFileException.Reason.PAGES,
                        inputs.get(open.size()) + " has " + next.count() + " pages, but the first input has "
                                + open.get(0).count() + ". Give as many, or one for all.",
                        null);
            }
            withReaders(inputs, Stream.concat(open.stream(), Stream.of(next)).toList(), work);
        }
    }

    private static void copy(
            List<PageReader> readers, PageFilter filter, PageWriter writer, Streaming streaming, Consumer<String> notes)
            throws IOException {
        if (writer.format() == FileFormat.ZARR) {
            readers.get(0).checkPagesAlike();
        }
        Raster[] current = new Raster[readers.size()];
        for (int index = 0; index < readers.get(0).count(); index++) {
            for (int input = 0; input < current.length; input++) {
                if (index < readers.get(input).count()) {
                    current[input] = readers.get(input).raster(index);
                }
            }
            List<Raster> rasters = List.of(current);
            if (filter.streams(rasters, streaming, writer.format())) {
                writer.write(filter.apply(rasters, streaming, notes));
                continue;
            }
            List<Page> pages = new ArrayList<>();
            try {
                for (Raster raster : rasters) {
                    pages.add(raster.read(streaming.device()));
                }
                try (Page result = filter.apply(pages, notes)) {
                    writer.write(result);
                }
            } finally {
                pages.forEach(Page::close);
            }
        }
    }
}
