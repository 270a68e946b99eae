package filtersmith.io.internal.stills;

import filtersmith.io.FileFormat;
import filtersmith.io.WriteOptions;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.Fitting;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.embedded.CodedPicture;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.embedded.OpaqueBlocks;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.tiff.PageMask;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.imageio.IIOImage;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import org.w3c.dom.Element;

/** Writes JPEG: the JDK's pixels or those of the source, behind a header with the metadata. */
public record JpegEncoder(OutputStream out, WriteOptions options, Consumer<String> losses) implements PageEncoder {
    /** From this quality on, halving the colour resolution would lose more than the compression does. */
    private static final int FULL_CHROMA_QUALITY = 90;

    private static final int MAX_SIDE = 65_500;

    /** Where the JDK puts a JFIF segment of its own. */
    private static final int JFIF_START = 2;

    private static final int JFIF_END = 20;

    @Override
    public Set<Aspect> holds() {
        return Set.of(Aspect.RESOLUTION, Aspect.PROFILE, Aspect.EXIF, Aspect.XMP, Aspect.IPTC, Aspect.TEXTS);
    }

    @Override
    public void write(HostPage page) throws IOException {
        Fitting.checkSides(page.picture(), FileFormat.JPEG, MAX_SIDE);
        Picture picture = page.picture();
        if (!picture.hasAlpha()) {
            write(page, out);
            return;
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        write(new HostPage(picture.withoutAlpha(), page.metadata()), file);
        JpegMask.write(file.toByteArray(), PageMask.ofAlpha(picture).orElseThrow(), out);
    }

    private void write(HostPage page, OutputStream target) throws IOException {
        Optional<byte[]> unchanged = options.hasQuality() ? Optional.empty() : unchanged(page);
        if (unchanged.isPresent()) {
            Plugins.splicing(target, JFIF_START, JFIF_START, JpegHeader.of(page.metadata(), losses))
                    .write(unchanged.get());
            return;
        }
        int quality = options.quality();
        ImageWriter writer = Codecs.jdkWriter(FileFormat.JPEG);
        ImageWriteParam settings = writer.getDefaultWriteParam();
        settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        settings.setCompressionQuality(quality / 100f);
        IIOImage image = Plugins.image(page.picture());
        if (quality >= FULL_CHROMA_QUALITY) {
            image.setMetadata(withFullChroma(
                    writer.getDefaultImageMetadata(new ImageTypeSpecifier(image.getRenderedImage()), settings)));
        }
        Plugins.encode(
                writer,
                image,
                settings,
                Plugins.splicing(target, JFIF_START, JFIF_END, JpegHeader.of(page.metadata(), losses)));
    }

    /** Returns the coding that a page was read from, if it still has exactly those pixels. */
    private static Optional<byte[]> unchanged(HostPage page) throws IOException {
        Optional<byte[]> file = page.metadata().formatTags().orElse(null) instanceof OpaqueBlocks blocks
                ? blocks.coded()
                        .filter(coded -> coded.checksum() == CodedPicture.checksumOf(page.picture()))
                        .map(coded -> MetadataCollector.array(coded.file()))
                : Optional.empty();
        return file.isPresent()
                        && Plugins.decode(Codecs.reader(FileFormat.JPEG), file.get())
                                .equals(page.picture())
                ? file
                : Optional.empty();
    }

    private static IIOMetadata withFullChroma(IIOMetadata metadata) throws IOException {
        Element tree = (Element) metadata.getAsTree(metadata.getNativeMetadataFormatName());
        Element luma = (Element) tree.getElementsByTagName("componentSpec").item(0);
        luma.setAttribute("HsamplingFactor", "1");
        luma.setAttribute("VsamplingFactor", "1");
        metadata.setFromTree(metadata.getNativeMetadataFormatName(), tree);
        return metadata;
    }
}
