package filtersmith.internal.cuda.schedule;

import static filtersmith.ResamplingAxis.RUN;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;
import static filtersmith.internal.cuda.schedule.ShrinkShape.WARPS;

import filtersmith.ResamplingAxis;
import filtersmith.Size;
import filtersmith.internal.graph.Area;

/** The size of the patches in one call of a {@link ShrinkSchedule}, and their shared memory. */
public record ShrinkLayout(WindowLevel level, ShrinkShape shape, ResamplingAxis across, ResamplingAxis down) {
    /** More than rounding can move a first tap, and less than the margin of one that lies a whole reach away. */
    private static final double ROUNDING = 0x1p-21;

    private static final int MOST_TURNS = 16;

    /** Starting a block and working out its weights take as long as a turn does for so many pixels. */
    private static final int START_PIXELS = 600;

    /** Returns whether a block has room for the taps of a patch. */
    public boolean fits() {
        return across.mostTaps() <= RUN
                && down.mostTaps() <= RUN
                && Math.min(across.step(), down.step()) >= 1
                && fitting(across, shape.width() - shape.pixels() + 1) > 0
                && down.step() <= RUN
                && fits(fitting(across, shape.width()), Math.max(1, fitting(down, 2 * shape.turnRows())));
    }

    private boolean fits(int columns, int rows) {
        return sharedBytes(columns, rows) <= ResampleLayout.MOST_SHARED_BYTES;
    }

    /**
     * Returns the size of a patch.
     *
     * @param output the part of the resampled picture that is wanted
     * @param origin a column at which a sheet may start
     * @param layers how many such outputs fill the GPU together
     */
    public Size patchFor(Area output, int origin, int layers, int multiprocessors) {
        int columns = columnsFrom(output.x(), origin);
        long wide = (long) patchesShowing(across, output.x(), output.width(), columns) * layers;
        double resident = multiprocessors * shape.blocks();
        double start = (double) START_PIXELS / (shape.width() * shape.turnRows());
        int best = 1;
        double least = Double.POSITIVE_INFINITY;
        for (int turns = 1; turns <= MOST_TURNS; turns++) {
            int rows = fitting(down, turns * shape.turnRows());
            if (rows > 0 && fits(columns, rows)) {
                // Taller patches share more rows, but their last blocks leave the GPU idle for longer.
                double blocks = (double) wide * patchesShowing(down, output.y(), output.height(), rows);
                double time = (start + turns) * (Math.max(blocks, resident) + resident / 3);
                best = time < least ? rows : best;
                least = Math.min(time, least);
            }
        }
        return new Size(columns, best);
    }

    /** A first tap may be the last pixel of a tile, unless all patches lie alike among the tiles. */
    private int columnsFrom(int x, int origin) {
        int safe = fitting(across, shape.width() - shape.pixels() + 1);
        if (!liesAlike(across)) {
            return safe;
        }
        long step = (long) across.step();
        long firstTap = (long) Math.ceil(across.start() - across.reach()) + ((long) x - across.first()) * step;
        int before = Math.floorMod(firstTap - origin - shape.cellsOf(level).left(), shape.pixels());
        int columns = fitting(across, shape.width() - before);
        while (columns > safe && columns * step % shape.pixels() != 0) {
            columns--;
        }
        return columns;
    }

    /** Returns how many consecutive results have all their taps within so many of the source's columns or rows. */
    private static int fitting(ResamplingAxis axis, int room) {
        int spare = room - axis.mostTaps();
        return spare < 0 ? 0 : 1 + (int) Math.max(0, (spare - slackOf(axis)) / axis.step());
    }

    /** Returns whether each first tap lies exactly a step from the one before, however their centres are rounded. */
    private static boolean liesAlike(ResamplingAxis axis) {
        double first = axis.start() - axis.reach();
        return axis.step() == Math.rint(axis.step()) && Math.abs(first - Math.rint(first)) > ROUNDING;
    }

    private static double slackOf(ResamplingAxis axis) {
        return liesAlike(axis) ? 0 : 4 * ROUNDING;
    }

    /** Returns how many patches along an axis hold more than the fill. */
    private static int patchesShowing(ResamplingAxis axis, int from, int count, int side) {
        int first = Math.max(axis.first() - from, 0);
        return ceilDiv(first % side + Math.max(0L, Math.min(axis.end() - from, count) - first), side);
    }

    /** Returns the rows that outlast their turn: all but one of those under the rows that a warp takes together. */
    public int keptRows() {
        return down.mostTaps() - 1 + (int) Math.ceil((shape.abreast() - 1) * (down.step() + slackOf(down)));
    }

    /** Returns the sheet, the warps' sums, the ring and the taps together. */
    public int sharedBytes(int columns, int rows) {
        PixelFormat results = level.tiles().output();
        Reach cells = shape.cellsOf(level);
        int sheetColumns = shape.width() + ((cells.width() + shape.pixels() - 2) & -shape.pixels());
        int sheet = sheetColumns
                * (shape.turnRows() + cells.height() - 1)
                * level.format().pixelBytes();
        int reals = WARPS * shape.abreast() * shape.width() * results.channels()
                + ((across.mostTaps() + 2) & -2) * columns
                + ((down.mostTaps() + 1) & -2) * rows;
        return ((sheet + 15) & -16)
                + reals * level.resample().real().bytes()
                + (keptRows() + shape.turnRows()) * shape.width() * results.pixelBytes()
                + 2 * Integer.BYTES * (columns + rows);
    }
}
