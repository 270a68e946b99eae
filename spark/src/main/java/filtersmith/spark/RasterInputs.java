package filtersmith.spark;

import filtersmith.io.PageReader;
import filtersmith.io.Raster;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/** The open files of a job on one raster. Pages are asked for in rising order. */
final class RasterInputs implements Closeable {
    private final List<PageReader> readers = new ArrayList<>();

    /** A further input of one page goes with every page of the first. */
    private final Map<PageReader, Raster> lonePages = new HashMap<>();

    private final RasterSetting setting;

    private RasterInputs(RasterSetting setting) {
        this.setting = setting;
    }

    static RasterInputs open(RasterSetting setting) throws IOException {
        RasterInputs inputs = new RasterInputs(setting);
        for (Path file : setting.inputs()) {
            try {
                PageReader reader = setting.cluster().open(file);
                inputs.readers.add(reader);
                if (reader.count() == 1) {
                    inputs.lonePages.put(reader, reader.raster(0));
                } else if (reader.count() != inputs.count()) {
                    throw new IOException("It has " + reader.count() + " pages, but the first input has "
                            + inputs.count() + ". Give it as many, or one.");
                }
            } catch (IOException | RuntimeException problem) {
                inputs.close();
                throw new IOException(file + ": " + TaskProblems.explain(problem), problem);
            }
        }
        return inputs;
    }

    /** Returns the indexes of the pages to take. */
    List<Integer> chosen() {
        Integer page = setting.page();
        if (page != null && page > count()) {
            throw new IllegalArgumentException(
                    setting.inputs().get(0) + " has no page " + page + ". The last is " + count() + ".");
        }
        return page == null ? IntStream.range(0, count()).boxed().toList() : List.of(page - 1);
    }

    private int count() {
        return readers.get(0).count();
    }

    List<Raster> pages(int index) throws IOException {
        List<Raster> pages = new ArrayList<>();
        for (PageReader reader : readers) {
            Raster lone = lonePages.get(reader);
            pages.add(lone != null ? lone : reader.raster(index));
        }
        return pages;
    }

    List<String> notes() {
        return readers.stream().flatMap(reader -> reader.notes().stream()).toList();
    }

    @Override
    public void close() throws IOException {
        for (PageReader reader : readers) {
            reader.close();
        }
    }
}
