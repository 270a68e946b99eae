package filtersmith.io.internal.stills;

import static filtersmith.io.internal.embedded.JpegSegments.APP0;
import static filtersmith.io.internal.embedded.JpegSegments.MAX_CONTENT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.Resolution;
import filtersmith.io.TextEntry;
import filtersmith.io.internal.embedded.JpegSegments;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.embedded.OpaqueBlocks;
import filtersmith.io.internal.embedded.PhotoshopResources;
import filtersmith.io.internal.embedded.Resolutions;
import filtersmith.io.internal.embedded.XmpPacket;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Lays out the segments that hold a JPEG file's metadata. */
final class JpegHeader {
    private static final int MAX_PROFILE_PARTS = 255;

    private final ByteArrayOutputStream segments = new ByteArrayOutputStream();
    private final Consumer<String> losses;

    private JpegHeader(Consumer<String> losses) {
        this.losses = losses;
    }

    static byte[] of(Metadata metadata, Consumer<String> losses) {
        JpegHeader header = new JpegHeader(losses);
        header.addJfif(metadata.resolution());
        metadata.exif().ifPresent(exif -> header.addWhole("EXIF", APP0 + 1, JpegDecoder.EXIF + "\0", exif));
        metadata.xmp().ifPresent(header::addXmp);
        metadata.profile().ifPresent(header::addProfile);
        ByteArrayOutputStream resources = new ByteArrayOutputStream();
        metadata.iptc().map(PhotoshopResources::wrap).ifPresent(resources::writeBytes);
        for (OpaqueBlocks.Block block : OpaqueBlocks.of(metadata, FileFormat.JPEG)) {
            if (block.name().equals(OpaqueBlocks.PHOTOSHOP)) {
                resources.writeBytes(block.content());
            } else {
                header.add(
                        APP0 + Integer.parseInt(block.name().substring("APP".length())), new byte[0], block.content());
            }
        }
        header.addParts(APP0 + 13, resources.toByteArray(), offset -> latin1(JpegDecoder.PHOTOSHOP));
        metadata.texts().forEach(header::addComment);
        return header.segments.toByteArray();
    }

    /** JFIF has whole numbers of 16 bits, so the unit is the one in which they come closest. */
    private void addJfif(Optional<Resolution> given) {
        Optional<Resolution> fitting = given.flatMap(resolution -> JpegDecoder.UNITS.stream()
                .flatMap(unit -> Resolutions.in(resolution, unit).stream())
                .map(same -> same.unit() == Resolution.Unit.NONE ? asRatio(same) : same)
                .filter(same ->
                        Math.min(same.x(), same.y()) >= 1 && Math.max(same.x(), same.y()) <= Character.MAX_VALUE)
                .min(Comparator.comparingDouble(same -> Math.abs(Math.rint(same.x()) / same.x() - 1))));
        if (given.isPresent() && fitting.isEmpty()) {
            losses.accept("The resolution is beyond what JPEG can record.");
        }
        Resolution density = fitting.orElse(new Resolution(1, 1, Resolution.Unit.NONE));
        add(
                APP0,
                latin1(JpegDecoder.JFIF + "\1\2"),
                ByteBuffer.allocate(7)
                        .put((byte) JpegDecoder.UNITS.indexOf(density.unit()))
                        .putChar((char) Math.round(density.x()))
                        .putChar((char) Math.round(density.y()))
                        .array());
    }

    private static Resolution asRatio(Resolution shape) {
        double larger = Math.max(shape.x(), shape.y());
        return Resolutions.isWhole(shape) && larger <= Character.MAX_VALUE
                ? shape
                : new Resolution(shape.x() / larger * 10_000, shape.y() / larger * 10_000, shape.unit());
    }

    private void addXmp(String text) {
        int room = MAX_CONTENT - JpegDecoder.XMP.length();
        Optional<XmpPacket.Split> split =
                text.getBytes(UTF_8).length > room ? XmpPacket.split(text, room) : Optional.empty();
        if (addWhole(
                        "XMP",
                        APP0 + 1,
                        JpegDecoder.XMP,
                        split.map(XmpPacket.Split::main).orElse(text).getBytes(UTF_8))
                && split.isPresent()) {
            byte[] extension = split.get().extension().getBytes(UTF_8);
            byte[] name = latin1(JpegDecoder.XMP_EXTENSION + split.get().digest());
            addParts(
                    APP0 + 1,
                    extension,
                    offset -> ByteBuffer.allocate(name.length + 8)
                            .put(name)
                            .putInt(extension.length)
                            .putInt(offset)
                            .array());
        }
    }

    private void addProfile(byte[] profile) {
        int room = MAX_CONTENT - JpegDecoder.PROFILE.length() - 2;
        int parts = (profile.length - 1) / room + 1;
        if (parts > MAX_PROFILE_PARTS) {
            losses.accept("The colour profile is larger than the 16 MB that JPEG can hold.");
            return;
        }
        addParts(APP0 + 2, profile, offset -> latin1(JpegDecoder.PROFILE + (char) (offset / room + 1) + (char) parts));
    }

    private void addComment(TextEntry entry) {
        CharBuffer text = CharBuffer.wrap(
                entry.keyword().equals(TextEntry.COMMENT) ? entry.text() : entry.keyword() + ": " + entry.text());
        CharsetEncoder encoder = UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);
        ByteBuffer part = ByteBuffer.allocate((int) Math.min(MAX_CONTENT, 3L * text.length()));
        while (text.hasRemaining()) {
            encoder.encode(text, part.clear(), true);
            add(JpegSegments.COMMENT, new byte[0], MetadataCollector.array(part.flip()));
        }
    }

    private boolean addWhole(String what, int marker, String identifier, byte[] content) {
        boolean fits = identifier.length() + content.length <= MAX_CONTENT;
        if (fits) {
            add(marker, latin1(identifier), content);
        } else {
            losses.accept("JPEG has no room for " + what + " of more than 64 KiB. A .png file has.");
        }
        return fits;
    }

    /** Adds as many segments as it takes, each with the prefix for its offset. */
    private void addParts(int marker, byte[] content, IntFunction<byte[]> prefix) {
        int room = MAX_CONTENT - prefix.apply(0).length;
        for (int offset = 0; offset < content.length; offset += room) {
            add(
                    marker,
                    prefix.apply(offset),
                    Arrays.copyOfRange(content, offset, Math.min(content.length, offset + room)));
        }
    }

    private void add(int marker, byte[] prefix, byte[] content) {
        int length = 2 + prefix.length + content.length;
        segments.writeBytes(ByteBuffer.allocate(2 + length)
                .putChar((char) (0xFF00 | marker))
                .putChar((char) length)
                .put(prefix)
                .put(content)
                .array());
    }

    private static byte[] latin1(String text) {
        return text.getBytes(ISO_8859_1);
    }
}
