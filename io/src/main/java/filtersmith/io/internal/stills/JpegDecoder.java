package filtersmith.io.internal.stills;

import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.Resolution;
import filtersmith.io.TextEntry;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.embedded.CodedPicture;
import filtersmith.io.internal.embedded.JpegSegments;
import filtersmith.io.internal.embedded.JpegSegments.Segment;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.embedded.Resolutions;
import filtersmith.io.internal.embedded.XmpPacket;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.tiff.PageMask;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads JPEG. The decoder sees no metadata, so that it neither converts the samples nor stumbles over a damaged block. */
public final class JpegDecoder {
    static final String JFIF = "JFIF\0";
    static final String EXIF = "Exif\0";
    static final String XMP = "http://ns.adobe.com/xap/1.0/\0";
    static final String XMP_EXTENSION = "http://ns.adobe.com/xmp/extension/\0";
    static final String PROFILE = "ICC_PROFILE\0";
    static final String PHOTOSHOP = "Photoshop 3.0\0";
    static final List<Resolution.Unit> UNITS =
            List.of(Resolution.Unit.NONE, Resolution.Unit.INCH, Resolution.Unit.CENTIMETRE);

    /** A digest, the whole length and this part's offset. */
    static final int XMP_EXTENSION_HEADER = 40;

    /** Previews, and the indexes of images behind this one. */
    private static final List<String> OUTDATED =
            List.of("JFXX\0", "FPXR\0", "MPF\0", "AMPF", "urn:iso:std:iso:ts:21496");

    private static final int CONTENT_CREDENTIALS = JpegSegments.APP0 + 11;
    private static final int LOSSLESS = 0xC3;
    private static final int ADOBE_TRANSFORM = 11;

    private final MetadataCollector collector;
    private final Map<Integer, byte[]> profile = new TreeMap<>();
    private final Map<Integer, byte[]> xmpExtension = new TreeMap<>();
    private final Set<String> withPictures = new HashSet<>();
    private final ByteArrayOutputStream resources = new ByteArrayOutputStream();

    private JpegDecoder(MetadataCollector collector) {
        this.collector = collector;
    }

    public static HostPage read(Path file, Findings findings) throws IOException {
        return new JpegDecoder(new MetadataCollector(FileFormat.JPEG, findings)).read(Plugins.readAll(file));
    }

    private HostPage read(byte[] file) throws IOException {
        JpegSegments segments = JpegSegments.of(file, 0);
        Segment frame = segments.all().stream()
                .filter(Segment::isFrame)
                .findFirst()
                .orElseThrow(() -> new FileProblem("The JPEG file is damaged: it has no picture."));
        boolean isCmyk = check(frame) == 4;
        int bits = frame.content().get(0);
        if (bits > Byte.SIZE && bits < Short.SIZE) {
            collector.set(metadata -> metadata.withWhite((1 << bits) - 1));
        }
        if (isCmyk) {
            collector.skip("the CMYK inks, which become RGB");
        }
        for (Segment segment : segments.all()) {
            if (segment.marker() == JpegSegments.APP0 && segment.startsWith(JFIF)) {
                readDensity(segment.content());
            } else if (segment.isMetadata() && !isForDecoder(segment, isCmyk)) {
                if (collector.admits(segment.content().limit())) {
                    collect(segment);
                }
                segment.content().put(0, new byte[segment.content().limit()]);
            }
        }
        joinParts();
        Picture picture = Plugins.decode(Codecs.reader(FileFormat.JPEG), file);
        if (isUsual(frame, segments)) {
            collector.coded(new CodedPicture(
                    ByteBuffer.wrap(segments.withoutMetadata(file)), CodedPicture.checksumOf(picture)));
        }
        Optional<Picture> mask = JpegMask.read(file, segments.end(), picture.width(), picture.height());
        if (mask.isEmpty()) {
            collector.skipTrailer(Plugins.from(file, segments.end()));
            return collector.page(picture);
        }
        collector.set(metadata -> metadata.withMasked(true));
        return collector.page(
                PageMask.apply(new HostPage(picture, Metadata.NONE), mask.get()).picture());
    }

    /** Returns whether the picture is lossy gray or YCbCr, and so means the same to every program under a JFIF header. */
    private static boolean isUsual(Segment frame, JpegSegments segments) {
        int channels = frame.content().get(5);
        boolean isRgb = frame.content().get(6) == 'R'
                || segments.all().stream()
                        .anyMatch(segment -> isForDecoder(segment, false)
                                && segment.content().limit() > ADOBE_TRANSFORM
                                && segment.content().get(ADOBE_TRANSFORM) != 1);
        return frame.marker() != LOSSLESS && (channels == 1 || (channels == 3 && !isRgb));
    }

    /** Adobe's segment says how the colours are coded, and CMYK is converted through its profile. */
    private static boolean isForDecoder(Segment segment, boolean isCmyk) {
        return (segment.marker() == JpegSegments.APP0 + 14 && segment.startsWith("Adobe"))
                || (isCmyk && segment.startsWith(PROFILE));
    }

    /** Refuses what the decoder cannot read, and returns the number of channels. */
    private static int check(Segment frame) {
        ByteBuffer header = frame.content();
        int bits = header.get(0);
        String kind = switch (frame.marker()) {
            case 0xC0, 0xC1, 0xC2 -> bits == Byte.SIZE ? "" : "Lossy " + bits + "-bit JPEG";
            case LOSSLESS -> bits > Byte.SIZE && header.get(5) > 1 ? "Lossless " + bits + "-bit JPEG in colour" : "";
            case 0xC5, 0xC6, 0xC7 -> "Hierarchical JPEG";
            case 0xF7 -> "JPEG-LS";
            default -> "JPEG with arithmetic coding";
        };
        if (!kind.isEmpty()) {
            throw new FileProblem(kind + " cannot be read. Convert it to PNG or TIFF first.");
        }
        int channels = header.get(5) & 0xFF;
        Picture.checkSize(header.getChar(3), header.getChar(1), channels * (bits > Byte.SIZE ? 2 : 1));
        return channels;
    }

    private void readDensity(ByteBuffer jfif) {
        if (jfif.limit() >= 12 && (jfif.get(7) & 0xFF) < UNITS.size()) {
            collector.resolution(Resolutions.of(jfif.getChar(8), jfif.getChar(10), UNITS.get(jfif.get(7))));
        }
    }

    private void collect(Segment segment) {
        ByteBuffer content = segment.content();
        String name = "APP" + (segment.marker() - JpegSegments.APP0);
        if (segment.marker() == JpegSegments.COMMENT) {
            collector.text(TextEntry.COMMENT, MetadataCollector.decode(segment.bytesFrom(0)));
        } else if (segment.startsWith(EXIF)) {
            collector.exif(segment.bytesFrom(EXIF.length() + 1));
        } else if (segment.startsWith(XMP)) {
            collector.xmp(MetadataCollector.decode(segment.bytesFrom(XMP.length())));
        } else if (segment.startsWith(XMP_EXTENSION)
                && content.limit() >= XMP_EXTENSION.length() + XMP_EXTENSION_HEADER) {
            int start = XMP_EXTENSION.length() + XMP_EXTENSION_HEADER;
            xmpExtension.put(content.getInt(start - Integer.BYTES), segment.bytesFrom(start));
        } else if (segment.startsWith(PROFILE) && content.limit() > PROFILE.length()) {
            profile.put(content.get(PROFILE.length()) & 0xFF, segment.bytesFrom(PROFILE.length() + 2));
        } else if (segment.startsWith(PHOTOSHOP)) {
            resources.writeBytes(segment.bytesFrom(PHOTOSHOP.length()));
        } else if (OUTDATED.stream().noneMatch(segment::startsWith)) {
            keepUnknown(name, segment);
        }
    }

    private void keepUnknown(String name, Segment segment) {
        byte[] content = segment.bytesFrom(0);
        if (segment.marker() == CONTENT_CREDENTIALS) {
            collector.skip("the content credentials or other JUMBF data");
        } else if (JpegSegments.find(content, 0) >= 0 || withPictures.contains(name)) {
            // A picture of the old pixels must not travel on, nor its continuation in later segments.
            withPictures.add(name);
            collector.skip("a picture in the " + name + " segment");
        } else if (!Arrays.equals(content, new byte[content.length])) {
            collector.block(name, content);
        }
    }

    private void joinParts() {
        if (!profile.isEmpty()) {
            collector.set(metadata -> metadata.withProfile(joined(profile)));
        }
        if (!xmpExtension.isEmpty()) {
            collector.set(metadata -> {
                Optional<String> whole = metadata.xmp()
                        .flatMap(main -> XmpPacket.joined(main, MetadataCollector.decode(joined(xmpExtension))));
                if (whole.isEmpty()) {
                    collector.skip("a damaged extension of XMP");
                }
                return whole.map(metadata::withXmp).orElse(metadata);
            });
        }
        collector.resources(resources.toByteArray());
    }

    private static byte[] joined(Map<Integer, byte[]> parts) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        parts.values().forEach(whole::writeBytes);
        return whole.toByteArray();
    }
}
