package filtersmith.io.internal.stills;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import filtersmith.PixelType;
import filtersmith.io.ColourTags;
import filtersmith.io.DisplayTable;
import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.Resolution;
import filtersmith.io.TextEntry;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.embedded.OpaqueBlocks;
import filtersmith.io.internal.embedded.PhotoshopResources;
import filtersmith.io.internal.embedded.Resolutions;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.pixels.Picture;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import javax.imageio.IIOImage;
import javax.imageio.ImageWriter;

/** Writes a still PNG: the JDK's pixels, with the chunks of the metadata after the header. */
record PngEncoder(OutputStream out, Consumer<String> losses) {
    static final int END_OF_HEADER = PngDecoder.SIGNATURE_BYTES + 25;
    private static final Pattern KEYWORD = Pattern.compile("(?! )[ -~\\xA1-\\xFF]{1,79}(?<! )");

    void write(HostPage page) throws IOException {
        ByteArrayOutputStream chunks = new ByteArrayOutputStream();
        Metadata metadata = page.metadata();
        metadata.colourTags()
                .ifPresent(
                        tags -> addColourTags(chunks, tags, metadata.profile().isPresent()));
        if (metadata.profile().isPresent()) {
            add(
                    chunks,
                    "iCCP",
                    PngTexts.compressed("ICC profile", metadata.profile().get()));
        }
        metadata.resolution().ifPresent(resolution -> addResolution(chunks, resolution));
        metadata.exif().ifPresent(exif -> add(chunks, "eXIf", exif));
        metadata.xmp().ifPresent(xmp -> add(chunks, "iTXt", PngTexts.international(PngTexts.XMP, xmp)));
        if (metadata.iptc().isPresent()) {
            add(
                    chunks,
                    "zTXt",
                    PngTexts.raw("iptc", PhotoshopResources.wrap(metadata.iptc().get())));
        }
        metadata.texts().forEach(entry -> addText(chunks, entry));
        OpaqueBlocks.of(metadata, FileFormat.PNG).forEach(block -> addBlock(chunks, block, page.picture()));
        ImageWriter writer = Codecs.jdkWriter(FileFormat.PNG);
        IIOImage image = metadata.displayTable()
                .map(table -> indexed(page.picture(), table))
                .orElseGet(() -> Plugins.image(page.picture()));
        Plugins.encode(
                writer,
                image,
                writer.getDefaultWriteParam(),
                Plugins.splicing(out, END_OF_HEADER, END_OF_HEADER, chunks.toByteArray()));
    }

    /** Takes 8-bit gray without alpha. */
    private static IIOImage indexed(Picture picture, DisplayTable table) {
        int[] colours = new int[256];
        for (int i = 0; i < Math.min(colours.length, table.red().size()); i++) {
            colours[i] = (table.red().get(i) >> 8) << 16
                    | (table.green().get(i) >> 8) << 8
                    | table.blue().get(i) >> 8;
        }
        IndexColorModel palette = new IndexColorModel(8, colours.length, colours, 0, false, -1, DataBuffer.TYPE_BYTE);
        BufferedImage image =
                new BufferedImage(picture.width(), picture.height(), BufferedImage.TYPE_BYTE_INDEXED, palette);
        image.getRaster().setDataElements(0, 0, picture.width(), picture.height(), picture.array());
        return new IIOImage(image, null, null);
    }

    private static void addColourTags(ByteArrayOutputStream chunks, ColourTags tags, boolean hasProfile) {
        if (!tags.codePoints().isEmpty()) {
            ByteBuffer points = ByteBuffer.allocate(4);
            tags.codePoints().forEach(point -> points.put(point.byteValue()));
            add(chunks, "cICP", points.array());
        }
        tags.gamma().ifPresent(gamma -> add(chunks, "gAMA", fixedPoint(List.of(gamma))));
        if (!tags.chromaticities().isEmpty()) {
            add(chunks, "cHRM", fixedPoint(tags.chromaticities()));
        }
        // A file may not have both.
        if (!hasProfile) {
            tags.srgbIntent().ifPresent(intent -> add(chunks, "sRGB", new byte[] {(byte) intent}));
        }
    }

    private static byte[] fixedPoint(List<Double> values) {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * values.size());
        values.forEach(value -> bytes.putInt((int) Math.round(value * PngDecoder.FIXED_POINT)));
        return bytes.array();
    }

    private void addResolution(ByteArrayOutputStream chunks, Resolution resolution) {
        long[] pixels = Resolutions.perMetre(resolution);
        if (Arrays.stream(pixels).anyMatch(number -> number < 1 || number > Integer.MAX_VALUE)) {
            losses.accept("The resolution is beyond what PNG can record.");
            return;
        }
        byte isMetre = (byte) (resolution.unit() == Resolution.Unit.NONE ? 0 : 1);
        add(
                chunks,
                "pHYs",
                ByteBuffer.allocate(9)
                        .putInt((int) pixels[0])
                        .putInt((int) pixels[1])
                        .put(isMetre)
                        .array());
    }

    /** A keyword that PNG does not allow, or that would make the text a block, moves into the text. */
    private static void addText(ByteArrayOutputStream chunks, TextEntry entry) {
        boolean isPlain = KEYWORD.matcher(entry.keyword()).matches() && !PngTexts.namesBlock(entry.keyword());
        String keyword = isPlain ? entry.keyword() : TextEntry.COMMENT;
        String text = (isPlain ? entry.text() : entry.keyword() + ": " + entry.text()).replace('\0', ' ');
        if (text.chars().allMatch(character -> character < 128)) {
            add(chunks, "tEXt", (keyword + "\0" + text).getBytes(ISO_8859_1));
        } else {
            add(chunks, "iTXt", PngTexts.international(keyword, text));
        }
    }

    private static void addBlock(ByteArrayOutputStream chunks, OpaqueBlocks.Block block, Picture picture) {
        if (block.name().equals("bKGD")) {
            CharBuffer rgb = ByteBuffer.wrap(block.content()).asCharBuffer();
            IntStream values =
                    picture.hasColour() ? rgb.chars() : IntStream.of(rgb.chars().sum() / 3);
            ByteBuffer background = ByteBuffer.allocate(picture.hasColour() ? 6 : 2);
            values.forEach(value -> background.putChar((char) (picture.type() == PixelType.U8 ? value >> 8 : value)));
            add(chunks, "bKGD", background.array());
        } else {
            add(chunks, block.name(), block.content());
        }
    }

    static void add(ByteArrayOutputStream chunks, String type, byte[] content) {
        ByteBuffer chunk = ByteBuffer.allocate(12 + content.length)
                .putInt(content.length)
                .put(type.getBytes(ISO_8859_1))
                .put(content);
        CRC32 checksum = new CRC32();
        checksum.update(chunk.array(), 4, 4 + content.length);
        chunks.writeBytes(chunk.putInt((int) checksum.getValue()).array());
    }
}
