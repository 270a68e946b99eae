package filtersmith.io.internal.stills;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import filtersmith.io.FileFormat;
import filtersmith.io.Resolution;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.embedded.Resolutions;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.imageio.ImageWriter;

/** Writes BMP. The JDK's encoder has no alpha, so RGBA is laid out here. */
public record BmpEncoder(OutputStream out, Consumer<String> losses) implements PageEncoder {
    private static final int VERSION_4_HEADER = 108;

    @Override
    public Set<Aspect> holds() {
        return Set.of(Aspect.RESOLUTION);
    }

    @Override
    public void write(HostPage page) throws IOException {
        byte[] resolution = resolution(page.metadata().resolution());
        OutputStream file =
                Plugins.splicing(out, BmpDecoder.RESOLUTION, BmpDecoder.RESOLUTION + resolution.length, resolution);
        if (page.picture().hasAlpha()) {
            writeWithAlpha(page.picture(), file);
        } else {
            ImageWriter writer = Codecs.jdkWriter(FileFormat.BMP);
            Plugins.encode(writer, Plugins.image(page.picture()), writer.getDefaultWriteParam(), file);
        }
    }

    private byte[] resolution(Optional<Resolution> given) {
        ByteBuffer field = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
        given.ifPresent(resolution -> {
            long[] pixels = Resolutions.perMetre(resolution);
            if (resolution.unit() == Resolution.Unit.NONE
                    || Arrays.stream(pixels).anyMatch(number -> number < 1 || number > Integer.MAX_VALUE)) {
                losses.accept("The resolution is not one that BMP can record.");
            } else {
                field.putInt((int) pixels[0]).putInt((int) pixels[1]);
            }
        });
        return field.array();
    }

    private static void writeWithAlpha(Picture picture, OutputStream file) throws IOException {
        byte[] pixels = (picture.hasColour() ? picture.select(2, 1, 0, 3) : picture.select(0, 0, 0, 1)).array();
        int start = BmpDecoder.FILE_HEADER_BYTES + VERSION_4_HEADER;
        ByteBuffer header = ByteBuffer.allocate(start).order(ByteOrder.LITTLE_ENDIAN);
        header.put("BM".getBytes(ISO_8859_1))
                .putInt(start + pixels.length)
                .putInt(0)
                .putInt(start);
        header.putInt(VERSION_4_HEADER).putInt(picture.width()).putInt(picture.height());
        header.putChar((char) 1)
                .putChar((char) 32)
                .putInt(BmpDecoder.BIT_FIELDS)
                .putInt(pixels.length)
                .put(new byte[16]);
        header.putInt(0xFF0000).putInt(0xFF00).putInt(0xFF).putInt(0xFF000000).put("BGRs".getBytes(ISO_8859_1));
        file.write(header.array());
        int step = 4 * picture.width();
        for (int y = picture.height() - 1; y >= 0; y--) {
            file.write(pixels, y * step, step);
        }
    }
}
