package filtersmith.io.internal.tiff;

import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.EXTRA_SAMPLES_ASSOCIATED_ALPHA;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.EXTRA_SAMPLES_UNASSOCIATED_ALPHA;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.EXTRA_SAMPLES_UNSPECIFIED;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_CMYK;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_PALETTE_COLOR;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_RGB;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_WHITE_IS_ZERO;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.SAMPLE_FORMAT_FLOATING_POINT;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.SAMPLE_FORMAT_SIGNED_INTEGER;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.SAMPLE_FORMAT_UNDEFINED;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.SAMPLE_FORMAT_UNSIGNED_INTEGER;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.tiff.Encoding.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** Finds the pages of a TIFF file, and what their tags say. */
final class TiffTags {
    private static final int NEW_SUBFILE_TYPE = 254;
    private static final int OVERVIEW_OR_MASK = 0b101;

    private TiffTags() {}

    static List<PageFacts> pages(ImageInputStream stream, long length, Consumer<String> notices) throws IOException {
        TiffDirectories.checkComplete(stream, length);
        CompoundDirectory file = (CompoundDirectory) new TIFFReader().read(stream);
        stream.seek(0);
        List<PageFacts> pages = new ArrayList<>();
        for (int index = 0; index < file.directoryCount(); index++) {
            Directory tags = file.getDirectory(index);
            if (index > 0 && (number(tags, NEW_SUBFILE_TYPE, 0) & OVERVIEW_OR_MASK) != 0) {
                notices.accept("Thumbnails, overviews and masks are not carried over.");
                continue;
            }
            checkComplete(tags, TIFF.TAG_STRIP_OFFSETS, TIFF.TAG_STRIP_BYTE_COUNTS, length);
            checkComplete(tags, TIFF.TAG_TILE_OFFSETS, TIFF.TAG_TILE_BYTE_COUNTS, length);
            pages.add(new PageFacts(
                    index, number(tags, TIFF.TAG_ORIENTATION, 1), encoding(tags, notices), metadata(tags)));
        }
        if (pages.isEmpty()) {
            throw new FileProblem("The TIFF file is truncated or damaged: it has no page.");
        }
        return pages;
    }

    /** Refuses what the decoder would misread: it drops surplus bands, and takes complex numbers for real ones. */
    private static Encoding encoding(Directory tags, Consumer<String> notices) {
        int samples = number(tags, TIFF.TAG_SAMPLES_PER_PIXEL, 1);
        int colours = switch (number(
                tags,
                TIFF.TAG_PHOTOMETRIC_INTERPRETATION,
                samples < 3 ? PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO : PHOTOMETRIC_INTERPRETATION_RGB)) {
            case PHOTOMETRIC_INTERPRETATION_WHITE_IS_ZERO,
                    PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO,
                    PHOTOMETRIC_INTERPRETATION_PALETTE_COLOR -> 1;
            case PHOTOMETRIC_INTERPRETATION_CMYK -> 4;
            default -> 3;
        };
        int extra = number(tags, TIFF.TAG_EXTRA_SAMPLES, EXTRA_SAMPLES_UNASSOCIATED_ALPHA);
        boolean alpha = samples > colours && extra != EXTRA_SAMPLES_UNSPECIFIED;
        boolean unnamedBands = samples > colours + (alpha ? 1 : 0);
        if (unnamedBands) {
            if (samples > 4 || number(tags, TIFF.TAG_BITS_PER_SAMPLE, 1) % Byte.SIZE != 0) {
                throw new FileProblem(
                        "A pixel has " + samples + " samples that are not gray, RGB or CMYK with an optional alpha."
                                + " Save at most 4 bands of whole bytes, or each band as a file or page.");
            }
            notices.accept("Its " + samples + " bands are taken for " + (samples < 3 ? "gray" : "RGB")
                    + (samples == 3 ? "." : " and alpha."));
        }
        Kind kind = switch (number(tags, TIFF.TAG_SAMPLE_FORMAT, SAMPLE_FORMAT_UNSIGNED_INTEGER)) {
            case SAMPLE_FORMAT_UNSIGNED_INTEGER, SAMPLE_FORMAT_UNDEFINED -> Kind.UNSIGNED;
            case SAMPLE_FORMAT_SIGNED_INTEGER -> Kind.SIGNED;
            case SAMPLE_FORMAT_FLOATING_POINT -> Kind.FLOATING;
            default -> throw new FileProblem("Its samples are complex numbers. Save their parts as separate files.");
        };
        boolean wide = number(tags, TIFF.TAG_BITS_PER_SAMPLE, 1) > 32;
        if (kind == Kind.FLOATING ? colours == 4 : wide) {
            throw new FileProblem(
                    "No pixel type holds 64-bit integers or floating-point CMYK. Save it as floating-point gray or RGB.");
        }
        boolean needsJdk = (wide && alpha) || (unnamedBands && number(tags, TIFF.TAG_PLANAR_CONFIGURATION, 1) != 1);
        if (needsJdk) {
            checkJdkReads(tags, kind);
        }
        return new Encoding(kind, alpha && extra == EXTRA_SAMPLES_ASSOCIATED_ALPHA, needsJdk, unnamedBands);
    }

    /** The JDK takes half floats for integers, and knows a predictor only for bytes. */
    private static void checkJdkReads(Directory tags, Kind kind) {
        int bits = number(tags, TIFF.TAG_BITS_PER_SAMPLE, 1);
        if (bits % 32 != 0 && (kind == Kind.FLOATING || bits > 16)) {
            throw new FileProblem(
                    "Bands of this " + bits + "-bit type cannot be read as separate planes. Save them interleaved.");
        }
        if (bits > 8 && number(tags, TIFF.TAG_PREDICTOR, 1) != 1) {
            throw new FileProblem(
                    "Bands as separate planes, and 64f with alpha, cannot be read with a predictor. Save it without one.");
        }
    }

    /** The decoder leaves a compressed strip black where the file ends, and takes the header for a missing one. */
    private static void checkComplete(Directory tags, int offsetsTag, int countsTag, long length) throws EOFException {
        long[] offsets = numbers(tags, offsetsTag);
        long[] counts = numbers(tags, countsTag);
        for (int i = 0; i < Math.min(offsets.length, counts.length); i++) {
            if (offsets[i] == 0) {
                throw new FileProblem("It is a sparse TIFF file, with strips or tiles left out. Save it in full.");
            }
            if (offsets[i] + counts[i] > length) {
                throw new EOFException();
            }
        }
    }

    private static Set<String> metadata(Directory tags) {
        Set<String> kinds = new TreeSet<>();
        for (Entry entry : tags) {
            String kind = kind((Integer) entry.getIdentifier());
            if (kind != null) {
                kinds.add(kind);
            }
        }
        if (number(tags, TIFF.TAG_X_RESOLUTION, 1) != 1) {
            kinds.add("resolution");
        }
        return kinds;
    }

    private static @Nullable String kind(int tag) {
        return switch (tag) {
            case 33550, 33922, 34264, 34735, 34736, 34737 -> "GeoTIFF tags";
            case 42112, 42113 -> "GDAL tags (such as the no-data value)";
            case TIFF.TAG_ICC_PROFILE -> PageFacts.PROFILE;
            case TIFF.TAG_EXIF_IFD, TIFF.TAG_MAKE, TIFF.TAG_MODEL -> "EXIF";
            case TIFF.TAG_GPS_IFD -> "GPS position";
            case TIFF.TAG_XMP -> "XMP";
            case TIFF.TAG_IPTC -> "IPTC";
            case TIFF.TAG_IMAGE_DESCRIPTION, TIFF.TAG_ARTIST, TIFF.TAG_COPYRIGHT -> "text";
            default -> tag >= 32_768 ? "private tags" : null;
        };
    }

    private static int number(Directory tags, int tag, int absent) {
        long[] values = numbers(tags, tag);
        return values.length == 0 ? absent : (int) values[0];
    }

    private static long[] numbers(Directory tags, int tag) {
        Entry entry = tags.getEntryById(tag);
        Object value = entry == null ? null : entry.getValue();
        if (value instanceof Number single) {
            return new long[] {single.longValue()};
        }
        long[] values = new long[value != null && value.getClass().isArray() ? Array.getLength(value) : 0];
        for (int i = 0; i < values.length; i++) {
            values[i] = ((Number) Array.get(value, i)).longValue();
        }
        return values;
    }
}
