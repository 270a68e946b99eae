package filtersmith.io.internal.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.Resolution;
import filtersmith.io.TextEntry;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.pixels.Orientation;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** Gathers what a file says about its picture, and then makes an upright page of the two. */
public final class MetadataCollector {
    /** All metadata of a file together. A small compressed text can unpack to any length. */
    public static final int MAX_BYTES = 1 << 25;

    /** What one more entry costs, however short. */
    private static final int ENTRY_BYTES = 256;

    private static final String EXIF_PREFIX = "Exif\0\0";

    private final FileFormat format;
    private final Findings findings;
    private final List<TextEntry> texts = new ArrayList<>();
    private final List<OpaqueBlocks.Block> blocks = new ArrayList<>();
    private Metadata metadata = Metadata.NONE;
    private Optional<CodedPicture> coded = Optional.empty();
    private long room = MAX_BYTES;

    public MetadataCollector(FileFormat format, Findings findings) {
        this.format = format;
        this.findings = findings;
    }

    /** Returns whether there is room for this many more bytes, and reports them as unread otherwise. */
    public boolean admits(long bytes) {
        if (bytes + ENTRY_BYTES > room) {
            skip("metadata beyond the limit of " + (MAX_BYTES >> 20) + " MiB");
            return false;
        }
        room -= bytes + ENTRY_BYTES;
        return true;
    }

    /** Returns how many more bytes it admits. */
    public int room() {
        return (int) room;
    }

    public void set(UnaryOperator<Metadata> change) {
        metadata = change.apply(metadata);
    }

    public void resolution(Optional<Resolution> resolution) {
        metadata = metadata.withResolution(resolution.orElse(null));
    }

    /** Takes a block with or without JPEG's prefix, which some writers copy into other formats. */
    public void exif(byte[] block) {
        int start = new String(block, 0, Math.min(block.length, EXIF_PREFIX.length()), ISO_8859_1).equals(EXIF_PREFIX)
                ? EXIF_PREFIX.length()
                : 0;
        byte[] exif = Arrays.copyOfRange(block, start, block.length);
        if (metadata.exif().isEmpty()) {
            metadata = metadata.withExif(exif);
        } else if (!Arrays.equals(exif, metadata.exif().get())) {
            skip("a second EXIF block");
        }
    }

    public void xmp(String packet) {
        if (metadata.xmp().isEmpty()) {
            metadata = metadata.withXmp(packet);
        } else if (!packet.equals(metadata.xmp().get())) {
            skip("a second XMP packet");
        }
    }

    /** Takes Photoshop's resource blocks. Only JPEG has a place for those that are not IPTC. */
    public void resources(byte[] bytes) {
        PhotoshopResources.of(bytes)
                .ifPresentOrElse(
                        resources -> {
                            if (resources.iptc().hasRemaining()) {
                                metadata = metadata.withIptc(array(resources.iptc()));
                            }
                            if (resources.others().hasRemaining() && format == FileFormat.JPEG) {
                                block(OpaqueBlocks.PHOTOSHOP, array(resources.others()));
                            } else if (resources.others().hasRemaining()) {
                                skip("Photoshop's settings and paths");
                            }
                        },
                        () -> skip("damaged IPTC"));
    }

    public void text(String keyword, String text) {
        texts.add(new TextEntry(keyword, text));
    }

    public void block(String name, byte[] content) {
        blocks.add(new OpaqueBlocks.Block(name, ByteBuffer.wrap(content)));
    }

    public void coded(CodedPicture picture) {
        coded = Optional.of(picture);
    }

    public void skip(String part) {
        findings.skip(part);
    }

    public void note(String sentence) {
        findings.note(sentence);
    }

    public void skipFrames(long count) {
        findings.skipFrames(count);
    }

    /** Reports what follows the picture in its file, unless it is padding. */
    public void skipTrailer(InputStream rest) throws IOException {
        byte[] block = new byte[1 << 16];
        String found = null;
        for (int length = rest.readNBytes(block, 0, block.length);
                length > 0;
                length = rest.readNBytes(block, 0, block.length)) {
            String text = new String(block, 0, length, ISO_8859_1);
            if (text.contains("ftyp")) {
                skip("a video behind the picture");
                return;
            }
            if (found == null && !text.chars().allMatch(c -> c == 0 || c == 0xFF || Character.isWhitespace(c))) {
                found = JpegSegments.find(text.getBytes(ISO_8859_1), 0) >= 0
                        ? "other images behind the picture"
                        : "data behind the picture";
            }
        }
        Optional.ofNullable(found).ifPresent(this::skip);
    }

    /** Returns the text of bytes that name no encoding: UTF-8 if they can be, and Windows-1252 otherwise. */
    public static String decode(byte[] bytes) {
        int length = bytes.length;
        while (length > 0 && bytes[length - 1] == 0) {
            length--;
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, 0, length)).toString();
        } catch (CharacterCodingException notUtf8) {
            return new String(bytes, 0, length, Charset.forName("windows-1252"));
        }
    }

    public static byte[] array(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(buffer.position(), bytes);
        return bytes;
    }

    /** Returns the picture in RGB, if it is a gray palette's and the file has a profile for RGB. */
    public Picture inProfiledColours(Picture picture) {
        if (picture.hasColour()
                || metadata.profile()
                        .filter(profile -> IccProfiles.suits(profile, true))
                        .isEmpty()) {
            return picture;
        }
        return picture.hasAlpha() ? picture.select(0, 0, 0, 1) : picture.select(0, 0, 0);
    }

    public HostPage page(Picture stored) {
        Optional<ExifBlock> exif = metadata.exif().flatMap(ExifBlock::of);
        int orientation = exif.map(ExifBlock::orientation)
                .orElse(OptionalInt.empty())
                .orElseGet(() -> metadata.xmp().map(XmpPacket::orientation).orElse(1));
        Picture upright = Orientation.upright(stored, orientation);
        findings.turn(orientation);
        Optional<Resolution> resolution = metadata.resolution()
                .filter(given -> !isEncodersDefault(given))
                .or(() -> exif.flatMap(ExifBlock::resolution))
                .or(metadata::resolution)
                .map(found -> Orientation.isTransposed(orientation) ? found.transposed() : found);
        Metadata all = metadata.withTexts(texts)
                .withFormatTags(
                        blocks.isEmpty() && coded.isEmpty()
                                ? null
                                : new OpaqueBlocks(format, List.copyOf(blocks), coded))
                .withResolution(resolution.orElse(null));
        all = all.withXmp(all.xmp()
                .map(text -> XmpPacket.withRegionsTurned(text, orientation))
                .orElse(null));
        if (all.profile().isEmpty()
                && all.colourTags().isEmpty()
                && exif.filter(ExifBlock::isAdobeRgb).isPresent()) {
            all = all.withColourTags(IccProfiles.ADOBE_RGB);
        }
        return new HostPage(upright, Refresher.describing(upright.shape(), all, this::skip));
    }

    /** Encoders write these when they were told nothing, so EXIF knows better. */
    private static boolean isEncodersDefault(Resolution resolution) {
        return resolution.unit() == Resolution.Unit.NONE
                || (resolution.unit() == Resolution.Unit.INCH && (resolution.x() == 72 || resolution.x() == 96));
    }
}
