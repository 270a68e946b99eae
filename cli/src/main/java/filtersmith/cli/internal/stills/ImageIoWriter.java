package filtersmith.cli.internal.stills;

import filtersmith.cli.internal.files.Format;
import filtersmith.cli.internal.files.Page;
import filtersmith.cli.internal.files.PageWriter;
import filtersmith.cli.internal.files.Picture;
import filtersmith.cli.internal.messages.Failure;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.IIOImage;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.stream.FileImageOutputStream;
import javax.imageio.stream.ImageOutputStream;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Writes PNG, JPEG, TIFF and BMP. */
final class ImageIoWriter implements PageWriter {
    /** TIFF offsets have 32 bits. The margin is for a page's tags. */
    private static final long MAX_TIFF_BYTES = (1L << 32) - (1 << 24);

    /** From this quality on, halving the colour resolution would lose more than the compression does. */
    private static final int FULL_CHROMA_QUALITY = 90;

    private final Format format;
    private final int quality;
    private final ImageWriter writer;
    private final ImageWriteParam settings;
    private final ImageOutputStream stream;

    ImageIoWriter(Format format, Path file, int quality) throws IOException {
        this.format = format;
        this.quality = quality;
        this.writer = Codecs.jdkWriter(format);
        this.settings = writer.getDefaultWriteParam();
        this.stream = new FileImageOutputStream(file.toFile());
        writer.setOutput(stream);
        if (format == Format.JPEG) {
            settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            settings.setCompressionQuality(quality / 100f);
        }
        if (format == Format.TIFF) {
            writer.prepareWriteSequence(null);
        }
    }

    @Override
    public void write(Page page) throws IOException {
        Picture picture = page.picture();
        BufferedImage pixels = BufferedImages.of(picture, page.profile());
        IIOImage image = new IIOImage(pixels, null, null);
        if (format == Format.PNG && page.profile().isPresent()) {
            image.setMetadata(
                    ColourProfiles.forPng(writer, pixels, page.profile().get()));
        }
        if (format == Format.JPEG && quality >= FULL_CHROMA_QUALITY) {
            image.setMetadata(withFullChroma(pixels));
        }
        if (format != Format.TIFF) {
            writer.write(null, image, settings);
        } else if (stream.length() + picture.bytes().capacity() > MAX_TIFF_BYTES) {
            throw new Failure("The pages exceed the 4 GiB that a TIFF file holds. Choose one with --page.");
        } else {
            writer.writeToSequence(image, settings);
        }
    }

    private IIOMetadata withFullChroma(BufferedImage pixels) throws IOException {
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(pixels), settings);
        Element tree = (Element) metadata.getAsTree(metadata.getNativeMetadataFormatName());
        NodeList components = tree.getElementsByTagName("componentSpec");
        Element luma = (Element) components.item(0);
        luma.setAttribute("HsamplingFactor", "1");
        luma.setAttribute("VsamplingFactor", "1");
        metadata.setFromTree(metadata.getNativeMetadataFormatName(), tree);
        return metadata;
    }

    @Override
    public void close() throws IOException {
        writer.dispose();
        stream.close();
    }
}
