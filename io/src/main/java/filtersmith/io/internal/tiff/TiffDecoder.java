package filtersmith.io.internal.tiff;

import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.imageio.BufferedImages;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.imageio.ColourProfiles;
import filtersmith.io.internal.pixels.Orientation;
import filtersmith.io.internal.pixels.Picture;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.SampleModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/** Reads TIFF through ImageIO, where TwelveMonkeys' readers come before the JDK's. */
public final class TiffDecoder implements PageDecoder {
    /** After these warnings a decoder carries on with invented pixels. */
    private static final Pattern LOST_PIXELS =
            Pattern.compile("(?i)truncated file|premature end|bad huffman code|instead of RST");

    private final ImageInputStream stream;
    private final ImageReader reader;
    private final Findings findings;
    private final List<String> damage = new ArrayList<>();
    private final List<PageFacts> pages = new ArrayList<>();

    private TiffDecoder(ImageInputStream stream, Findings findings) {
        this.stream = stream;
        this.findings = findings;
        this.reader = Codecs.reader(FileFormat.TIFF);
        reader.setInput(stream, false, true);
        reader.addIIOReadWarningListener((source, warning) -> {
            if (LOST_PIXELS.matcher(warning).find()) {
                damage.add(warning);
            }
        });
    }

    public static TiffDecoder open(Path file, Findings findings) throws IOException {
        ImageInputStream stream = Codecs.input(FileFormat.TIFF, file);
        TiffDecoder opened = new TiffDecoder(stream, findings);
        try {
            opened.pages.addAll(FileProblem.decoding(
                    FileFormat.TIFF, () -> TiffTags.pages(stream, Files.size(file), findings::note)));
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
        PageFacts facts = pages.get(index);
        BufferedImage decoded = FileProblem.decoding(FileFormat.TIFF, () -> pixels(facts.index(), facts.encoding()));
        if (!damage.isEmpty()) {
            throw new FileProblem("The TIFF file is truncated or damaged (" + damage.get(0) + ").");
        }
        Picture stored =
                BufferedImages.toPicture(decoded, facts.encoding().kind() == Encoding.Kind.UNSIGNED, findings::note);
        Optional<ICC_Profile> profile = Optional.empty();
        Set<String> lost = new TreeSet<>(facts.metadata());
        if (lost.contains(PageFacts.PROFILE) && stored.hasColour()) {
            profile = ColourProfiles.of(decoded.getColorModel());
            profile.ifPresent(kept -> lost.remove(PageFacts.PROFILE));
        }
        lost.forEach(findings::skip);
        return new HostPage(
                Orientation.upright(stored, facts.orientation()),
                Metadata.NONE.withProfile(profile.map(ICC_Profile::getData).orElse(null)));
    }

    private BufferedImage pixels(int index, Encoding encoding) throws IOException {
        if (encoding.needsJdk()) {
            // The JDK reads the samples, but takes alpha for a colour.
            ImageReader jdk = Codecs.jdkReader(FileFormat.TIFF);
            stream.seek(0);
            jdk.setInput(stream, false, true);
            check(jdk, index);
            return BufferedImages.ofBands(jdk.read(index).getRaster(), encoding.premultiplied());
        }
        check(reader, index);
        if (encoding.kind() == Encoding.Kind.FLOATING || encoding.unnamedBands()) {
            // In an image, but not in a raster, TwelveMonkeys clamps floats to between 0 and 1 and drops unnamed bands.
            return BufferedImages.ofBands(reader.readRaster(index, null), encoding.premultiplied());
        }
        return reader.read(index, null);
    }

    /** Refuses what it can before the pixels take any memory. */
    private void check(ImageReader reader, int index) throws IOException {
        long width = Integer.toUnsignedLong(reader.getWidth(index));
        long height = Integer.toUnsignedLong(reader.getHeight(index));
        Picture.checkSize(width, height, 1);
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
