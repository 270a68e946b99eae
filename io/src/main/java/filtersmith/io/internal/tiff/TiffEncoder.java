package filtersmith.io.internal.tiff;

import filtersmith.Size;
import filtersmith.io.DisplayTable;
import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException;
import filtersmith.io.Metadata;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.BandLegend;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.Mapped;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.StackTags;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Writes TIFF. All directories follow the last page's samples: only then is it known whether the file needs BigTIFF,
 * and which pages the description of a stack must cover.
 */
public final class TiffEncoder implements PageEncoder {
    private static final long CLASSIC_BYTES = 0xFFFF_FFFFL;
    private static final int MAX_BANDS = 65_535;

    private final FileChannel file;
    private final BlockWriter blocks;
    private final Consumer<String> losses;
    private final boolean asOme;
    private final long classicBytes;
    private final List<StackTags> foreign = new ArrayList<>();
    private final List<WrittenPage> pages = new ArrayList<>();
    private final List<TagDirectory> chain = new ArrayList<>();

    /** One copy of each value, since every page may bring the same profile or table. */
    private final Map<TiffField, TiffField> values = new HashMap<>();

    /** Those of the first page, which lie before its samples. */
    private Optional<MakerNote> note = Optional.empty();

    private interface Delivery {
        void giveTo(HostRaster.Sink sink) throws IOException;
    }

    /** Says that alpha is no mask after all, which any part may be the first to show. */
    private static final class PartlyTransparent extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** Takes whether a stack of another format is described in OME-XML, and not for ImageJ. */
    public TiffEncoder(Path file, boolean asOme, Consumer<String> losses) throws IOException {
        this(file, asOme, losses, CLASSIC_BYTES);
    }

    /** Takes the length beyond which the file is a BigTIFF. */
    TiffEncoder(Path path, boolean asOme, Consumer<String> losses, long classicBytes) throws IOException {
        this.file = FileChannel.open(path, StandardOpenOption.WRITE);
        this.blocks = new BlockWriter(file, DirectoryWriter.HEADER_BYTES);
        this.asOme = asOme;
        this.losses = losses;
        this.classicBytes = classicBytes;
    }

    @Override
    public Set<Aspect> holds() {
        return EnumSet.complementOf(EnumSet.of(Aspect.COLOUR_TAGS));
    }

    @Override
    public void write(HostPage page) throws IOException {
        write(page, Optional.empty(), sink -> sink.accept(page.shape().whole(), page.picture()));
    }

    @Override
    public void stream(HostRaster page) throws IOException {
        Size tile = BlockWriter.tileOf(page.shape());
        write(page, Optional.of(tile), sink -> page.forEach(page.shape().whole(), tile, sink));
    }

    private void write(HostRaster page, Optional<Size> tile, Delivery parts) throws IOException {
        Metadata metadata = page.metadata();
        if (page.shape().bands() > MAX_BANDS) {
            throw new FileProblem(ImageFileException.Reason.BANDS, "TIFF holds at most 65,535 bands.");
        }
        if (pages.isEmpty()) {
            note = TiffExif.makerNote(metadata);
            blocks.append(note.map(MakerNote::afterHeader).orElse(new byte[0]));
        }
        boolean isStack = metadata.axes().isPresent()
                || originOf(metadata).flatMap(TiffOrigin::stack).isPresent();
        long start = blocks.position();
        try {
            write(page, tile, parts, page.shape().hasAlpha() && metadata.masked() && !isStack);
        } catch (PartlyTransparent noMask) {
            blocks.returnTo(start);
            write(page, tile, parts, false);
        }
    }

    private void write(HostRaster page, Optional<Size> tile, Delivery parts, boolean masked) throws IOException {
        Metadata metadata = page.metadata();
        Optional<TiffOrigin> origin = originOf(metadata);
        PageForm form = PageForm.of(page);
        TagDirectory tags = origin.map(from -> CarriedTags.holding(from, form, this::lose))
                .orElseGet(() -> GdalLegend.toTags(
                        BandLegend.foreignTo(FileFormat.TIFF, page.shape(), metadata, this::lose),
                        form.bands().count()));
        Picture pixel = stored(Mapped.pixelOf(page).picture(), origin, masked);
        SampleCoding coding = WhiteLevel.fit(pixel, metadata, early -> {});
        boolean plain = origin.flatMap(TiffOrigin::stack)
                .filter(StackDescription::needsPlainPages)
                .isPresent();
        BlockWriter.Blocks samples = blocks.begin(form.size(), pixel.channels(), coding, plain, tile);
        BlockWriter.Blocks mask =
                masked ? blocks.begin(form.size(), 1, new SampleCoding(1, SampleCoding.UNSIGNED), false, tile) : null;
        parts.giveTo((region, part) -> {
            Picture marks = masked ? PageMask.ofAlpha(part).orElseThrow(PartlyTransparent::new) : part;
            CarriedTags.removePassedLimits(tags, new HostPage(part, metadata));
            Picture picture = stored(part, origin, masked);
            WhiteLevel.fit(picture, metadata, losses);
            samples.write(region, picture);
            if (mask != null) {
                mask.write(region, marks);
            }
        });
        tags.fields().putAll(samples.tags().fields());
        putBands(tags, pixel, metadata, coding);
        MetadataTags.putInto(tags, metadata);
        TiffExif.putInto(tags, metadata, note, this::lose);
        metadata.noData()
                .ifPresent(value -> tags.put(Tags.NO_DATA, GdalTags.toField(GdalTags.stored(value, form.type()))));
        tags.fields().replaceAll((tag, field) -> values.computeIfAbsent(field, same -> same));
        pages.add(new WrittenPage(tags, form, metadata.axes(), metadata.animation(), origin));
        StackTags.of(metadata).filter(from -> origin.isEmpty()).ifPresent(foreign::add);
        chain.add(tags);
        if (mask != null) {
            chain.add(mask.tags()
                    .putLong(Tags.SUBFILE_TYPE, BlockWriter.MASK_PAGE)
                    .putShort(Tags.PHOTOMETRIC, Photometry.MASK));
        }
    }

    private static Optional<TiffOrigin> originOf(Metadata metadata) {
        return metadata.formatTags().filter(TiffOrigin.class::isInstance).map(TiffOrigin.class::cast);
    }

    /** Returns the bands that the page's own directory holds, in their order. */
    private static Picture stored(Picture picture, Optional<TiffOrigin> origin, boolean masked) {
        if (masked) {
            return picture.withoutAlpha();
        }
        return origin.isPresent() && picture.hasAlpha()
                ? withAlphaAsIn(origin.get().form().bands(), picture)
                : picture;
    }

    /** A page has its alpha last. Other bands followed it in the source, and what describes them counts on that. */
    private static Picture withAlphaAsIn(Bands source, Picture picture) {
        Bands bands = picture.bands();
        if (source.count() != bands.count()
                || source.colour() != bands.colour()
                || source.alpha() < 0
                || source.equals(bands)) {
            return picture;
        }
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, bands.count()).boxed().toList());
        order.add(source.alpha(), order.remove(bands.alpha()));
        return picture.select(order.stream().mapToInt(Integer::intValue).toArray())
                .as(source);
    }

    private void putBands(TagDirectory tags, Picture picture, Metadata metadata, SampleCoding coding) {
        int photometric = picture.hasColour()
                ? Photometry.RGB
                : metadata.inverted() ? Photometry.WHITE_IS_ZERO : Photometry.BLACK_IS_ZERO;
        Optional<DisplayTable> table = metadata.displayTable();
        if (table.isPresent() && !picture.hasColour() && coding.format() == SampleCoding.UNSIGNED) {
            photometric = Photometry.PALETTE;
            tags.put(Tags.COLOUR_MAP, Palettes.toField(table.get(), coding.bits()));
        } else if (table.isPresent()) {
            lose("the display table, which needs unsigned gray");
        }
        List<Integer> extras = IntStream.range(picture.hasColour() ? 3 : 1, picture.channels())
                .mapToObj(band -> band == picture.bands().alpha() ? Photometry.STRAIGHT_ALPHA : 0)
                .toList();
        tags.putShort(Tags.PHOTOMETRIC, photometric).put(Tags.EXTRA_SAMPLES, TiffField.shorts(extras));
    }

    private void describeStack() {
        WrittenPage first = pages.get(0);
        boolean captioned = !first.tags().text(Tags.DESCRIPTION).isBlank();
        Optional<StackDescription> stack = first.origin().flatMap(TiffOrigin::stack);
        boolean described = stack.isPresent() && stack.get().describe(pages, this::lose);
        if (!described) {
            stack.ifPresent(lost -> lose(lost.name()));
            described = foreign.isEmpty()
                    ? first.axes().isPresent() && ImageJStack.PLAIN.describe(pages, this::lose)
                    : ForeignStack.describe(pages, chain, foreign, asOme, this::lose);
            if (!described && pages.stream().anyMatch(page -> page.axes().isPresent())) {
                lose("the axes and scale, since the pages are not one stack");
            }
        }
        if (pages.size() > 1
                && pages.stream().anyMatch(page -> page.animation().isPresent())
                && !FrameTiming.isIn(first.tags().text(Tags.DESCRIPTION))) {
            lose(Aspect.ANIMATION.toString());
        }
        if (described && captioned) {
            lose("the first page's caption, whose tag describes the stack");
        }
    }

    private void lose(String part) {
        losses.accept("This is not carried over to TIFF: " + part + ".");
    }

    @Override
    public void close() throws IOException {
        try (file) {
            if (pages.isEmpty()) {
                return;
            }
            describeStack();
            OutputStream out =
                    new BufferedOutputStream(Channels.newOutputStream(file.position(blocks.position())), 1 << 16);
            DirectoryWriter trial =
                    new DirectoryWriter(OutputStream.nullOutputStream(), blocks.position(), false, note);
            trial.write(chain);
            byte[] header =
                    new DirectoryWriter(out, blocks.position(), trial.position() > classicBytes, note).write(chain);
            out.flush();
            file.position(0);
            out.write(header);
            out.flush();
        }
    }
}
