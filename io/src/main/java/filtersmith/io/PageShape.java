package filtersmith.io;

import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import java.io.Serializable;

/**
 * What a page's samples are, without the samples.
 *
 * @param bands how many there are, with alpha
 * @param colour whether the first three are red, green and blue
 * @param alpha which band is alpha, counted from 0, or {@link #NO_ALPHA}
 */
public record PageShape(PixelType type, Size size, int bands, boolean colour, int alpha) implements Serializable {
    /** Stands for the alpha of a page that has none. */
    public static final int NO_ALPHA = -1;

    /** Checks that the bands go together. */
    public PageShape {
        int first = colour ? 3 : 1;
        if (size.width() < 1 || size.height() < 1) {
            throw new IllegalArgumentException("A page has at least one pixel, but this is " + size + ".");
        }
        if (bands < first || (alpha != NO_ALPHA && (alpha < first || alpha >= bands))) {
            throw new IllegalArgumentException("A page begins with gray or RGB, and any alpha is a later band, but this"
                    + " has " + bands + " bands" + (alpha == NO_ALPHA ? "." : ", with alpha in band " + alpha + "."));
        }
    }

    /** Returns whether a band is alpha. */
    public boolean hasAlpha() {
        return alpha != NO_ALPHA;
    }

    /** Returns the region of all pixels. */
    public Region whole() {
        return new Region(0, 0, size.width(), size.height());
    }

    /** Returns the bytes of one pixel's samples. */
    public int pixelBytes() {
        return bands * type.bytes();
    }

    /** Returns the bytes of all samples, or the greatest long if there are more. */
    public long bytes() {
        return (long) ((double) size.width() * size.height() * pixelBytes());
    }

    /** Returns this in another size. */
    public PageShape withSize(Size other) {
        return new PageShape(type, other, bands, colour, alpha);
    }

    /** Returns words such as {@code 640x480 8u RGB with alpha}. */
    @Override
    public String toString() {
        int data = hasAlpha() ? bands - 1 : bands;
        return size + " " + type.label()
                + (data > (colour ? 3 : 1) ? " in " + data + " bands" : colour ? " RGB" : " gray")
                + (hasAlpha() ? " with alpha" : "");
    }
}
