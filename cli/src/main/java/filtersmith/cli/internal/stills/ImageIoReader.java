package filtersmith.cli.internal.stills;

import filtersmith.cli.internal.files.Format;
import filtersmith.cli.internal.files.Page;
import filtersmith.cli.internal.files.Picture;
import filtersmith.cli.internal.messages.Failure;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.SampleModel;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/** Reads PNG, JPEG, TIFF and BMP through ImageIO, where TwelveMonkeys' readers come before the JDK's. */
final class ImageIoReader implements NumberedPages {
    /** After these warnings a decoder carries on with invented pixels. */
    private static final Pattern LOST_PIXELS =
            Pattern.compile("(?i)truncated file|premature end|bad huffman code|instead of RST");

    private final Format format;
    private final Path file;
    private final ImageInputStream stream;
    private final ImageReader reader;
    private final Consumer<String> notices;
    private final List<String> damage = new ArrayList<>();
    private final List<PageFacts> pages = new ArrayList<>();

    private ImageIoReader(Format format, Path file, ImageInputStream stream, Consumer<String> notices) {
        this.format = format;
        this.file = file;
        this.stream = stream;
        this.notices = notices;
        this.reader = Codecs.reader(format);
        reader.setInput(stream, false, true);
        reader.addIIOReadWarningListener((source, warning) -> {
            if (LOST_PIXELS.matcher(warning).find()) {
                damage.add(warning);
            }
        });
    }

    static ImageIoReader open(Format format, Path file, Consumer<String> notices) throws IOException {
        ImageInputStream stream = Codecs.input(format, file);
        ImageIoReader opened = new ImageIoReader(format, file, stream, notices);
        try {
            opened.pages.addAll(opened.decode(() -> format == Format.TIFF
                    ? TiffTags.pages(stream, Files.size(file), notices)
                    : List.of(EmbeddedMetadata.read(format, file, notices))));
            return opened;
        } catch (RuntimeException | Error e) {
            opened.close();
            throw e;
        }
    }

    @Override
    public int count() {
        return pages.size();
    }

    @Override
    public Page read(int index) {
        PageFacts facts = pages.get(index);
        BufferedImage decoded = decode(() -> pixels(facts.index(), facts.encoding()));
        if (!damage.isEmpty()) {
            throw new Failure("The " + format + " file is truncated or damaged (" + damage.get(0) + ").");
        }
        Picture stored = BufferedImages.toPicture(decoded, facts.encoding(), notices);
        Optional<ICC_Profile> profile = Optional.empty();
        Set<String> lost = new TreeSet<>(facts.metadata());
        if (lost.contains(PageFacts.PROFILE) && stored.hasColour()) {
            profile = format == Format.PNG ? ColourProfiles.ofPng(file) : ColourProfiles.of(decoded.getColorModel());
            profile.ifPresent(kept -> lost.remove(PageFacts.PROFILE));
        }
        if (!lost.isEmpty()) {
            notices.accept("This metadata is not carried over: " + String.join(", ", lost) + ".");
        }
        return new Page(Orientation.upright(stored, facts.orientation()), profile);
    }

    private BufferedImage pixels(int index, Encoding encoding) throws IOException {
        if (encoding.needsJdk()) {
            // The JDK reads the samples, but takes alpha for a colour.
            ImageReader jdk = Codecs.jdkReader(format);
            stream.seek(0);
            jdk.setInput(stream, false, true);
            check(jdk, index);
            return BufferedImages.ofBands(jdk.read(index).getRaster(), encoding);
        }
        check(reader, index);
        if (encoding.kind() == Encoding.Kind.FLOATING || encoding.unnamedBands()) {
            // In an image, but not in a raster, TwelveMonkeys clamps floats to between 0 and 1 and drops unnamed bands.
            return BufferedImages.ofBands(reader.readRaster(index, null), encoding);
        }
        return reader.read(index, format == Format.JPEG ? ColourProfiles.unconverted(reader, index) : null);
    }

    /** Refuses what it can before the pixels take any memory. */
    private void check(ImageReader reader, int index) throws IOException {
        long width = Integer.toUnsignedLong(reader.getWidth(index));
        long height = Integer.toUnsignedLong(reader.getHeight(index));
        Picture.checkSize(width, height, 1);
        if (format == Format.PNG) {
            PngChunks.check(file, notices);
        }
        SampleModel model = reader.getImageTypes(index).next().getSampleModel();
        Picture.checkSize(
                width, height, model.getNumDataElements() * DataBuffer.getDataTypeSize(model.getDataType()) / 8);
    }

    /** Decoders answer damage with exceptions of every kind, often wrapped in one that says little. */
    private <T> T decode(Failure.Work<T> work) {
        try {
            return work.get();
        } catch (Failure failure) {
            throw failure;
        } catch (Exception | AssertionError | StackOverflowError problem) {
            Throwable root = problem;
            while (root.getCause() != null) {
                root = root.getCause();
            }
            if (root instanceof EOFException || root instanceof OutOfMemoryError) {
                throw Failure.of(root);
            }
            throw new Failure("The " + format + " file is damaged, or of a kind that cannot be read ("
                    + Failure.explain(root) + ").");
        }
    }

    @Override
    public void close() throws IOException {
        reader.dispose();
        stream.close();
    }
}
