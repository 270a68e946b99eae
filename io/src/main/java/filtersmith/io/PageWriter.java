package filtersmith.io;

import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Fitting;
import filtersmith.io.internal.Formats;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.files.FolderDraft;
import filtersmith.io.internal.files.OutputFile;
import filtersmith.io.internal.files.SidecarWriter;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.zarr.OldStore;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a still image file page by page. Nothing replaces an existing file before {@link #commit}. It is for one thread. */
public final class PageWriter implements Closeable {
    private final OutputFile file;
    private final FileFormat format;
    private final Set<String> losses = new LinkedHashSet<>();
    private final Set<String> lostParts = new LinkedHashSet<>();
    private final PageEncoder encoder;
    private final SidecarWriter sidecars;
    private boolean hasPage;
    private boolean usable = true;
    private boolean encoding = true;

    private PageWriter(OutputFile file, @Nullable Path name, FileFormat format, WriteOptions options)
            throws IOException {
        this.file = file;
        this.format = format;
        this.sidecars = new SidecarWriter(file instanceof OutputFile.Draft ? name : null, format);
        try {
            this.encoder = Formats.encoder(format, file, options, losses::add, lostParts::add);
        } catch (IOException | RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    /** Begins a file, in the format that the options or else its name give. */
    public static PageWriter create(Path file, WriteOptions options) throws IOException {
        return FileProblem.checked(() -> {
            FileFormat format = options.format()
                    .or(() -> FileFormat.ofName(file))
                    .orElseThrow(
                            () -> new FileProblem(
                                    ImageFileException.Reason.UNKNOWN_FORMAT,
                                    "The name does not say which format to write. End it in .png, .jpg or .tif, or name a format."));
            SidecarWriter.refuseStale(file);
            OutputFile draft = format == FileFormat.ZARR
                    ? FolderDraft.of(file, OldStore::checkReplaceable)
                    : OutputFile.open(file);
            return new PageWriter(draft, file, format, options);
        });
    }

    /** Begins a stream, which the caller closes, in the format that the options name. */
    public static PageWriter create(OutputStream out, WriteOptions options) throws IOException {
        FileFormat format = options.format()
                .orElseThrow(() -> new IllegalArgumentException("A stream has no name. Use WriteOptions.of(format)."));
        return FileProblem.checked(() -> new PageWriter(OutputFile.of(out), null, format, options));
    }

    /**
     * Adds a page, which the caller still closes.
     *
     * @throws ImageFileException if the format cannot hold its samples, or another page
     */
    public void write(Page page) throws IOException {
        add(
                page.metadata(),
                () -> encoder.write(Fitting.fit(
                        placed(HostPage.of(page)).whole(), format, encoder.holds(), losses::add, lostParts)));
    }

    /**
     * Adds a page of any size, part by part if the format {@linkplain FileFormat#streams streams}. TIFF then gets tiles.
     *
     * @throws ImageFileException also, before any sample is read, if another format would need more of it than memory holds
     */
    public void write(Raster page) throws IOException {
        add(page.metadata(), () -> {
            HostRaster samples = page.host();
            if (format.streams()) {
                encoder.stream(Fitting.fitParts(placed(samples), format, encoder.holds(), losses::add, lostParts));
                return;
            }
            if (!Streaming.fitsHeap(page.shape().bytes())) {
                throw new FileProblem(Streaming.needsWhole(format, page.shape().size()));
            }
            Picture copy = samples.read(page.shape().whole());
            encoder.write(Fitting.fit(
                    placed(new HostPage(copy, page.metadata())).whole(),
                    format,
                    encoder.holds(),
                    losses::add,
                    lostParts));
        });
    }

    FileFormat format() {
        return format;
    }

    private HostRaster placed(HostRaster page) throws IOException {
        return page.with(sidecars.carry(page.metadata().sidecars(), page));
    }

    private void add(Metadata metadata, FileProblem.Action writing) throws IOException {
        usable &= encoding;
        beginCall();
        FileProblem.run(() -> {
            if (hasPage && !format.holdsSeveral() && !encoder.continuesWith(metadata)) {
                throw new FileProblem(ImageFileException.Reason.PAGES, format + " holds one page. Write a .tif file.");
            }
            writing.run();
        });
        hasPage = true;
        usable = true;
    }

    /** Returns a sentence for each thing that the pages so far had, or their files, and that this file does not hold. */
    public List<String> losses() {
        List<String> all = new ArrayList<>();
        Fitting.nameLost(format, lostParts, all::add);
        all.addAll(losses);
        return List.copyOf(all);
    }

    /** Takes no more pages, and returns all the {@link #losses}, while closing can still discard the file. */
    public List<String> finish() throws IOException {
        beginCall();
        if (!hasPage) {
            throw new IllegalStateException("A file needs at least one page.");
        }
        FileProblem.run(this::endEncoding);
        usable = true;
        return losses();
    }

    /** Finishes the file, puts it in its place, and returns the {@link #losses}. */
    public List<String> commit() throws IOException {
        finish();
        beginCall();
        FileProblem.run(() -> sidecars.commitWith(file));
        return losses();
    }

    /** A call that fails may leave half a page, so it also ends the writer. */
    private void beginCall() {
        if (!usable) {
            throw new IllegalStateException("The writer is finished or closed, or has failed.");
        }
        usable = false;
    }

    private void endEncoding() throws IOException {
        if (encoding) {
            encoding = false;
            encoder.close();
        }
    }

    /** Discards the file, unless it was committed. */
    @Override
    public void close() throws IOException {
        usable = false;
        try (file) {
            FileProblem.run(this::endEncoding);
        }
    }
}
