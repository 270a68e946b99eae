package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.BoxFilter;
import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException;
import filtersmith.io.ImageFiles;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import filtersmith.io.WriteOptions;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.pixels.Picture;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.plugins.tiff.TIFFDirectory;
import javax.imageio.plugins.tiff.TIFFField;
import javax.imageio.plugins.tiff.TIFFImageReadParam;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Reads, filters and writes through the public API, and looks at the result with the JDK's TIFF reader. */
abstract class TiffCase {
    static final Device CPU = Device.cpu(1);
    static final ImageFilter BOX = BoxFilter.of(Mask.rectangle(3, 1));

    /** Those of the last file that was written. */
    List<String> losses = List.of();

    static List<Page> pages(byte[] file) throws IOException {
        return ImageFiles.readAll(new ByteArrayInputStream(file), CPU);
    }

    static Page page(byte[] file) throws IOException {
        return ImageFiles.read(new ByteArrayInputStream(file), CPU);
    }

    static double[] samples(Page page) {
        Picture picture = HostPage.of(page).picture();
        return IntStream.range(0, picture.sampleCount())
                .mapToDouble(picture::sample)
                .toArray();
    }

    static void assertSamples(Page page, double... expected) {
        assertThat(samples(page)).isEqualTo(expected);
    }

    static Page filtered(Page page, ImageFilter filter) {
        return PageFilter.of(filter).apply(page);
    }

    static List<Page> filtered(List<Page> pages, ImageFilter filter) {
        return pages.stream().map(page -> filtered(page, filter)).toList();
    }

    static String refusal(byte[] file) {
        return assertThrows(ImageFileException.class, () -> pages(file)).getMessage();
    }

    byte[] written(Page page) throws IOException {
        return written(List.of(page), FileFormat.TIFF);
    }

    byte[] written(List<Page> pages) throws IOException {
        return written(pages, FileFormat.TIFF);
    }

    byte[] written(List<Page> pages, FileFormat format) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        losses = ImageFiles.write(pages, out, WriteOptions.of(format));
        return out.toByteArray();
    }

    String lost() {
        return String.join(" ", losses);
    }

    static ImageReader jdkReader(byte[] file) {
        ImageReader reader = ofJdk(ImageIO.getImageReadersByFormatName("tiff"));
        reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(file)));
        return reader;
    }

    static TIFFDirectory tags(byte[] file, int page) throws IOException {
        ImageReader reader = jdkReader(file);
        TIFFImageReadParam settings = new TIFFImageReadParam();
        settings.setReadUnknownTags(true);
        reader.read(page, settings);
        return TIFFDirectory.createFromMetadata(reader.getImageMetadata(page));
    }

    /** Returns a tag's text or its numbers, and an empty text if it is absent. */
    static String tag(byte[] file, int tag) throws IOException {
        TIFFField field = tags(file, 0).getTIFFField(tag);
        return field == null
                ? ""
                : IntStream.range(0, field.getCount())
                        .mapToObj(field::getValueAsString)
                        .collect(Collectors.joining(" "));
    }

    /** Returns a file that the JDK has compressed. */
    static byte[] ofJdk(BufferedImage image, String compression, boolean tiled) throws IOException {
        return ofJdk(image, compression, tiled ? 16 : 0);
    }

    /** Takes the side of its tiles, or 0 for strips. */
    static byte[] ofJdk(BufferedImage image, String compression, int side) throws IOException {
        ImageWriter writer = ofJdk(ImageIO.getImageWritersByFormatName("tiff"));
        ImageWriteParam settings = writer.getDefaultWriteParam();
        settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        settings.setCompressionType(compression);
        settings.setCompressionQuality(compression.contains("JPEG") ? 1 : 0.5f);
        if (side > 0) {
            settings.setTilingMode(ImageWriteParam.MODE_EXPLICIT);
            settings.setTiling(side, side, 0, 0);
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            writer.setOutput(stream);
            writer.write(null, new IIOImage(image, null, null), settings);
        }
        return out.toByteArray();
    }

    private static <T> T ofJdk(Iterator<T> plugIns) {
        T plugIn = plugIns.next();
        return plugIn.getClass().getModule().isNamed() ? plugIn : ofJdk(plugIns);
    }
}
