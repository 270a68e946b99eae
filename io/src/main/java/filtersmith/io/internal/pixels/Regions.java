package filtersmith.io.internal.pixels;

import filtersmith.Region;
import filtersmith.Size;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Cuts regions along grids. */
public final class Regions {
    private Regions() {}

    /** Returns the parts of an area that the cells of a grid from (0, 0) hold, row by row. The list takes no memory. */
    public static List<Region> cells(Region area, Size grid) {
        int left = area.x() / grid.width();
        int top = area.y() / grid.height();
        int across = (area.x() + area.width() - 1) / grid.width() - left + 1;
        int count = Math.multiplyExact(across, (area.y() + area.height() - 1) / grid.height() - top + 1);
        return new AbstractList<>() {
            @Override
            public Region get(int index) {
                int x = (left + Objects.checkIndex(index, count) % across) * grid.width();
                return shared(area, new Region(x, (top + index / across) * grid.height(), grid.width(), grid.height()));
            }

            @Override
            public int size() {
                return count;
            }
        };
    }

    /** Returns a cell doubled, in width and then in height, until it spans a page or would have more than some pixels. */
    public static Size grown(Size cell, Size page, long pixels) {
        long width = cell.width();
        long height = cell.height();
        while (2 * width * height <= pixels && (width < page.width() || height < page.height())) {
            if (width < page.width()) {
                width *= 2;
            } else {
                height *= 2;
            }
        }
        return new Size((int) width, (int) height);
    }

    /** Joins cells of a grid, which come row by row, into fewer rectangles of at most some pixels. They come from the top down. */
    public static List<Region> joined(List<Region> cells, long pixels) {
        List<Region> runs = new ArrayList<>();
        for (Region cell : cells) {
            addTo(runs, cell, runs.size() - 1, pixels);
        }
        List<Region> areas = new ArrayList<>();
        Map<Integer, Integer> lastInColumn = new HashMap<>();
        for (Region run : runs) {
            lastInColumn.put(run.x(), addTo(areas, run, lastInColumn.getOrDefault(run.x(), -1), pixels));
        }
        return areas;
    }

    /** Extends an earlier region by a later one if they make a rectangle, or else appends that. Returns where it went. */
    private static int addTo(List<Region> all, Region later, int index, long pixels) {
        if (index >= 0) {
            Region earlier = all.get(index);
            boolean beside = earlier.x() + earlier.width() == later.x()
                    && earlier.y() == later.y()
                    && earlier.height() == later.height();
            boolean below = earlier.y() + earlier.height() == later.y()
                    && earlier.x() == later.x()
                    && earlier.width() == later.width();
            int width = later.x() + later.width() - earlier.x();
            int height = later.y() + later.height() - earlier.y();
            if ((beside || below) && (long) width * height <= pixels) {
                all.set(index, new Region(earlier.x(), earlier.y(), width, height));
                return index;
            }
        }
        all.add(later);
        return all.size() - 1;
    }

    /** Returns the pixels that two regions have in common, of which there may be none. */
    public static Region shared(Region one, Region other) {
        int x = Math.max(one.x(), other.x());
        int y = Math.max(one.y(), other.y());
        long right = Math.min((long) one.x() + one.width(), (long) other.x() + other.width());
        long bottom = Math.min((long) one.y() + one.height(), (long) other.y() + other.height());
        return new Region(x, y, (int) Math.max(0, right - x), (int) Math.max(0, bottom - y));
    }

    /** Returns a region as seen from the corner of another. */
    public static Region within(Region outer, Region inner) {
        return new Region(inner.x() - outer.x(), inner.y() - outer.y(), inner.width(), inner.height());
    }
}
