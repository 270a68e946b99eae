package filtersmith.io.internal.imageio;

import filtersmith.io.FileFormat;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.pixels.Picture;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import javax.imageio.IIOImage;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.stream.FileImageOutputStream;
import javax.imageio.stream.ImageOutputStream;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Writes PNG, JPEG and BMP. */
public final class ImageIoWriter implements PageEncoder {
    /** From this quality on, halving the colour resolution would lose more than the compression does. */
    private static final int FULL_CHROMA_QUALITY = 90;

    private final FileFormat format;
    private final int quality;
    private final ImageWriter writer;
    private final ImageWriteParam settings;
    private final ImageOutputStream stream;

    public ImageIoWriter(FileFormat format, Path file, int quality) throws IOException {
        this.format = format;
        this.quality = quality;
        this.writer = Codecs.jdkWriter(format);
        this.settings = writer.getDefaultWriteParam();
        this.stream = new FileImageOutputStream(file.toFile());
        writer.setOutput(stream);
        if (format == FileFormat.JPEG) {
            settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            settings.setCompressionQuality(quality / 100f);
        }
    }

    @Override
    public void write(HostPage page) throws IOException {
        Picture picture = page.picture();
        BufferedImage pixels = BufferedImages.of(picture, page.metadata().profile());
        IIOImage image = new IIOImage(pixels, null, null);
        if (format == FileFormat.PNG && page.metadata().profile().isPresent()) {
            image.setMetadata(ColourProfiles.forPng(
                    writer,
                    pixels,
                    ICC_Profile.getInstance(page.metadata().profile().get())));
        }
        if (format == FileFormat.JPEG && quality >= FULL_CHROMA_QUALITY) {
            image.setMetadata(withFullChroma(pixels));
        }
        writer.write(null, image, settings);
    }

    @Override
    public Set<Aspect> holds() {
        return format == FileFormat.BMP ? Set.of() : Set.of(Aspect.PROFILE);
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
