package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.io.internal.tiff.TiffSketch.gray;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import filtersmith.io.Metadata;
import filtersmith.io.Page;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The parts of EXIF whose meaning depends on the structure around them. */
final class TiffExifTest extends TiffCase {
    private static final int MAKER_NOTE = 37_500;
    private static final int USER_COMMENT = 37_510;
    private static final String NOTE = "offsets that only the maker knows";

    /** Returns a page whose EXIF has one value, at the given offset. */
    private static Page photograph(ByteOrder order, int tag, String value, int offset) throws IOException {
        ByteBuffer exif = ByteBuffer.allocate(offset + value.length()).order(order);
        exif.putChar(order == BIG_ENDIAN ? (char) 0x4D4D : (char) 0x4949)
                .putChar((char) 42)
                .putInt(8);
        exif.putChar((char) 1)
                .putChar((char) 34_665)
                .putChar((char) 4)
                .putInt(1)
                .putInt(26)
                .putInt(0);
        exif.putChar((char) 1)
                .putChar((char) tag)
                .putChar((char) 7)
                .putInt(value.length())
                .putInt(offset);
        return page(gray(1, 2).file())
                .with(Metadata.NONE.withExif(
                        exif.put(offset, value.getBytes(ISO_8859_1)).array()));
    }

    private static String exif(Page page) {
        return new String(page.metadata().exif().orElseThrow(), ISO_8859_1);
    }

    @Test
    void aMakerNoteStaysAtItsOffset() throws IOException {
        byte[] file = written(photograph(LITTLE_ENDIAN, MAKER_NOTE, NOTE, 301));
        assertThat(losses).isEmpty();
        assertThat(new String(file, ISO_8859_1).lastIndexOf(NOTE)).isEqualTo(301);
        assertSamples(page(file), 1, 2);
        assertThat(exif(page(file)).lastIndexOf(NOTE)).isEqualTo(301);
    }

    @Test
    void aMakerNoteThatCannotStayIsNamedUnlessItHasItsOwnOrigin() throws IOException {
        Page first = photograph(LITTLE_ENDIAN, MAKER_NOTE, NOTE, 100);
        for (Page second : List.of(
                photograph(BIG_ENDIAN, MAKER_NOTE, NOTE, 100), photograph(LITTLE_ENDIAN, MAKER_NOTE, NOTE, 200))) {
            written(List.of(first, second));
            assertThat(lost()).contains("maker's notes");
        }
        String nikon = "Nikon\0\2" + NOTE;
        byte[] file = written(List.of(first, photograph(BIG_ENDIAN, MAKER_NOTE, nikon, 100)));
        assertThat(losses).isEmpty();
        assertThat(exif(pages(file).get(1))).contains(nikon);
    }

    @Test
    void aCommentInUnicodeTakesTheNewByteOrder() throws IOException {
        Page big = photograph(BIG_ENDIAN, USER_COMMENT, "UNICODE\0\0h\0i", 100);
        assertThat(exif(page(written(page(written(big)))))).contains("UNICODE\0h\0i\0");
    }
}
