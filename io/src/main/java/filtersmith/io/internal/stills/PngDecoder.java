package filtersmith.io.internal.stills;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import filtersmith.io.ColourTags;
import filtersmith.io.FileFormat;
import filtersmith.io.Resolution;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.embedded.Resolutions;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.pixels.Picture;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import javax.imageio.stream.FileImageInputStream;

/** Reads PNG. The JDK's decoder checks no checksums and stops after the pixels, so the chunks are walked first. */
public final class PngDecoder {
    static final int SIGNATURE_BYTES = 8;
    static final double FIXED_POINT = 100_000;

    private static final int GRAY = 0;
    private static final int PALETTE = 3;

    /** They describe the old pixels, or how those were stored. */
    private static final Set<String> OUTDATED = Set.of("sBIT", "hIST", "sPLT", "tIME", "cLLI", "iDOT", "acTL");

    private final MetadataCollector collector;
    private final PngFrames frames = new PngFrames();
    private long position = SIGNATURE_BYTES;
    private int depth;
    private int colourType;
    private ByteBuffer palette = ByteBuffer.allocate(0);
    private int transparentGray = -1;
    private OptionalDouble gamma = OptionalDouble.empty();
    private List<Double> chromaticities = List.of();
    private OptionalInt srgbIntent = OptionalInt.empty();
    private List<Integer> codePoints = List.of();

    private PngDecoder(MetadataCollector collector) {
        this.collector = collector;
    }

    public static PageDecoder open(Path file, Findings findings) throws IOException {
        return new PngDecoder(new MetadataCollector(FileFormat.PNG, findings)).read(file);
    }

    private PageDecoder read(Path file) throws IOException {
        CRC32 checksum = new CRC32();
        try (DataInputStream in = new DataInputStream(
                new CheckedInputStream(new BufferedInputStream(Files.newInputStream(file)), checksum))) {
            in.skipNBytes(SIGNATURE_BYTES);
            long fileLength = Files.size(file);
            String type;
            do {
                type = readChunk(in, checksum, fileLength);
            } while (!type.equals("IEND"));
            collector.skipTrailer(in);
        }
        if (gamma.isPresent() || srgbIntent.isPresent() || !chromaticities.isEmpty() || !codePoints.isEmpty()) {
            collector.set(
                    metadata -> metadata.withColourTags(new ColourTags(gamma, chromaticities, srgbIntent, codePoints)));
        }
        FileProblem.Work<Picture> image = () -> finished(
                colourType == PALETTE
                        ? Plugins.decode(Codecs.jdkReader(FileFormat.PNG), withoutMetadata(Plugins.readAll(file)))
                        : Plugins.decode(Codecs.jdkReader(FileFormat.PNG), new FileImageInputStream(file.toFile())));
        return new FramePages(
                FileFormat.PNG, collector, frames.list(file, image, this::finished), frames.plays(), image);
    }

    private Picture finished(Picture decoded) {
        Picture picture = transparentGray >= 0 && depth < Byte.SIZE ? withTransparentGray(decoded) : decoded;
        return colourType == PALETTE ? collector.inProfiledColours(picture) : picture;
    }

    /** In a file with a palette the JDK parses every chunk that it knows, and a damaged one would cost the picture. */
    private static byte[] withoutMetadata(byte[] file) {
        ByteBuffer chunks = ByteBuffer.wrap(file);
        String type = "";
        for (int at = SIGNATURE_BYTES; !type.equals("IEND"); at += 12 + chunks.getInt(at)) {
            type = new String(file, at + 4, 4, ISO_8859_1);
            if (!isNeeded(type)) {
                chunks.put(at + 4, "skIp".getBytes(ISO_8859_1));
            }
        }
        return file;
    }

    private static boolean isNeeded(String type) {
        return Character.isUpperCase(type.charAt(0)) || type.equals("tRNS");
    }

    /** The JDK compares the stretched samples with the value as it is stored. */
    private Picture withTransparentGray(Picture picture) {
        int highest = (1 << depth) - 1;
        int stretched = (transparentGray & highest) * 255 / highest;
        Picture marked = picture.select(0, 0);
        for (int i = 0; i < marked.sampleCount(); i += 2) {
            marked.setSample(i + 1, marked.sample(i) == stretched ? 0 : 255);
        }
        return marked;
    }

    private String readChunk(DataInputStream in, CRC32 checksum, long fileLength) throws IOException {
        long length = Integer.toUnsignedLong(in.readInt());
        checksum.reset();
        String type = new String(in.readNBytes(4), ISO_8859_1);
        if (length > fileLength || type.length() < 4) {
            throw new EOFException();
        }
        if (!type.chars().allMatch(letter -> letter < 128 && Character.isLetter(letter))) {
            throw new FileProblem("The PNG file is damaged: a chunk has no name.");
        }
        boolean isNeeded = isNeeded(type);
        boolean isPixels = type.equals("IDAT") || type.equals("fdAT");
        byte[] content = null;
        boolean isForPixels = isNeeded || type.equals("fcTL");
        if (!isPixels && ((isForPixels && length <= 3 * 256) || collector.admits(length))) {
            content = new byte[(int) length];
            in.readFully(content);
        } else {
            in.skipNBytes(length);
        }
        if (type.equals("IHDR") && content != null) {
            readHeader(ByteBuffer.wrap(content));
        }
        boolean isIntact = (int) checksum.getValue() == in.readInt();
        frames.take(type, position + 8, length, content, isIntact);
        position += 12 + length;
        if (isIntact) {
            if (content != null) {
                interpretOrSkip(type, content);
            }
        } else if (isNeeded && !type.equals("IEND")) {
            throw new FileProblem("The PNG file is damaged: its " + type + " chunk has a wrong checksum.");
        } else if (!isNeeded) {
            collector.skip("a damaged " + type + " chunk");
        }
        return type;
    }

    private void readHeader(ByteBuffer header) {
        long width = Integer.toUnsignedLong(header.getInt());
        long height = Integer.toUnsignedLong(header.getInt());
        depth = header.get();
        colourType = header.get();
        // The bits of the colour type say palette, colour and alpha.
        int channels = colourType == PALETTE ? 1 : 1 + (colourType & 2) + (colourType >> 2 & 1);
        Picture.checkSize(width, height, channels * (depth > Byte.SIZE ? 2 : 1));
    }

    private void interpretOrSkip(String type, byte[] content) {
        try {
            interpret(type, content, ByteBuffer.wrap(content));
        } catch (IOException
                | BufferUnderflowException
                | IndexOutOfBoundsException
                | IllegalArgumentException damaged) {
            collector.skip("a damaged " + type + " chunk");
        }
    }

    private void interpret(String type, byte[] content, ByteBuffer in) throws IOException {
        switch (type) {
            case "IHDR", "IEND", "fcTL" -> {}
            case "PLTE" -> palette = in;
            case "tRNS" -> transparentGray = colourType == GRAY ? in.getChar() : -1;
            case "gAMA" ->
                gamma = DoubleStream.of(in.getInt() / FIXED_POINT)
                        .filter(value -> value > 0)
                        .findFirst();
            case "cHRM" ->
                chromaticities = Stream.generate(() -> in.getInt() / FIXED_POINT)
                        .limit(8)
                        .toList();
            case "sRGB" -> srgbIntent = OptionalInt.of(in.get() & 3);
            case "cICP" ->
                codePoints = Stream.generate(() -> in.get() & 0xFF).limit(4).toList();
            case "pHYs" -> {
                long x = Integer.toUnsignedLong(in.getInt());
                long y = Integer.toUnsignedLong(in.getInt());
                collector.resolution(
                        in.get() == 1
                                ? Resolutions.perMetre(x, y)
                                : Resolutions.of((double) x, (double) y, Resolution.Unit.NONE));
            }
            case "eXIf" -> collector.exif(content);
            case "iCCP", "tEXt", "zTXt", "iTXt" -> PngTexts.read(type, in, collector);
            case "bKGD" -> collector.block(type, background(in));
            case "CgBI" ->
                throw new FileProblem(
                        "This is Apple's CgBI variant of PNG, which cannot be read. Export it as a standard PNG first.");
            default -> keepUnknown(type, content);
        }
    }

    /** The case of a name's letters says whether a chunk is needed, and whether it still holds once the pixels change. */
    private void keepUnknown(String type, byte[] content) {
        if (Character.isUpperCase(type.charAt(0))) {
            throw new FileProblem("The PNG file needs a chunk named " + type
                    + ", which cannot be read. Save it as a standard PNG first.");
        }
        if (type.matches("[a-z][A-Za-z][A-Z][a-z]|mDCV|pCAL|sCAL|sTER")) {
            collector.block(type, content);
        } else if (!OUTDATED.contains(type)) {
            collector.skip("the " + type + " chunk");
        }
    }

    /** Returns the background as 16-bit RGB, since the output may have another depth and other colours. */
    private byte[] background(ByteBuffer in) {
        ByteBuffer rgb = ByteBuffer.allocate(6);
        for (int channel = 0; channel < 3; channel++) {
            long value = colourType == PALETTE
                    ? 257L * (palette.get(3 * (in.get(0) & 0xFF) + channel) & 0xFF)
                    : 65_535L * in.getChar((colourType & 2) * channel) / Math.max(1, (1L << depth) - 1);
            rgb.putChar((char) value);
        }
        return rgb.array();
    }
}
