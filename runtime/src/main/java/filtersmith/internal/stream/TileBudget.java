package filtersmith.internal.stream;

import filtersmith.BudgetException;
import filtersmith.Size;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.KernelNode;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that the tiles of one visit may take on one device. It cuts those that would take more.
 *
 * @param held the part of the budget that is spent on what the run holds whole
 * @param whyHeld a sentence on that, or nothing
 * @param cell that of a grid, if each tile must be whole cells
 */
record TileBudget(
        TileBytes cost,
        long budget,
        long held,
        String whyHeld,
        @Nullable Size cell) {
    /** Parts start on whole pixels of any half-size input. */
    static final Size SMALLEST = new Size(2, 2);

    /** A part of the results that is handed on at once. Mostly it is computed in one piece. */
    record Tile(Area area, List<Piece> pieces) {}

    /** What one run of a plan computes, and all that this takes, with the results of its whole tile. */
    record Piece(Area area, long bytes) {}

    /** Returns what is left for tiles. */
    long bytes() {
        return budget - held;
    }

    /** Refuses an output whose smallest tile takes too much. */
    void check(Area output) {
        long least = cost.least(output);
        if (cell != null) {
            Area first =
                    new Area(0, 0, Math.min(cell.width(), output.width()), Math.min(cell.height(), output.height()));
            least = Math.min(
                    Math.max(least, cost.usual(output, cell.width(), cell.height())), least + cost.results(first));
        }
        if (least > bytes()) {
            throw tooSmall(least);
        }
    }

    /** Returns the area as one tile, or as several if it takes more than the usual. */
    List<Tile> cut(Area area) {
        long bytes = cost.exact(area);
        if (bytes <= bytes()) {
            return List.of(new Tile(area, List.of(new Piece(area, bytes))));
        }
        List<Area> halves = halves(area, cell == null ? SMALLEST : cell);
        return halves.isEmpty()
                ? List.of(new Tile(area, pieces(area, cost.results(area))))
                : halves.stream().flatMap(half -> cut(half).stream()).toList();
    }

    /** Returns pieces that are computed into results of so many bytes, which are there throughout. */
    List<Piece> pieces(Area area, long results) {
        long bytes = cost.exact(area) - cost.results(area) + results;
        if (bytes <= bytes()) {
            return List.of(new Piece(area, bytes));
        }
        List<Area> halves = halves(area, SMALLEST);
        if (halves.isEmpty()) {
            throw tooSmall(bytes);
        }
        return halves.stream().flatMap(half -> pieces(half, results).stream()).toList();
    }

    /** Cuts across the longer side, between cells. One cell gives nothing. */
    private static List<Area> halves(Area area, Size cell) {
        long x = middle(area.left(), area.right(), cell.width());
        long y = middle(area.top(), area.bottom(), cell.height());
        if (x > area.left() && (y <= area.top() || area.width() > area.height())) {
            return List.of(
                    new Area(area.left(), area.top(), x, area.bottom()),
                    new Area(x, area.top(), area.right(), area.bottom()));
        }
        return y <= area.top()
                ? List.of()
                : List.of(
                        new Area(area.left(), area.top(), area.right(), y),
                        new Area(area.left(), y, area.right(), area.bottom()));
    }

    private static long middle(long start, long end, int cell) {
        return Math.floorDiv(Math.floorDiv(start, cell) + Math.floorDiv(end - 1, cell) + 1, 2) * cell;
    }

    private BudgetException tooSmall(long least) {
        return new BudgetException(
                whyHeld + "The budget on " + cost.backend().name() + " is too small for the smallest tile"
                        + (cell == null ? "" : ", of one " + cell + " cell") + ", with what " + readers() + ".",
                least + held,
                budget);
    }

    private String readers() {
        List<KernelNode> kernels = cost.visit().flow().kernels();
        for (KernelNode kernel : kernels) {
            if (kernel.measures()
                    && (long) TileBytes.TALLY_COPIES * kernel.tally().bytes() > bytes()) {
                return kernel.name() + " keeps in its bins";
            }
        }
        for (KernelNode kernel : kernels) {
            if (IntStream.range(0, kernel.inputs().size()).anyMatch(i -> kernel.samples(i) && !kernel.declaresReads(i))
                    && cost.shared() > bytes() / 2) {
                return kernel.name() + " may sample anywhere in its whole image";
            }
        }
        for (KernelNode kernel : kernels) {
            if (kernel.declaresAnyReads()) {
                return kernel.name() + " may sample";
            }
        }
        return (kernels.isEmpty() ? "the steps" : kernels.get(0).name() + " and later steps") + " read around it";
    }
}
