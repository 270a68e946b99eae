package filtersmith.internal.graph;

import filtersmith.Border;

/** The columns or rows from {@code start} up to {@code end}, of a picture whose own run from 0 up to a size. */
record Span(long start, long end) {
    static Span columnsOf(Area area) {
        return new Span(area.left(), area.right());
    }

    static Span rowsOf(Area area) {
        return new Span(area.top(), area.bottom());
    }

    static Area area(Span columns, Span rows) {
        return new Area(columns.start, rows.start, columns.end, rows.end);
    }

    /** Returns a part of the picture, never empty, that {@link #answers} all of these. */
    Span held(long size, Border.Mode border) {
        Span needed = switch (border) {
            case REPLICATE, CONSTANT -> this;
            case REFLECT, MIRROR ->
                new Span(
                        end > size ? Math.min(start, 2 * size - end - 1) : start,
                        start < 0 ? Math.max(end, 1 - start) : end);
            case WRAP -> start < 0 || end > size ? new Span(0, size) : this;
        };
        long first = Math.max(0, Math.min(needed.start, size - 1));
        return new Span(first, Math.max(first + 1, Math.min(needed.end, size)));
    }

    /** Returns the reads that give the same from this part, through its own border, as from the whole picture. */
    Span answers(long size, Border.Mode border) {
        Span all = columnsOf(Area.EVERYWHERE);
        if (start <= 0 && end >= size) {
            return all;
        }
        Span atEdges = switch (border) {
            case REPLICATE, CONSTANT -> all;
            case REFLECT, MIRROR -> new Span(1 - end, 2 * size - start - 1);
            case WRAP -> this;
        };
        return new Span(start <= 0 ? atEdges.start : start, end >= size ? atEdges.end : end);
    }
}
