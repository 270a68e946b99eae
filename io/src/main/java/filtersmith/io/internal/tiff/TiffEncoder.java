package filtersmith.io.internal.tiff;

import filtersmith.io.DisplayTable;
import filtersmith.io.ImageFileException;
import filtersmith.io.Metadata;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageEncoder;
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
    private final OutputStream out;
    private final StripWriter strips;
    private final Consumer<String> losses;
    private final long classicBytes;
    private final List<WrittenPage> pages = new ArrayList<>();
    private final List<TagDirectory> chain = new ArrayList<>();

    /** One copy of each value, since every page may bring the same profile or table. */
    private final Map<TiffField, TiffField> values = new HashMap<>();

    /** Those of the first page, which lie before its samples. */
    private Optional<MakerNote> note = Optional.empty();

    public TiffEncoder(Path file, Consumer<String> losses) throws IOException {
        this(file, losses, CLASSIC_BYTES);
    }

    /** Takes the length beyond which the file is a BigTIFF. */
    TiffEncoder(Path path, Consumer<String> losses, long classicBytes) throws IOException {
        this.file = FileChannel.open(path, StandardOpenOption.WRITE).position(DirectoryWriter.HEADER_BYTES);
        this.out = new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16);
        this.strips = new StripWriter(out, DirectoryWriter.HEADER_BYTES);
        this.losses = losses;
        this.classicBytes = classicBytes;
    }

    @Override
    public Set<Aspect> holds() {
        return EnumSet.complementOf(EnumSet.of(Aspect.COLOUR_TAGS));
    }

    @Override
    public void write(HostPage page) throws IOException {
        Metadata metadata = page.metadata();
        Picture picture = page.picture();
        if (picture.channels() > MAX_BANDS) {
            throw new FileProblem(ImageFileException.Reason.BANDS, "TIFF holds at most 65,535 bands.");
        }
        Optional<TiffOrigin> origin =
                metadata.formatTags().filter(TiffOrigin.class::isInstance).map(TiffOrigin.class::cast);
        PageForm form = PageForm.of(page);
        TagDirectory tags = origin.map(from -> CarriedTags.holding(from, page, form, this::lose))
                .orElseGet(TagDirectory::new);
        boolean isStack =
                metadata.axes().isPresent() || origin.flatMap(TiffOrigin::stack).isPresent();
        Optional<Picture> mask =
                picture.hasAlpha() && metadata.masked() && !isStack ? PageMask.ofAlpha(picture) : Optional.empty();
        if (mask.isPresent()) {
            picture = picture.withoutAlpha();
        } else if (origin.isPresent() && picture.hasAlpha()) {
            picture = withAlphaAsIn(origin.get().form().bands(), picture);
        }
        SampleCoding coding = WhiteLevel.fit(picture, metadata, losses);
        boolean plain = origin.flatMap(TiffOrigin::stack)
                .filter(StackDescription::needsPlainPages)
                .isPresent();
        if (pages.isEmpty()) {
            note = TiffExif.makerNote(metadata);
            strips.append(note.map(MakerNote::afterHeader).orElse(new byte[0]));
        }
        tags.fields().putAll(strips.write(picture, coding, plain).fields());
        putBands(tags, picture, metadata, coding);
        MetadataTags.putInto(tags, metadata);
        TiffExif.putInto(tags, metadata, note, this::lose);
        metadata.noData()
                .ifPresent(value -> tags.put(Tags.NO_DATA, GdalTags.toField(GdalTags.stored(value, form.type()))));
        tags.fields().replaceAll((tag, field) -> values.computeIfAbsent(field, same -> same));
        pages.add(new WrittenPage(tags, form, metadata.axes(), metadata.animation(), origin));
        chain.add(tags);
        if (mask.isPresent()) {
            chain.add(strips.write(mask.get(), new SampleCoding(1, SampleCoding.UNSIGNED), false)
                    .putLong(Tags.SUBFILE_TYPE, StripWriter.MASK_PAGE)
                    .putShort(Tags.PHOTOMETRIC, Photometry.MASK));
        }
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
            described = first.axes().isPresent() && ImageJStack.PLAIN.describe(pages, this::lose);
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
            DirectoryWriter trial =
                    new DirectoryWriter(OutputStream.nullOutputStream(), strips.position(), false, note);
            trial.write(chain);
            byte[] header =
                    new DirectoryWriter(out, strips.position(), trial.position() > classicBytes, note).write(chain);
            out.flush();
            file.position(0);
            out.write(header);
            out.flush();
        }
    }
}
