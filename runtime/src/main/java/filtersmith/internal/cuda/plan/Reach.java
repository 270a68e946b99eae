package filtersmith.internal.cuda.plan;

import filtersmith.Mask;

/** How many pixels a window, or several in a row, read beyond a pixel. */
record Reach(int left, int right, int up, int down) {
    static final Reach NONE = new Reach(0, 0, 0, 0);

    Reach plus(Mask mask) {
        return new Reach(
                left + mask.anchorX(),
                right + mask.width() - 1 - mask.anchorX(),
                up + mask.anchorY(),
                down + mask.height() - 1 - mask.anchorY());
    }

    int columns() {
        return left + right;
    }

    int rows() {
        return up + down;
    }
}
