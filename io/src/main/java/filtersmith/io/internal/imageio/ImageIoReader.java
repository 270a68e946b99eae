package filtersmith.io.internal.imageio;

import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.pixels.Orientation;
import filtersmith.io.internal.pixels.Picture;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.SampleModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/** Reads PNG, JPEG and BMP through ImageIO, where TwelveMonkeys' readers come before the JDK's. */
public final class ImageIoReader implements PageDecoder {
    /** After these warnings a decoder carries on with invented pixels. */
    private static final Pattern LOST_PIXELS =
            Pattern.compile("(?i)truncated file|premature end|bad huffman code|instead of RST");

    private final FileFormat format;
    private final Path file;
    private final ImageInputStream stream;
    private final ImageReader reader;
    private final Findings findings;
    private final List<String> damage = new ArrayList<>();
    private final List<EmbeddedMetadata.Facts> pages = new ArrayList<>();

    private ImageIoReader(FileFormat format, Path file, ImageInputStream stream, Findings findings) {
        this.format = format;
        this.file = file;
        this.stream = stream;
        this.findings = findings;
        this.reader = Codecs.reader(format);
        reader.setInput(stream, false, true);
        reader.addIIOReadWarningListener((source, warning) -> {
            if (LOST_PIXELS.matcher(warning).find()) {
                damage.add(warning);
            }
        });
    }

    public static ImageIoReader open(FileFormat format, Path file, Findings findings) throws IOException {
        ImageInputStream stream = Codecs.input(format, file);
        ImageIoReader opened = new ImageIoReader(format, file, stream, findings);
        try {
            opened.pages.addAll(
                    FileProblem.decoding(format, () -> List.of(EmbeddedMetadata.read(format, file, findings::note))));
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
    public HostPage read(int index) {
        EmbeddedMetadata.Facts facts = pages.get(index);
        BufferedImage decoded = FileProblem.decoding(format, () -> pixels(index));
        if (!damage.isEmpty()) {
            throw new FileProblem("The " + format + " file is truncated or damaged (" + damage.get(0) + ").");
        }
        Picture stored = BufferedImages.toPicture(decoded, true, findings::note);
        Optional<ICC_Profile> profile = Optional.empty();
        Set<String> lost = new TreeSet<>(facts.metadata());
        if (lost.contains(EmbeddedMetadata.PROFILE) && stored.hasColour()) {
            profile =
                    format == FileFormat.PNG ? ColourProfiles.ofPng(file) : ColourProfiles.of(decoded.getColorModel());
            profile.ifPresent(kept -> lost.remove(EmbeddedMetadata.PROFILE));
        }
        lost.forEach(findings::skip);
        return new HostPage(
                Orientation.upright(stored, facts.orientation()),
                Metadata.NONE.withProfile(profile.map(ICC_Profile::getData).orElse(null)));
    }

    private BufferedImage pixels(int index) throws IOException {
        check(reader, index);
        return reader.read(index, format == FileFormat.JPEG ? ColourProfiles.unconverted(reader, index) : null);
    }

    /** Refuses what it can before the pixels take any memory. */
    private void check(ImageReader reader, int index) throws IOException {
        long width = Integer.toUnsignedLong(reader.getWidth(index));
        long height = Integer.toUnsignedLong(reader.getHeight(index));
        Picture.checkSize(width, height, 1);
        if (format == FileFormat.PNG) {
            PngChunks.check(file, findings);
        }
        SampleModel model = reader.getImageTypes(index).next().getSampleModel();
        Picture.checkSize(
                width, height, model.getNumDataElements() * DataBuffer.getDataTypeSize(model.getDataType()) / 8);
    }

    @Override
    public void close() throws IOException {
        reader.dispose();
        stream.close();
    }
}
