package filtersmith.io.internal.pixels;

import filtersmith.Affine;
import filtersmith.Size;
import filtersmith.io.Movement;
import java.util.Optional;

/** Turns stored pixels the way that an EXIF or TIFF orientation says they are shown. */
public final class Orientation {
    private Orientation() {}

    /** Returns whether the stored rows are shown as columns. */
    public static boolean isTransposed(int orientation) {
        return orientation >= 5 && orientation <= 8;
    }

    /** Returns whether the first pixel that is shown is stored in the last column. */
    public static boolean isFromRight(int orientation) {
        return orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    }

    /** Returns whether it is stored in the last row. */
    public static boolean isFromBottom(int orientation) {
        return orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    }

    /** Returns how a picture has moved in becoming upright, at this size. */
    public static Movement movement(int orientation, Size upright) {
        boolean transposed = isTransposed(orientation);
        Size stored = transposed ? new Size(/* width= */ upright.height(), /* height= */ upright.width()) : upright;
        Affine swap = transposed ? new Affine(0, 1, 0, 1, 0, 0) : Affine.IDENTITY;
        boolean right = isFromRight(orientation);
        boolean bottom = isFromBottom(orientation);
        Affine mirror = new Affine(
                right ? -1 : 1, 0, right ? stored.width() : 0, 0, bottom ? -1 : 1, bottom ? stored.height() : 0);
        return new Movement(stored, upright, Optional.of(swap.then(mirror)));
    }

    /** Values outside 1 to 8 mean upright, as they do to viewers. */
    public static Picture upright(Picture stored, int orientation) {
        if (orientation < 2 || orientation > 8) {
            return stored;
        }
        boolean transposed = isTransposed(orientation);
        boolean fromRight = isFromRight(orientation);
        boolean fromBottom = isFromBottom(orientation);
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
