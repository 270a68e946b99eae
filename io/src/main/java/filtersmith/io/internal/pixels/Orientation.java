package filtersmith.io.internal.pixels;

/** Turns stored pixels the way that an EXIF or TIFF orientation says they are shown. */
public final class Orientation {
    private Orientation() {}

    /** Values outside 1 to 8 mean upright, as they do to viewers. */
    public static Picture upright(Picture stored, int orientation) {
        if (orientation < 2 || orientation > 8) {
            return stored;
        }
        boolean transposed = orientation >= 5;
        boolean fromRight = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
        boolean fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
        int width = transposed ? stored.height() : stored.width();
        int height = transposed ? stored.width() : stored.height();
        Picture shown = Picture.blank(stored.type(), width, height, stored.bands());
        int size = stored.channels() * stored.type().bytes();
        byte[] from = stored.array();
        byte[] to = shown.array();
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int across = transposed ? y : x;
                int down = transposed ? x : y;
                int column = fromRight ? stored.width() - 1 - across : across;
                int row = fromBottom ? stored.height() - 1 - down : down;
                System.arraycopy(from, (row * stored.width() + column) * size, to, (y * width + x) * size, size);
            }
        }
        return shown;
    }
}
