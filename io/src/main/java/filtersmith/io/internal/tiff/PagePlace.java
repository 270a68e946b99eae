package filtersmith.io.internal.tiff;

/**
 * Where a page lies in its file.
 *
 * @param number its place among the pages, from 0
 * @param link the place of its directory in the file's chain, from 0
 * @param directory the offset of that directory
 * @param slice which of the directory's slices it is
 * @param contiguous whether the slices follow the first with no tags of their own, and are no volume
 * @param mask the offset of its mask's directory, or 0
 */
record PagePlace(int number, int link, long directory, int slice, boolean contiguous, long mask, Outline outline) {
    /** What a directory's briefest tags say of its picture. */
    record Outline(int width, int height, int bands, int bits, int format) {
        static Outline of(TagDirectory tags) {
            return new Outline(
                    tags.integer(Tags.WIDTH, 0),
                    tags.integer(Tags.HEIGHT, 0),
                    tags.integer(Tags.BANDS, 1),
                    tags.integer(Tags.BITS, 0),
                    tags.integer(Tags.SAMPLE_FORMAT, 1));
        }

        long pixels() {
            return (long) width * height;
        }
    }

    PagePlace withNumber(int other) {
        return new PagePlace(other, link, directory, slice, contiguous, mask, outline);
    }

    PagePlace withMask(long offset) {
        return new PagePlace(number, link, directory, slice, contiguous, offset, outline);
    }
}
