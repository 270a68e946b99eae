package filtersmith.io.internal.stills;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.luciad.imageio.webp.CompressionType;
import com.luciad.imageio.webp.WebPImageWriterSpi;
import com.luciad.imageio.webp.WebPWriteParam;
import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.Fitting;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.embedded.Refresher;
import filtersmith.io.internal.pixels.Picture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.imageio.ImageWriter;

/** Writes lossless WebP through libwebp. */
public record WebpEncoder(OutputStream out, Consumer<String> losses) implements PageEncoder {
    private static final int MAX_SIDE = 16_383;
    private static final int HAS_PROFILE = 0x20;
    private static final int HAS_EXIF = 0x08;
    private static final int HAS_XMP = 0x04;

    @Override
    public Set<Aspect> holds() {
        return Set.of(Aspect.RESOLUTION, Aspect.PROFILE, Aspect.EXIF, Aspect.XMP);
    }

    @Override
    public void write(HostPage page) throws IOException {
        Picture picture = page.picture();
        Metadata metadata = page.metadata()
                .withExif(Refresher.exifWithResolution(page.metadata(), losses).orElse(null));
        Fitting.checkSides(picture, FileFormat.WEBP, MAX_SIDE);
        int flags = (metadata.profile().isPresent() ? HAS_PROFILE : 0)
                | (metadata.exif().isPresent() ? HAS_EXIF : 0)
                | (metadata.xmp().isPresent() ? HAS_XMP : 0);
        List<RiffChunk> chunks = new ArrayList<>();
        if (flags != 0) {
            chunks.add(RiffChunk.extendedHeader(
                    flags | (picture.isOpaque() ? 0 : WebpDecoder.HAS_ALPHA), picture.width(), picture.height()));
        }
        metadata.profile().ifPresent(profile -> chunks.add(new RiffChunk("ICCP", profile)));
        chunks.addAll(RiffChunk.split(
                ByteBuffer.wrap(WebpDecoder.withLibrary(() -> encode(picture))), RiffChunk.FILE_HEADER_BYTES));
        metadata.exif().ifPresent(exif -> chunks.add(new RiffChunk("EXIF", exif)));
        metadata.xmp().ifPresent(xmp -> chunks.add(new RiffChunk("XMP ", xmp.getBytes(UTF_8))));
        out.write(RiffChunk.file(chunks));
    }

    private static byte[] encode(Picture picture) throws IOException {
        ImageWriter writer = new WebPImageWriterSpi().createWriterInstance();
        WebPWriteParam settings = (WebPWriteParam) writer.getDefaultWriteParam();
        settings.setCompressionType(CompressionType.Lossless);
        // Otherwise the colours under transparent pixels are changed.
        settings.setExact(true);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Plugins.encode(writer, Plugins.image(picture), settings, file);
        return file.toByteArray();
    }
}
