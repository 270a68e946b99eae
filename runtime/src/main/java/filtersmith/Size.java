package filtersmith;

import java.io.Serializable;

/** A width and a height, in pixels. */
public record Size(int width, int height) implements Serializable {
    /** Returns text such as {@code 640x480}. */
    @Override
    public String toString() {
        return width + "x" + height;
    }
}
