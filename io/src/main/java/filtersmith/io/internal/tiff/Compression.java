package filtersmith.io.internal.tiff;

import com.twelvemonkeys.io.enc.DecoderStream;
import com.twelvemonkeys.io.enc.PackBitsDecoder;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Zstandard;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.tukaani.xz.SingleXZInputStream;

/** The compression schemes that are read, each by a library's codec. */
enum Compression {
    NONE(0, 1),
    FAX(2, 3, 4),
    LZW(5),
    OLD_JPEG(6),
    JPEG(7),
    DEFLATE(8, 32_946, 50_013),
    PACK_BITS(32_773),
    LZMA(34_925),
    ZSTANDARD(50_000, 34_926),
    WEBP(50_001, 34_927);

    @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
    private final List<Integer> codes;

    /**
     * What a strip or tile decodes to.
     *
     * @param rows the rows that it must have
     * @param fullRows the rows that it may have, since writers pad it at the page's end
     */
    record BlockShape(int width, int bands, int rowBytes, int rows, int fullRows) {}

    Compression(Integer... codes) {
        this.codes = List.of(codes);
    }

    static Compression of(TagDirectory tags) {
        int code = tags.integer(Tags.COMPRESSION, 1);
        return Stream.of(values())
                .filter(known -> known.codes.contains(code))
                .findFirst()
                .orElseThrow(() -> unreadable(name(code)));
    }

    static FileProblem unreadable(String codec) {
        return new FileProblem("TIFF that is compressed with " + codec + " cannot be read. Save it with Deflate, as"
                + " gdal_translate -co COMPRESS=DEFLATE, tiffcp -c zip or tifffile do.");
    }

    private static String name(int code) {
        return switch (code) {
            case 9, 10, 34_661 -> "JBIG";
            case 32_766 -> "NeXT's scheme";
            case 32_771 -> "word-aligned CCITT";
            case 32_809 -> "ThunderScan";
            case 32_909 -> "PixarLog";
            case 33_003, 33_004, 33_005, 34_712 -> "JPEG 2000";
            case 34_676, 34_677 -> "LogLuv";
            case 34_887 -> "LERC";
            case 34_933 -> "PNG";
            case 22_610, 34_934 -> "JPEG XR";
            case 50_002, 52_546 -> "JPEG XL";
            default -> "scheme " + code;
        };
    }

    /** Returns whether the codec gives bytes, to which a predictor and the byte order apply, and not a picture. */
    boolean givesBytes() {
        return this != JPEG && this != OLD_JPEG && this != WEBP;
    }

    /** Returns at least the block's rows. It may change the data. */
    byte[] decode(byte[] data, BlockShape shape, TagDirectory tags) throws IOException {
        return switch (this) {
            case NONE -> data;
            case FAX, LZW -> LibraryTiff.decodeBlock(data, shape, tags, this == FAX);
            case JPEG -> PictureBlocks.jpeg(data, shape, tags);
            case WEBP -> PictureBlocks.webp(data, shape);
            case ZSTANDARD -> zstandard(data, shape);
            case DEFLATE, PACK_BITS, LZMA -> readRows(open(new ByteArrayInputStream(data), shape, tags), shape);
            case OLD_JPEG -> throw new IllegalStateException("Old-style JPEG is decoded a page at a time.");
        };
    }

    /** Returns the rows of a block as a stream. The data's stream supports marks. */
    InputStream open(InputStream data, BlockShape shape, TagDirectory tags) throws IOException {
        return switch (this) {
            case NONE -> data;
            case FAX, LZW -> LibraryTiff.openBlock(data, shape, tags, this == FAX);
            case JPEG -> PictureBlocks.jpegRows(data.readAllBytes(), shape, tags);
            case DEFLATE -> new CheckedRows(inflating(data), shape);
            case ZSTANDARD -> new CheckedRows(zstandard(data), shape);
            case PACK_BITS -> new DecoderStream(data, new PackBitsDecoder());
            case LZMA -> new CheckedRows(new SingleXZInputStream(data, 1 << 17), shape);
            case WEBP, OLD_JPEG -> throw new IllegalStateException(this + " is not decoded in pieces.");
        };
    }

    private static InputStream zstandard(InputStream data) throws IOException {
        data.mark(Zstandard.FRAME_START);
        boolean fits = !Zstandard.hasLargeWindow(data.readNBytes(Zstandard.FRAME_START));
        data.reset();
        if (!fits) {
            throw new FileProblem("Its large strips or tiles have a Zstandard window of more than 8 MiB, and cannot be"
                    + " read in parts. Save it in small tiles, as gdal_translate -co TILED=YES does.");
        }
        return new ZstdInputStream(data);
    }

    private static byte[] readRows(InputStream decoder, BlockShape shape) throws IOException {
        try (decoder) {
            byte[] rows = new byte[shape.rows() * shape.rowBytes()];
            return checked(rows, decoder.readNBytes(rows, 0, rows.length), shape);
        }
    }

    /** The default buffer has 512 bytes, and with any other the stream leaves its inflater open. */
    private static InputStream inflating(InputStream data) {
        return new InflaterInputStream(data, new Inflater(), 1 << 14) {
            @Override
            public void close() throws IOException {
                inf.end();
                super.close();
            }
        };
    }

    private static byte[] zstandard(byte[] data, BlockShape shape) {
        byte[] rows = new byte[shape.fullRows() * shape.rowBytes()];
        return checked(rows, Zstandard.decompress(data, rows), shape);
    }

    private static byte[] checked(byte[] rows, int length, BlockShape shape) {
        if (length < shape.rows() * shape.rowBytes()) {
            throw TiffInput.damaged("a strip or tile is truncated");
        }
        return rows;
    }
}
