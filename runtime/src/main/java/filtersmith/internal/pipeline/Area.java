package filtersmith.internal.pipeline;

import filtersmith.Image;

/** A rectangle of pixels, from {@code left} and {@code top} up to {@code right} and {@code bottom}. */
record Area(long left, long top, long right, long bottom) {
    static Area of(int width, int height) {
        return new Area(0, 0, width, height);
    }

    int x() {
        return Math.toIntExact(left);
    }

    int y() {
        return Math.toIntExact(top);
    }

    int width() {
        return Math.toIntExact(right - left);
    }

    int height() {
        return Math.toIntExact(bottom - top);
    }

    Area grown(Halo halo) {
        return new Area(left - halo.columns(), top - halo.rows(), right + halo.columns(), bottom + halo.rows());
    }

    Area moved(long dx, long dy) {
        return new Area(left + dx, top + dy, right + dx, bottom + dy);
    }

    Area within(Area bounds) {
        return new Area(
                Math.max(left, bounds.left),
                Math.max(top, bounds.top),
                Math.min(right, bounds.right),
                Math.min(bottom, bounds.bottom));
    }

    /** Returns what lies under it in an image of half the size. It must start at even coordinates. */
    Area halved() {
        return new Area(left / 2, top / 2, (right + 1) / 2, (bottom + 1) / 2);
    }

    /** Returns this area of an image that holds a larger one. */
    Image in(Image image, Area held) {
        return image.roi(x() - held.x(), y() - held.y(), width(), height());
    }
}
