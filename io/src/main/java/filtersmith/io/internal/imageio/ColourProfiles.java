package filtersmith.io.internal.imageio;

import com.drew.imaging.png.PngChunk;
import com.drew.imaging.png.PngChunkReader;
import com.drew.imaging.png.PngChunkType;
import com.drew.imaging.png.PngProcessingException;
import com.drew.lang.StreamReader;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;

/** Carries RGB profiles from file to file, so that a photograph keeps both its values and its look. */
public final class ColourProfiles {
    private static final int MAX_BYTES = 1 << 23;

    private ColourProfiles() {}

    /** Returns the settings that keep a JPEG decoder from converting the samples to sRGB. */
    static ImageReadParam unconverted(ImageReader reader, int index) throws IOException {
        ImageReadParam settings = reader.getDefaultReadParam();
        reader.getImageTypes(index).forEachRemaining(type -> {
            if (of(type.getColorModel()).isPresent()) {
                settings.setDestinationType(type);
            }
        });
        return settings;
    }

    public static Optional<ICC_Profile> of(ColorModel model) {
        return model.getColorSpace() instanceof ICC_ColorSpace space
                        && space.getType() == ColorSpace.TYPE_RGB
                        && !space.isCS_sRGB()
                ? Optional.of(space.getProfile())
                : Optional.empty();
    }

    /** ImageIO's PNG decoder passes over the profile. A damaged one counts as absent. */
    static Optional<ICC_Profile> ofPng(Path file) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            for (PngChunk chunk : new PngChunkReader().extract(new StreamReader(in), Set.of(PngChunkType.iCCP))) {
                byte[] bytes = chunk.getBytes();
                // A name, its closing zero and the compression method come first.
                int start = new String(bytes, StandardCharsets.ISO_8859_1).indexOf(0) + 2;
                try (InputStream data =
                        new InflaterInputStream(new ByteArrayInputStream(bytes, start, bytes.length - start))) {
                    ICC_ColorSpace space = new ICC_ColorSpace(ICC_Profile.getInstance(data.readNBytes(MAX_BYTES)));
                    return space.getType() == ColorSpace.TYPE_RGB ? Optional.of(space.getProfile()) : Optional.empty();
                }
            }
            return Optional.empty();
        } catch (IOException | PngProcessingException | RuntimeException damaged) {
            return Optional.empty();
        }
    }

    /** The JPEG and TIFF encoders take the profile from the image. The PNG encoder needs it as metadata. */
    static IIOMetadata forPng(ImageWriter writer, BufferedImage image, ICC_Profile profile) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(compressed)) {
            profile.write(out);
        }
        IIOMetadataNode chunk = new IIOMetadataNode("iCCP");
        chunk.setAttribute("profileName", "ICC profile");
        chunk.setAttribute("compressionMethod", "deflate");
        chunk.setUserObject(compressed.toByteArray());
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
        IIOMetadataNode root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
        root.appendChild(chunk);
        metadata.mergeTree(metadata.getNativeMetadataFormatName(), root);
        return metadata;
    }
}
