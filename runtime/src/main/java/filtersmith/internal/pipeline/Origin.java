package filtersmith.internal.pipeline;

import filtersmith.Image;
import filtersmith.TiledFilter;
import filtersmith.internal.Access;
import filtersmith.internal.View;
import filtersmith.internal.Views;
import java.io.IOException;

/**
 * An image from which tiles are cut.
 *
 * @param view its variant, and its place in its parent
 * @param source reads by the parent's coordinates
 */
record Origin(View view, TiledFilter.Source source) {
    static Origin of(Image image) {
        View view = Access.view(image);
        return new Origin(view, (x, y, part) -> {
            View region = Views.region(view, x - view.x(), y - view.y(), part.width(), part.height());
            Access.image(image, region).copyTo(part);
        });
    }

    Area parent() {
        return Area.of(view.parentWidth(), view.parentHeight());
    }

    /** Fills a tile with an area of the parent. Beyond its edges, the parent repeats. */
    void read(Area area, Image tile) throws IOException {
        int width = view.parentWidth();
        int height = view.parentHeight();
        for (long top = area.top() - Math.floorMod(area.top(), height); top < area.bottom(); top += height) {
            for (long left = area.left() - Math.floorMod(area.left(), width); left < area.right(); left += width) {
                Area piece = parent().moved(left, top).within(area);
                source.read((int) (piece.left() - left), (int) (piece.top() - top), piece.in(tile, area));
            }
        }
    }
}
