package filtersmith.io.internal.stills;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.embedded.PhotoshopResources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** The chunks of PNG that begin with a keyword. Besides texts they hold the profile, XMP, and blocks in hexadecimal. */
final class PngTexts {
    static final String XMP = "XML:com.adobe.xmp";

    /** ImageMagick's way to store a block that PNG has no chunk for, which ExifTool and GIMP follow. */
    static final String RAW_PROFILE = "Raw profile type ";

    private static final Pattern RAW_HEADER = Pattern.compile("\\s*+\\S*+\\s++\\d++\\s");

    /** ImageMagick repeats EXIF as texts, which would contradict the block once that is brought up to date. */
    private static final Pattern OUTDATED = Pattern.compile("(?i)exif:(Orientation|Pixel.Dimension|thumbnail:.*)");

    private PngTexts() {}

    static void read(String type, ByteBuffer in, MetadataCollector collector) throws IOException {
        String keyword = terminated(in);
        boolean compressed = !type.equals("tEXt");
        if (type.equals("iTXt")) {
            compressed = in.get() != 0;
            in.get();
            // The language, and the keyword in that language.
            terminated(in);
            terminated(in);
        } else if (compressed) {
            in.get();
        }
        byte[] content = MetadataCollector.array(in);
        if (compressed) {
            try (InputStream unpacked = new InflaterInputStream(new ByteArrayInputStream(content))) {
                content = unpacked.readNBytes(collector.room());
            }
            if (!collector.admits(content.length)) {
                // The attempt counts too, or a file of many such chunks would take minutes.
                collector.admits(collector.room() / 2);
                return;
            }
        }
        interpret(type, keyword, content, collector);
    }

    private static void interpret(String type, String keyword, byte[] content, MetadataCollector collector) {
        if (type.equals("iCCP")) {
            collector.set(metadata -> metadata.withProfile(content));
        } else if (keyword.equals(XMP)) {
            collector.xmp(MetadataCollector.decode(content));
        } else if (namesBlock(keyword)) {
            readRaw(keyword.substring(RAW_PROFILE.length()).toLowerCase(Locale.ROOT), content, collector);
        } else if (!OUTDATED.matcher(keyword).matches()) {
            collector.text(keyword, MetadataCollector.decode(content));
        }
    }

    static boolean namesBlock(String keyword) {
        return keyword.equals(XMP) || keyword.matches(RAW_PROFILE + "(?i:exif|APP1|iptc|8bim|xmp)");
    }

    private static void readRaw(String kind, byte[] content, MetadataCollector collector) {
        String digits = RAW_HEADER
                .matcher(new String(content, ISO_8859_1))
                .replaceFirst("")
                .replaceAll("\\s", "");
        byte[] block = HexFormat.of().parseHex(digits);
        switch (kind) {
            case "xmp" -> collector.xmp(MetadataCollector.decode(block));
            case "iptc", "8bim" -> collector.resources(block[0] == '8' ? block : PhotoshopResources.wrap(block));
            default -> collector.exif(block);
        }
    }

    private static String terminated(ByteBuffer in) {
        StringBuilder text = new StringBuilder();
        for (byte next = in.get(); next != 0; next = in.get()) {
            text.append((char) (next & 0xFF));
        }
        return text.toString();
    }

    /** Returns the content of a zTXt or iCCP chunk. */
    static byte[] compressed(String keyword, byte[] content) throws IOException {
        ByteArrayOutputStream chunk = new ByteArrayOutputStream();
        chunk.writeBytes((keyword + "\0\0").getBytes(ISO_8859_1));
        try (OutputStream out = new DeflaterOutputStream(chunk)) {
            out.write(content);
        }
        return chunk.toByteArray();
    }

    /** Returns the content of an iTXt chunk that is not compressed and names no language. */
    static byte[] international(String keyword, String text) {
        ByteArrayOutputStream chunk = new ByteArrayOutputStream();
        chunk.writeBytes((keyword + "\0".repeat(5)).getBytes(ISO_8859_1));
        chunk.writeBytes(text.getBytes(UTF_8));
        return chunk.toByteArray();
    }

    /** Returns the content of a zTXt chunk that holds a block in hexadecimal. */
    static byte[] raw(String kind, byte[] block) throws IOException {
        String lines = HexFormat.of().formatHex(block).replaceAll(".{1,72}", "$0\n");
        return compressed(
                RAW_PROFILE + kind,
                String.format(Locale.ROOT, "\n%s\n%8d\n%s", kind, block.length, lines)
                        .getBytes(ISO_8859_1));
    }
}
