package filtersmith.io.internal.embedded;

import filtersmith.io.Resolution;
import java.io.EOFException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Edits a copy of an EXIF block in place. Nothing moves, because maker notes hold offsets that only their makers know. */
public final class ExifBlock {
    private static final int INTEROPERABILITY_INDEX = 1;
    private static final int WIDTH = 0x100;
    private static final int HEIGHT = 0x101;
    private static final int STRIP_OFFSETS = 0x111;
    private static final int ORIENTATION = 0x112;
    private static final int STRIP_LENGTHS = 0x117;
    private static final int X_RESOLUTION = 0x11A;
    private static final int Y_RESOLUTION = 0x11B;
    private static final int RESOLUTION_UNIT = 0x128;
    private static final int THUMBNAIL_OFFSET = 0x201;
    private static final int THUMBNAIL_LENGTH = 0x202;
    private static final int EXIF_DIRECTORY = 0x8769;
    private static final int GPS_DIRECTORY = 0x8825;
    private static final int COLOUR_SPACE = 0xA001;
    private static final int UNCALIBRATED = 0xFFFF;
    private static final int PIXELS_ACROSS = 0xA002;
    private static final int PIXELS_DOWN = 0xA003;
    private static final int INTEROPERABILITY_DIRECTORY = 0xA005;

    private static final int SHORT = 3;
    private static final int LONG = 4;
    private static final int RATIONAL = 5;
    private static final int[] TYPE_BYTES = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4};
    private static final int HEADER_BYTES = 8;
    private static final int ENTRY_BYTES = 12;

    /** Each try may walk the whole block. */
    private static final int MAX_PREVIEWS = 16;

    private final byte[] array;
    private final ByteBuffer bytes;
    private final Directory main;
    private final Directory photo;

    private ExifBlock(byte[] array, ByteOrder order) {
        this.array = array;
        this.bytes = ByteBuffer.wrap(array).order(order);
        this.main = new Directory(unsigned(4));
        this.photo = main.child(EXIF_DIRECTORY);
    }

    /** Returns nothing for a block that has no header or no first directory. */
    static Optional<ExifBlock> of(byte[] block) {
        if (block.length < HEADER_BYTES || block[0] != block[1] || (block[0] != 'I' && block[0] != 'M')) {
            return Optional.empty();
        }
        return Optional.of(
                        new ExifBlock(block.clone(), block[0] == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN))
                .filter(exif -> exif.main.start > 0);
    }

    /** Cameras that are set to Adobe RGB embed no profile, and say so only here. */
    boolean isAdobeRgb() {
        Integer entry = photo.child(INTEROPERABILITY_DIRECTORY).entries.get(INTEROPERABILITY_INDEX);
        return entry != null && Arrays.equals(array, entry + 8, entry + 11, new byte[] {'R', '0', '3'}, 0, 3);
    }

    /** Returns a block that calls its colours uncalibrated, and names neither sRGB nor Adobe RGB. */
    public static byte[] withoutColourSpace(byte[] block) {
        return of(block)
                .map(exif -> {
                    exif.photo.setNumber(COLOUR_SPACE, UNCALIBRATED);
                    Integer entry =
                            exif.photo.child(INTEROPERABILITY_DIRECTORY).entries.get(INTEROPERABILITY_INDEX);
                    if (entry != null) {
                        Arrays.fill(exif.array, entry + 8, entry + ENTRY_BYTES, (byte) 0);
                    }
                    return exif.array;
                })
                .orElse(block);
    }

    OptionalInt orientation() {
        return main.entries.containsKey(ORIENTATION)
                ? OptionalInt.of((int) main.number(ORIENTATION))
                : OptionalInt.empty();
    }

    Optional<Resolution> resolution() {
        return Resolutions.of(main.fraction(X_RESOLUTION), main.fraction(Y_RESOLUTION), unit());
    }

    private Resolution.Unit unit() {
        long unit = main.number(RESOLUTION_UNIT);
        return unit == 1 ? Resolution.Unit.NONE : unit == 3 ? Resolution.Unit.CENTIMETRE : Resolution.Unit.INCH;
    }

    /** Returns the block of an upright picture of this size, with no thumbnail or preview. */
    byte[] describing(int width, int height, Optional<Resolution> resolution) {
        main.setNumber(ORIENTATION, 1);
        main.setNumber(WIDTH, width);
        main.setNumber(HEIGHT, height);
        photo.setNumber(PIXELS_ACROSS, width);
        photo.setNumber(PIXELS_DOWN, height);
        resolution.flatMap(given -> Resolutions.in(given, unit())).ifPresent(same -> {
            main.setFraction(X_RESOLUTION, same.x());
            main.setFraction(Y_RESOLUTION, same.y());
        });
        erasePreviews();
        return withoutThumbnail();
    }

    /** Returns a block whose resolution is one pixel to no unit, as files say that they have none. */
    public static byte[] withoutResolution(byte[] block) {
        return of(block)
                .map(exif -> {
                    exif.main.setFraction(X_RESOLUTION, 1);
                    exif.main.setFraction(Y_RESOLUTION, 1);
                    exif.main.setNumber(RESOLUTION_UNIT, 1);
                    return exif.array;
                })
                .orElse(block);
    }

    /** Maker notes hide JPEG pictures in many ways, so they are found by their content. */
    private void erasePreviews() {
        int start = JpegSegments.find(array, HEADER_BYTES);
        for (int tries = 0; start >= 0 && tries < MAX_PREVIEWS; tries++) {
            try {
                JpegSegments preview = JpegSegments.of(array, start);
                if (preview.all().stream().anyMatch(JpegSegments.Segment::isFrame)) {
                    Arrays.fill(array, start, preview.end(), (byte) 0);
                }
            } catch (EOFException noPicture) {
                // Other data happened to begin like one.
            }
            start = JpegSegments.find(array, start + 1);
        }
    }

    private byte[] withoutThumbnail() {
        int link = main.end() - Integer.BYTES;
        if (link > array.length - Integer.BYTES) {
            return array;
        }
        Directory thumbnail = new Directory(unsigned(link));
        bytes.putInt(link, 0);
        BitSet erased = thumbnail.extent();
        mark(erased, thumbnail.number(THUMBNAIL_OFFSET), thumbnail.number(THUMBNAIL_LENGTH));
        long[] offsets = thumbnail.numbers(STRIP_OFFSETS);
        long[] lengths = thumbnail.numbers(STRIP_LENGTHS);
        for (int strip = 0; strip < Math.min(offsets.length, lengths.length); strip++) {
            mark(erased, offsets[strip], lengths[strip]);
        }
        BitSet kept = new BitSet();
        kept.set(0, HEADER_BYTES);
        Stream.of(main, photo, main.child(GPS_DIRECTORY), photo.child(INTEROPERABILITY_DIRECTORY))
                .forEach(directory -> kept.or(directory.extent()));
        erased.andNot(kept);
        erased.stream().forEach(at -> array[at] = 0);
        // Zeros before the thumbnail may be values of a maker note.
        int shortest = erased.isEmpty() ? array.length : Math.max(kept.length(), erased.nextSetBit(0));
        int length = array.length;
        while (length > shortest && array[length - 1] == 0) {
            length--;
        }
        return Arrays.copyOf(
                array,
                length < array.length && length > shortest ? Math.max(length, erased.nextSetBit(length)) : length);
    }

    private void mark(BitSet marks, long start, long length) {
        marks.set((int) Math.min(start, array.length), (int) Math.min(start + length, array.length));
    }

    private long unsigned(int at) {
        return Integer.toUnsignedLong(bytes.getInt(at));
    }

    /** A directory with those of its entries whose values lie inside the block. One that lies outside is empty. */
    private final class Directory {
        private final int start;
        private final int count;
        private final Map<Integer, Integer> entries = new HashMap<>();

        Directory(long offset) {
            this.start = offset >= HEADER_BYTES && offset <= array.length - Short.BYTES ? (int) offset : 0;
            this.count = start == 0 ? 0 : bytes.getChar(start);
            for (int i = 0, at = start + Short.BYTES;
                    i < count && at <= array.length - ENTRY_BYTES;
                    i++, at += ENTRY_BYTES) {
                if (valueStart(at) + valueBytes(at) <= array.length) {
                    entries.putIfAbsent((int) bytes.getChar(at), at);
                }
            }
        }

        int end() {
            return start + Short.BYTES + count * ENTRY_BYTES + Integer.BYTES;
        }

        Directory child(int tag) {
            return new Directory(number(tag));
        }

        BitSet extent() {
            BitSet used = new BitSet();
            mark(used, start, start == 0 ? 0 : end() - start);
            entries.values().forEach(entry -> mark(used, valueStart(entry), valueBytes(entry)));
            return used;
        }

        /** Returns 0 for a tag that is absent. */
        long number(int tag) {
            return Arrays.stream(numbers(tag)).findFirst().orElse(0);
        }

        long[] numbers(int tag) {
            Integer entry = entries.get(tag);
            int size = entry == null ? 0 : typeBytes(entry);
            if (entry == null || (size != Short.BYTES && size != Integer.BYTES)) {
                return new long[0];
            }
            int first = (int) valueStart(entry);
            return IntStream.range(0, (int) unsigned(entry + 4))
                    .mapToLong(i -> size == Short.BYTES ? bytes.getChar(first + i * size) : unsigned(first + i * size))
                    .toArray();
        }

        void setNumber(int tag, int value) {
            Integer entry = entries.get(tag);
            if (entry != null && number(tag) != value) {
                boolean narrow = type(entry) != LONG && value <= Character.MAX_VALUE;
                bytes.putChar(entry + 2, (char) (narrow ? SHORT : LONG))
                        .putInt(entry + 4, 1)
                        .putInt(entry + 8, narrow ? 0 : value);
                if (narrow) {
                    bytes.putChar(entry + 8, (char) value);
                }
            }
        }

        double fraction(int tag) {
            int at = fractionStart(tag);
            return at < 0 ? Double.NaN : (double) unsigned(at) / (double) unsigned(at + 4);
        }

        void setFraction(int tag, double value) {
            int at = fractionStart(tag);
            if (at >= 0 && !(Math.abs(fraction(tag) - value) < 1e-3)) {
                int denominator = value == Math.rint(value) || value > 1e6 ? 1 : 1000;
                bytes.putInt(at, (int) Math.rint(value * denominator)).putInt(at + 4, denominator);
            }
        }

        private int fractionStart(int tag) {
            Integer entry = entries.get(tag);
            return entry == null || type(entry) != RATIONAL || valueBytes(entry) == 0 ? -1 : (int) valueStart(entry);
        }

        private int type(int entry) {
            return bytes.getChar(entry + 2);
        }

        private int typeBytes(int entry) {
            return type(entry) < TYPE_BYTES.length ? TYPE_BYTES[type(entry)] : 0;
        }

        private long valueBytes(int entry) {
            return typeBytes(entry) * unsigned(entry + 4);
        }

        private long valueStart(int entry) {
            return valueBytes(entry) <= Integer.BYTES ? entry + 8L : unsigned(entry + 8);
        }
    }
}
