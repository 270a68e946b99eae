package filtersmith.io.internal.tiff;

import filtersmith.Size;
import filtersmith.io.Animation;
import filtersmith.io.Axes;
import filtersmith.io.FileFormat;
import filtersmith.io.FileStorage;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.Resolution;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.Mapped;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.Upright;
import filtersmith.io.internal.files.InputFile;
import filtersmith.io.internal.files.RangeStream;
import filtersmith.io.internal.files.Surroundings;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** Reads TIFF and BigTIFF. */
public final class TiffDecoder implements PageDecoder {
    private final Closeable file;
    private final Findings findings;
    private final TiffInput in;
    private final List<PagePlace> pages;
    private final Optional<StackDescription> stack;

    /** The slices of a stack or volume share the directory that was read last. */
    private TagDirectory tags;

    private long tagsOffset;

    /** Those of the page that was opened last. */
    private final List<StoredSamples> current = new ArrayList<>();

    private TiffDecoder(String name, ImageInputStream stream, Closeable file, Findings findings) throws IOException {
        this.file = file;
        this.findings = findings;
        this.in = new TiffInput(stream);
        if (in.first() == 0) {
            throw new FileProblem("The TIFF file is truncated or damaged: it has no page.");
        }
        this.tagsOffset = in.first();
        this.tags = in.directory(tagsOffset);
        List<PagePlace> found = PageFinder.find(in, tags, findings);
        this.stack = StackDescription.of(name, tags, found, in.order(), findings);
        this.pages = SlidePictures.leaveOut(found, in, stack, findings);
    }

    public static TiffDecoder open(InputFile file, Findings findings) throws IOException {
        String name = file.place().map(Surroundings::name).orElse("");
        if (file.stored().isPresent()) {
            return open(name, () -> new RangeStream(file.stored().orElseThrow()), () -> {}, findings);
        }
        ImageInputStream stream = new FileImageInputStream(file.seekable().toFile());
        return open(name, () -> stream, stream, findings);
    }

    /** Takes over an open file. */
    public static TiffDecoder open(String name, FileStorage.Bytes file, Findings findings) throws IOException {
        return open(name, () -> new RangeStream(file), file, findings);
    }

    private static TiffDecoder open(
            String name, FileProblem.Work<ImageInputStream> stream, Closeable file, Findings findings)
            throws IOException {
        try {
            return FileProblem.decoding(FileFormat.TIFF, () -> new TiffDecoder(name, stream.get(), file, findings));
        } catch (RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    @Override
    public int count() {
        return pages.size();
    }

    @Override
    public HostPage read(int index) {
        return FileProblem.decoding(
                FileFormat.TIFF, () -> page(pages.get(index)).whole());
    }

    @Override
    public HostRaster raster(int index) {
        return FileProblem.decoding(FileFormat.TIFF, () -> {
            HostRaster page = page(pages.get(index));
            for (StoredSamples samples : current) {
                samples.check();
            }
            return page;
        });
    }

    @Override
    public SortedMap<Integer, PageShape> shapes() {
        Map<PagePlace.Outline, PagePlace> firsts = new LinkedHashMap<>();
        pages.forEach(place -> firsts.putIfAbsent(place.outline(), place));
        SortedMap<Integer, PageShape> shapes = new TreeMap<>();
        if (firsts.size() > 1) {
            for (PagePlace place : firsts.values()) {
                shapes.put(
                        place.number(),
                        FileProblem.decoding(FileFormat.TIFF, () -> page(place).shape()));
            }
        }
        return shapes;
    }

    @Override
    public boolean isAnimation() {
        return animation(pages.get(0)).isPresent();
    }

    @Override
    public HostPage readStill() {
        HostPage first = read(0);
        if (isAnimation()) {
            findings.skipFrames(count() - 1);
        }
        return new HostPage(first.picture(), first.metadata().withAnimation(null));
    }

    private Optional<Animation> animation(PagePlace place) {
        return stack.flatMap(description -> description.animation(place));
    }

    private HostRaster page(PagePlace place) throws IOException {
        release();
        if (place.directory() != tagsOffset) {
            tags = in.directory(place.directory());
            tagsOffset = place.directory();
        }
        if (tags.has(Tags.SUB_DIRECTORIES)) {
            findings.skip(PageFinder.OVERVIEWS);
        }
        boolean mapped = MetadataTags.placement(tags) != null || tags.has(Tags.RPC);
        boolean measured = mapped
                || tags.has(Tags.NO_DATA)
                || stack.filter(StackDescription::isMeasured).isPresent();
        HostRaster page = samples(place, measured);
        if (place.mask() != 0) {
            BlockReader blocks = new BlockReader(in, in.directory(place.mask()));
            PagePlace own = new PagePlace(place.number(), -1, place.mask(), 0, false, 0, place.outline());
            StoredSamples mask = new StoredSamples(in, own, blocks, true, OptionalDouble.empty());
            current.add(mask);
            page = Mapped.of(page, mask, PageMask::apply);
        }
        TagDirectory carried = CarriedTags.of(tags, findings);
        double[] missingPixel = GdalTags.takeMissingPixel(carried);
        if (missingPixel.length == page.shape().bands()) {
            page = Mapped.of(page, part -> PageMask.apply(part, PageMask.without(missingPixel, part.picture())));
        }
        Optional<Axes> axes = axes(place, page.shape().size());
        Metadata metadata = MetadataTags.addTo(
                        page.metadata(), tags, page.shape().colour())
                .withExif(TiffExif.toBlock(in, tags, findings).orElse(null))
                .withAxes(axes.orElse(null))
                .withAnimation(animation(place).orElse(null));
        int orientation = tags.integer(Tags.ORIENTATION, 1);
        if (orientation != 1 && (mapped || axes.isPresent())) {
            // A placement and axes count the pixels as they are stored.
            carried.putShort(Tags.ORIENTATION, orientation);
            findings.turn(1);
        } else {
            page = new Upright(page, orientation);
            findings.turn(orientation);
            if (orientation >= 5 && orientation <= 8) {
                metadata = metadata.withResolution(
                        metadata.resolution().map(Resolution::transposed).orElse(null));
            }
        }
        PageForm form = PageForm.of(page.with(metadata));
        TiffOrigin origin = new TiffOrigin(carried, stack, place, form, false, Optional.empty());
        return page.with(metadata.withFormatTags(origin));
    }

    private HostRaster samples(PagePlace place, boolean measured) {
        BlockReader blocks = new BlockReader(in, tags);
        Photometry photometry = new Photometry(blocks);
        OptionalDouble noData =
                GdalTags.noData(tags.text(Tags.NO_DATA), blocks.coding().type());
        boolean byBlocks = blocks.readsBlocks() && !photometry.isLab();
        StoredSamples stored = new StoredSamples(in, place, blocks, byBlocks, noData);
        current.add(stored);
        photometry.interpret(Mapped.pixelOf(stored).picture(), measured, !byBlocks, findings);
        HostRaster page =
                Mapped.of(stored, part -> photometry.interpret(part.picture(), measured, !byBlocks, new Findings()));
        return noData.isEmpty() ? page : page.with(page.metadata().withNoData(noData.getAsDouble()));
    }

    private Optional<Axes> axes(PagePlace place, Size size) {
        int depth = tags.integer(Tags.DEPTH, 1);
        if (stack.isPresent() || depth < 2) {
            return stack.flatMap(description -> description.axes(place, size.width(), size.height()));
        }
        return Optional.of(new Axes(List.of(
                new Axes.Axis('X', size.width(), OptionalDouble.empty(), ""),
                new Axes.Axis('Y', size.height(), OptionalDouble.empty(), ""),
                new Axes.Axis('Z', depth, OptionalDouble.empty(), ""))));
    }

    private void release() throws IOException {
        for (StoredSamples samples : current) {
            samples.blocks().release();
        }
        current.clear();
    }

    @Override
    public void close() throws IOException {
        try (file) {
            release();
        }
    }
}
