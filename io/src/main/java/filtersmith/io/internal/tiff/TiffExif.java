package filtersmith.io.internal.tiff;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import filtersmith.io.Metadata;
import filtersmith.io.TextEntry;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.imageio.stream.ImageInputStream;

/** Moves EXIF between a page's tags and the block that {@link Metadata} holds. A page's descriptive tags are part of it. */
final class TiffExif {
    /** The document's and page's names, caption, camera, software, date, artist, computer, rating, copyright and Windows' five. */
    static final Set<Integer> DESCRIPTIVE = Set.of(
            269,
            285,
            Tags.DESCRIPTION,
            271,
            272,
            305,
            306,
            315,
            316,
            18_246,
            18_249,
            33_432,
            40_091,
            40_092,
            40_093,
            40_094,
            40_095);

    private static final Map<String, Integer> KEYWORDS = Map.of(
            "Title",
            269,
            "Description",
            Tags.DESCRIPTION,
            TextEntry.COMMENT,
            Tags.DESCRIPTION,
            "Software",
            305,
            "Author",
            315,
            "Copyright",
            33_432);
    private static final byte[] UNICODE = "UNICODE\0".getBytes(StandardCharsets.ISO_8859_1);
    private static final int PIXELS_ACROSS = 40_962;
    private static final int PIXELS_DOWN = 40_963;

    private TiffExif() {}

    static Optional<byte[]> toBlock(TiffInput in, TagDirectory page, Findings findings) throws IOException {
        Optional<MakerNote> note = makerNote(in, page);
        TagDirectory exif = select(in, page, note.isPresent(), findings::skip);
        return exif.fields().isEmpty() && exif.children().isEmpty()
                ? Optional.empty()
                : Optional.of(DirectoryWriter.toBytes(exif, note));
    }

    /** Returns the maker's notes of a page, if they can be carried. */
    static Optional<MakerNote> makerNote(Metadata metadata) {
        return metadata.exif().flatMap(block -> {
            try (ImageInputStream stream = new ByteArrayImageInputStream(block)) {
                TiffInput in = new TiffInput(stream);
                return makerNote(in, in.directory(in.first()));
            } catch (IOException | FileProblem damaged) {
                return Optional.empty();
            }
        });
    }

    private static Optional<MakerNote> makerNote(TiffInput in, TagDirectory page) throws IOException {
        Optional<TiffField> field =
                child(in, page, Tags.EXIF, damage -> {}).flatMap(photo -> photo.field(MakerNote.TAG));
        return field.isEmpty() ? Optional.empty() : MakerNote.of(in, (long) page.numbers(Tags.EXIF)[0], field.get());
    }

    /** Takes the maker's notes that the file has at their place. */
    static void putInto(TagDirectory page, Metadata metadata, Optional<MakerNote> placed, Consumer<String> lose) {
        boolean keepsNote = makerNote(metadata)
                .filter(note -> note.movable() || placed.equals(Optional.of(note)))
                .isPresent();
        metadata.exif().ifPresent(block -> {
            try (ImageInputStream stream = new ByteArrayImageInputStream(block)) {
                TiffInput in = new TiffInput(stream);
                TagDirectory exif = select(in, in.directory(in.first()), keepsNote, lose);
                page.fields().putAll(exif.fields());
                page.children().putAll(exif.children());
            } catch (IOException | FileProblem damaged) {
                lose.accept("EXIF, which is damaged");
            }
        });
        for (TextEntry entry : metadata.texts()) {
            Integer tag = KEYWORDS.get(entry.keyword());
            // As a description, some texts would change how the pages are read.
            boolean plain = entry.text().indexOf(0) < 0 && !StackDescription.isOne(entry.text());
            if (tag != null
                    && plain
                    && (page.text(tag).isBlank() || page.text(tag).equals(entry.text()))) {
                page.put(tag, TiffField.text(entry.text()));
            } else {
                lose.accept("texts that no tag holds");
            }
        }
    }

    private static TagDirectory select(TiffInput in, TagDirectory page, boolean keepsNote, Consumer<String> lose) {
        TagDirectory exif = page.only(tag ->
                DESCRIPTIVE.contains(tag) && (tag != Tags.DESCRIPTION || !StackDescription.isOne(page.text(tag))));
        child(in, page, Tags.GPS, lose).ifPresent(gps -> exif.children().put(Tags.GPS, gps));
        child(in, page, Tags.EXIF, lose).ifPresent(photo -> {
            // TIFF has its own tags for the size, and no place for the rules of a JPEG file's names.
            photo.fields().keySet().removeAll(Set.of(PIXELS_ACROSS, PIXELS_DOWN, Tags.INTEROPERABILITY));
            if (!keepsNote && photo.fields().remove(MakerNote.TAG) != null) {
                lose.accept("the camera maker's notes, which cannot be moved");
            }
            if (!photo.fields().isEmpty()) {
                exif.children().put(Tags.EXIF, photo);
            }
        });
        return exif;
    }

    private static Optional<TagDirectory> child(TiffInput in, TagDirectory parent, int tag, Consumer<String> lose) {
        long offset = (long) parent.numbers(tag, 0)[0];
        try {
            return offset == 0
                    ? Optional.empty()
                    : Optional.of(in.directory(offset))
                            .filter(child -> !child.fields().isEmpty())
                            .map(child -> in.order() == ByteOrder.BIG_ENDIAN ? withLittleEndianTexts(child) : child);
        } catch (IOException | FileProblem damaged) {
            lose.accept((tag == Tags.GPS ? "the GPS position" : "EXIF") + ", which is damaged");
            return Optional.empty();
        }
    }

    /** A comment may be UTF-16 in the structure's byte order, although its type says bytes. */
    private static TagDirectory withLittleEndianTexts(TagDirectory tags) {
        tags.fields().replaceAll((tag, field) -> {
            byte[] bytes = field.toArray();
            if (bytes.length % 2 != 0 || Arrays.mismatch(bytes, UNICODE) != UNICODE.length) {
                return field;
            }
            SampleCoding.swapBytes(bytes, Character.BYTES);
            System.arraycopy(UNICODE, 0, bytes, 0, UNICODE.length);
            return TiffField.of(field.type(), bytes);
        });
        return tags;
    }
}
