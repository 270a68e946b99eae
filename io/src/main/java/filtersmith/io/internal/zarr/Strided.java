package filtersmith.io.internal.zarr;

import filtersmith.io.internal.pixels.Picture;

/** A rectangle of samples within an array, whose rows and columns are any number of bytes apart. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Strided(byte[] bytes, int start, int perRow, int perColumn) {
    /** Returns a band of a picture, from a place on. */
    static Strided of(Picture picture, int x, int y, int band) {
        int pixel = picture.channels() * picture.type().bytes();
        return new Strided(
                picture.array(),
                (y * picture.width() + x) * pixel + band * picture.type().bytes(),
                picture.width() * pixel,
                pixel);
    }

    /** Copies a run of bytes for each pixel. */
    void copyTo(Strided target, int width, int height, int run) {
        for (int y = 0; y < height; y++) {
            int from = start + y * perRow;
            int to = target.start + y * target.perRow;
            if (perColumn == run && target.perColumn == run) {
                System.arraycopy(bytes, from, target.bytes, to, width * run);
                continue;
            }
            for (int part = 0; part < run; part++) {
                for (int x = 0; x < width; x++) {
                    target.bytes[to + x * target.perColumn + part] = bytes[from + x * perColumn + part];
                }
            }
        }
    }
}
