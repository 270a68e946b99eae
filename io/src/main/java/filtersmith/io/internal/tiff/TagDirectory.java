package filtersmith.io.internal.tiff;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The tags of a page, or of its EXIF or GPS part.
 *
 * @param children the directories that tags point to, for writing
 */
record TagDirectory(SortedMap<Integer, TiffField> fields, SortedMap<Integer, TagDirectory> children) {
    TagDirectory() {
        this(new TreeMap<>(), new TreeMap<>());
    }

    boolean has(int tag) {
        return fields.containsKey(tag);
    }

    Optional<TiffField> field(int tag) {
        return Optional.ofNullable(fields.get(tag));
    }

    /** Returns the first value, saturated. */
    int integer(int tag, int absent) {
        TiffField field = fields.get(tag);
        return field == null ? absent : (int) field.number(0);
    }

    /** Returns all values, or the given ones if the tag is absent. */
    double[] numbers(int tag, double... absent) {
        TiffField field = fields.get(tag);
        return field == null
                ? absent
                : IntStream.range(0, field.count()).mapToDouble(field::number).toArray();
    }

    List<Integer> integers(int tag) {
        return Arrays.stream(numbers(tag)).mapToObj(value -> (int) value).toList();
    }

    List<Double> doubles(int tag) {
        return Arrays.stream(numbers(tag)).boxed().toList();
    }

    /** Returns an empty text if the tag is absent. */
    String text(int tag) {
        return field(tag).map(TiffField::text).orElse("");
    }

    /** Sets a tag, unless there are no values. */
    TagDirectory put(int tag, TiffField field) {
        if (field.count() > 0) {
            fields.put(tag, field);
        }
        return this;
    }

    TagDirectory putShort(int tag, int value) {
        return put(tag, TiffField.integers(TiffField.SHORT, value));
    }

    TagDirectory putLong(int tag, long value) {
        return put(tag, TiffField.integers(TiffField.LONG, value));
    }

    /** Returns a new directory of some of the tags. */
    TagDirectory only(IntPredicate wanted) {
        TagDirectory chosen = new TagDirectory();
        chosen.fields.putAll(fields);
        chosen.fields.keySet().removeIf(tag -> !wanted.test(tag));
        return chosen;
    }
}
