package filtersmith.io.internal.tiff;

import filtersmith.PixelType;
import filtersmith.io.Animation;
import filtersmith.io.Axes;
import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.Resolution;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.pixels.Orientation;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** Reads TIFF and BigTIFF. */
public final class TiffDecoder implements PageDecoder {
    private final Path file;
    private final ImageInputStream stream;
    private final Findings findings;
    private final TiffInput in;
    private final List<PagePlace> pages;
    private final Optional<StackDescription> stack;

    /** The slices of a stack or volume share the directory that was read last. */
    private TagDirectory tags;

    private long tagsOffset;

    private TiffDecoder(Path file, ImageInputStream stream, Findings findings) throws IOException {
        this.file = file;
        this.stream = stream;
        this.findings = findings;
        this.in = new TiffInput(stream);
        if (in.first() == 0) {
            throw new FileProblem("The TIFF file is truncated or damaged: it has no page.");
        }
        this.tagsOffset = in.first();
        this.tags = in.directory(tagsOffset);
        this.pages = PageFinder.find(in, tags, findings);
        this.stack = StackDescription.of(file, tags, pages, in.order(), findings);
    }

    public static TiffDecoder open(Path file, Findings findings) throws IOException {
        ImageInputStream stream = new FileImageInputStream(file.toFile());
        try {
            return FileProblem.decoding(FileFormat.TIFF, () -> new TiffDecoder(file, stream, findings));
        } catch (RuntimeException | Error e) {
            stream.close();
            throw e;
        }
    }

    @Override
    public int count() {
        return pages.size();
    }

    @Override
    public HostPage read(int index) {
        return FileProblem.decoding(FileFormat.TIFF, () -> read(pages.get(index)));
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

    private HostPage read(PagePlace place) throws IOException {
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
        HostPage page = samples(place, measured);
        if (place.mask() != 0) {
            BlockReader mask = new BlockReader(in, in.directory(place.mask()));
            page = PageMask.apply(page, mask.read(mask.bounds(), 0, 0, 0));
        }
        TagDirectory carried = CarriedTags.of(tags, findings);
        double[] missingPixel = GdalTags.takeMissingPixel(carried);
        if (missingPixel.length == page.picture().channels()) {
            page = PageMask.apply(page, PageMask.without(missingPixel, page.picture()));
        }
        Picture picture = page.picture();
        Optional<Axes> axes = axes(place, picture);
        Metadata metadata = MetadataTags.addTo(page.metadata(), tags, picture.hasColour())
                .withExif(TiffExif.toBlock(in, tags, findings).orElse(null))
                .withAxes(axes.orElse(null))
                .withAnimation(animation(place).orElse(null));
        int orientation = tags.integer(Tags.ORIENTATION, 1);
        if (orientation != 1 && (mapped || axes.isPresent())) {
            // A placement and axes count the pixels as they are stored.
            carried.putShort(Tags.ORIENTATION, orientation);
            findings.turn(1);
        } else {
            picture = Orientation.upright(picture, orientation);
            findings.turn(orientation);
            if (orientation >= 5 && orientation <= 8) {
                metadata = metadata.withResolution(
                        metadata.resolution().map(Resolution::transposed).orElse(null));
            }
        }
        PageForm form = PageForm.of(new HostPage(picture, metadata));
        TiffOrigin origin = new TiffOrigin(carried, stack, place, form, false, Optional.empty());
        return new HostPage(picture, metadata.withFormatTags(origin));
    }

    private HostPage samples(PagePlace place, boolean measured) throws IOException {
        BlockReader blocks = new BlockReader(in, tags);
        Photometry photometry = new Photometry(blocks);
        OptionalDouble noData =
                GdalTags.noData(tags.text(Tags.NO_DATA), blocks.coding().type());
        boolean byBlocks = blocks.readsBlocks() && !photometry.isLab();
        Picture stored;
        if (byBlocks) {
            long shift = place.contiguous() ? place.slice() * (long) blocks.plainBytes() : 0;
            stored = blocks.read(blocks.bounds(), place.contiguous() ? 0 : place.slice(), shift, noData.orElse(0));
        } else {
            stored = LibraryTiff.decodePage(file, place, blocks);
        }
        noData.ifPresent(value -> GdalTags.unify(stored, value));
        if (noData.isPresent()
                && stored.type() == PixelType.F32
                && blocks.coding().bits() < Float.SIZE) {
            GdalTags.unifyNarrow(stored, noData.getAsDouble(), blocks.coding().bits());
        }
        HostPage page = photometry.interpret(stored, measured, !byBlocks, findings);
        return noData.isEmpty()
                ? page
                : new HostPage(page.picture(), page.metadata().withNoData(noData.getAsDouble()));
    }

    private Optional<Axes> axes(PagePlace place, Picture picture) {
        int depth = tags.integer(Tags.DEPTH, 1);
        if (stack.isPresent() || depth < 2) {
            return stack.flatMap(description -> description.axes(place, picture.width(), picture.height()));
        }
        return Optional.of(new Axes(List.of(
                new Axes.Axis('X', picture.width(), OptionalDouble.empty(), ""),
                new Axes.Axis('Y', picture.height(), OptionalDouble.empty(), ""),
                new Axes.Axis('Z', depth, OptionalDouble.empty(), ""))));
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
