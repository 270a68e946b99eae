package filtersmith.cli.internal.measure;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.filters.DilateFilter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Cuts a picture into the rectangles in which a kernel reads nothing that is missing. */
final class ValidRegions {
    private ValidRegions() {}

    /** Returns the pixels whose window meets one of the missing ones. */
    static BitSet reading(BitSet missing, Mask window, Border border, Image like) {
        ByteBuffer marks = ByteBuffer.allocate(like.width() * like.height());
        missing.stream().forEach(pixel -> marks.put(pixel, (byte) 1));
        try (Image given = Image.allocate(PixelType.U8, Layout.C1, like.width(), like.height(), like.device())) {
            given.copyFrom(marks);
            try (Image read = DilateFilter.of(window)
                    .withBorder(border.mode() == Border.Mode.CONSTANT ? Border.constant(0) : border)
                    .run(given)) {
                read.copyTo(marks);
            }
        }
        BitSet found = (BitSet) missing.clone();
        IntStream.range(0, marks.capacity())
                .filter(pixel -> marks.get(pixel) != 0)
                .forEach(found::set);
        return found;
    }

    /** Returns rectangles that cover each other pixel once. Equal runs of rows that follow each other make one. */
    static List<Region> around(BitSet skipped, Size size) {
        List<Region> done = new ArrayList<>();
        Map<Integer, Region> open = new TreeMap<>();
        for (int y = 0; y < size.height(); y++) {
            BitSet row = skipped.get(y * size.width(), (y + 1) * size.width());
            row.set(size.width());
            Map<Integer, Region> next = new TreeMap<>();
            for (int x = row.nextClearBit(0); x < size.width(); x = row.nextClearBit(row.nextSetBit(x))) {
                int width = row.nextSetBit(x) - x;
                Region above = open.get(x);
                if (above != null && above.width() == width) {
                    open.remove(x);
                    next.put(x, new Region(x, above.y(), width, above.height() + 1));
                } else {
                    next.put(x, new Region(x, y, width, 1));
                }
            }
            done.addAll(open.values());
            open = next;
        }
        done.addAll(open.values());
        return done;
    }
}
