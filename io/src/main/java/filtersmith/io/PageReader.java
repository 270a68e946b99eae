package filtersmith.io;

import filtersmith.Device;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.Formats;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.OtherFormats;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.files.InputFile;
import filtersmith.io.internal.files.Sidecars;
import filtersmith.io.internal.files.Surroundings;
import filtersmith.io.internal.streaming.Budget;
import filtersmith.io.internal.streaming.FileRaster;
import filtersmith.io.internal.zarr.StoreFolder;
import filtersmith.io.internal.zarr.ZarrDecoder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;

/** The pages of a still image file, decoded one at a time. It is for one thread. */
public final class PageReader implements Closeable {
    private final Closeable file;
    private final String name;
    private final FileFormat format;
    private final Findings findings;
    private final PageDecoder decoder;
    private final Optional<Sidecars> sidecars;
    private final List<Closeable> masks = new ArrayList<>();
    private int next;
    private boolean closed;

    private PageReader(InputFile file) throws IOException {
        this.file = file;
        this.name = file.place().map(Surroundings::path).orElse("the input stream");
        this.findings = new Findings();
        Optional<FileFormat> known = FileFormat.ofContent(file.stream());
        if (known.isEmpty()) {
            throw OtherFormats.refusal(file.stream());
        }
        this.format = known.get();
        this.sidecars = file.place().isPresent() ? Sidecars.find(file.place().get(), findings) : Optional.empty();
        this.decoder = Formats.decoder(format, file, findings);
    }

    /** A store keeps no file open. */
    private PageReader(String name, PageDecoder store, Findings findings) {
        this.name = name;
        this.file = () -> {};
        this.findings = findings;
        this.format = FileFormat.ZARR;
        this.sidecars = Optional.empty();
        this.decoder = store;
    }

    /** Opens a file, a named pipe or a Zarr store. The content says which format it is. */
    public static PageReader open(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            Findings findings = new Findings();
            return FileProblem.checked(
                    () -> new PageReader(file.toString(), ZarrDecoder.open(file, findings), findings));
        }
        return open(InputFile.open(file));
    }

    /** Opens a file or a Zarr store that is not on this machine. TIFF is read by ranges, and most other formats are copied to a temporary file. */
    public static PageReader open(FileStorage storage, String name) throws IOException {
        StoreFolder store = new StoreFolder(storage, name);
        if (store.isFolder()) {
            Findings findings = new Findings();
            return FileProblem.checked(() -> new PageReader(name, ZarrDecoder.open(store, findings), findings));
        }
        return open(InputFile.open(storage, name));
    }

    /** Opens a stream, which the caller closes. Most formats are copied to a temporary file. */
    public static PageReader open(InputStream in) throws IOException {
        return open(InputFile.of(in));
    }

    private static PageReader open(InputFile file) throws IOException {
        try {
            return FileProblem.checked(() -> new PageReader(file));
        } catch (IOException | RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    /** Returns the file's format. */
    public FileFormat format() {
        return format;
    }

    /** Returns the number of pages, which is at least 1. */
    public int count() {
        return decoder.count();
    }

    /** Returns whether there are several pages, which are the frames of an animated PNG, GIF or WebP, or a TIFF file written from one. */
    public boolean isAnimation() {
        return decoder.isAnimation();
    }

    /**
     * Refuses a TIFF file whose pages cannot make one Zarr array, so that no work is spent on the first. Call it before any is read.
     *
     * @throws ImageFileException if the pages differ in size, pixel type or bands
     */
    public void checkPagesAlike() throws IOException {
        if (next > 0) {
            throw new IllegalStateException("A page was read already. Open the file again.");
        }
        SortedMap<Integer, PageShape> shapes = FileProblem.checked(decoder::shapes);
        for (Map.Entry<Integer, PageShape> other : shapes.entrySet()) {
            if (!other.getValue().equals(shapes.get(0))) {
                throw new ImageFileException(
                        ImageFileException.Reason.PAGES,
                        "A Zarr array has pages of one kind, but page 1 is " + shapes.get(0) + " and page "
                                + (other.getKey() + 1) + " is " + other.getValue() + ". Write a .tif file.",
                        null);
            }
        }
    }

    /**
     * Returns a page, upright, which the caller closes.
     *
     * @param index counts from 0, and rises from call to call; pages may be skipped
     */
    public Page read(int index, Device device) throws IOException {
        advanceTo(index);
        return toPage(() -> decoder.read(index), index == 0, device);
    }

    /** Opens a page of any size, in place of {@link #read}. The samples of TIFF and Zarr stay in the file until they are asked for. */
    public Raster raster(int index) throws IOException {
        advanceTo(index);
        return FileProblem.checked(() -> new Raster(new FileRaster(
                described(decoder.raster(index), index == 0),
                name,
                new Budget(Streaming.usualBudget()),
                (share, writes) -> {})));
    }

    private void advanceTo(int index) {
        if (Objects.checkIndex(index, count()) < next) {
            throw new IllegalStateException(
                    "Pages are read in rising order. Open the file again for page " + index + ".");
        }
        next = index + 1;
    }

    /**
     * Returns the file as one picture, in place of any call of {@link #read}. Of an animation that is the first image, and
     * {@link Metadata#unread} counts the other frames.
     *
     * @throws ImageFileException also if the file has several pages and is no animation, so that none is overlooked
     */
    public Page readStill(Device device) throws IOException {
        if (count() > 1 && !isAnimation()) {
            throw new ImageFileException(
                    ImageFileException.Reason.PAGES,
                    "The file has " + count() + " pages. Use readAll, or a PageReader.",
                    null);
        }
        if (next > 0) {
            throw new IllegalStateException("A page was read already. Open the file again.");
        }
        next = count();
        return toPage(decoder::readStill, true, device);
    }

    private Page toPage(FileProblem.Work<HostPage> decoding, boolean isFirst, Device device) throws IOException {
        return FileProblem.checked(
                () -> described(decoding.get(), isFirst).whole().toPage(device));
    }

    private HostRaster described(HostRaster decoded, boolean isFirst) {
        HostRaster page =
                isFirst && sidecars.isPresent() ? sidecars.get().marking(decoded, findings, masks::add) : decoded;
        Metadata metadata = page.metadata();
        if (sidecars.isPresent()) {
            metadata = metadata.withSidecars(sidecars.get().describing(page.shape(), isFirst, findings));
        }
        return page.with(metadata.withUnread(findings.unread()));
    }

    /** Returns sentences on how the pages so far were understood, such as that 32-bit integers became 64f. */
    public List<String> notes() {
        return findings.notes();
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            try (file;
                    decoder) {
                for (Closeable mask : masks) {
                    mask.close();
                }
            }
        }
    }
}
