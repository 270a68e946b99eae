package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;
import static filtersmith.internal.cuda.schedule.HistogramPass.RANK_THREADS;
import static filtersmith.internal.cuda.schedule.HistogramPass.WARP;
import static filtersmith.internal.cuda.schedule.HistogramPass.WARPS;
import static filtersmith.internal.cuda.schedule.HistogramPass.tileSide;
import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.HistogramPass;
import java.nio.ByteBuffer;

/** Prints and launches a {@link HistogramPass}. */
final class HistogramKernels extends FirstKernel {
    private static final CStruct JOB = new CStruct("fs::TileJob");
    private static final int MEMORY = JOB.field("memory", 8);
    private static final int TILE_BYTES = JOB.field("tileBytes", 8);
    private static final int FIRST_TILE = JOB.field("firstTile", 4);
    private static final int TILES_ACROSS = JOB.field("tilesAcross", 4);
    private static final int COLUMNS = JOB.field("columns", 4);
    private static final int ROWS = JOB.field("rows", 4);

    private static final CStruct CHANGES = new CStruct("fs::Changes");
    private static final int LIST = CHANGES.field("list", 8);
    private static final int COUNT = CHANGES.field("count", 8);

    /** Tiles that need more than this take turns. */
    private static final long MOST_WORKING_BYTES = 256 << 20;

    private final HistogramPass pass;
    private final int at;
    private final int rankEntry;
    private final int selectEntry;

    HistogramKernels(HistogramPass pass, ReducerText reducer, int input, int stage, Glue glue) {
        super(reducer.kind.input().format().sample(), reducer.kind, glue.layout);
        this.pass = pass;
        at = glue.layout.add(JOB, "job" + glue.layout.size());
        String changes = glue.layout.bind(stage, CHANGES, "changes" + at, to -> {
            int[] list = pass.changes(maskAmong(to.binding().masks()));
            to.field().putLong(COUNT, list.length / 2);
            to.point(LIST, CTypes.bytesOf(list));
        });
        String end = ", a.job" + at + ", " + picture() + ");\n";
        rankEntry = glue.addKernel(
                "ranks" + at,
                RANK_THREADS,
                "  " + template("rankTile", "In" + input) + "(a.in" + input + ", a.mask" + input + end);
        selectEntry = glue.addKernel(
                "histograms" + at,
                WARP * WARPS,
                "  " + template("selectByHistograms", "In" + input, pass.paired()) + "(a.in" + input + ", "
                        + Glue.mask(input) + ", " + changes + ", " + reducer.rank() + end);
    }

    private int tiles(View output, Mask mask) {
        int across = ceilDiv(output.width(), tileSide(mask.width()));
        return Math.toIntExact((long) across * ceilDiv(output.height(), tileSide(mask.height())) * channels);
    }

    private int tilesInLaunch(View output, Mask mask) {
        int tiles = tiles(output, mask);
        int launches = ceilDiv(tiles, Math.max(1, MOST_WORKING_BYTES / pass.tileBytes(mask)));
        return ceilDiv(tiles, launches);
    }

    @Override
    long workingBytes(View output, Mask mask) {
        return tilesInLaunch(output, mask) * pass.tileBytes(mask);
    }

    @Override
    void launch(Call call, Mask mask, long scratch, ByteBuffer to, GridLauncher grids) {
        View output = call.output();
        int columns = tileSide(mask.width());
        putPicture(to, scratch, 0, output.width(), 0, output.height());
        to.putLong(at + MEMORY, scratch + imageBytes(output, mask)).putLong(at + TILE_BYTES, pass.tileBytes(mask));
        to.putInt(at + TILES_ACROSS, ceilDiv(output.width(), columns));
        to.putInt(at + COLUMNS, columns).putInt(at + ROWS, tileSide(mask.height()));
        int tiles = tiles(output, mask);
        for (int first = 0, count; first < tiles; first += count) {
            count = Math.min(tilesInLaunch(output, mask), tiles - first);
            to.putInt(at + FIRST_TILE, first);
            grids.launch(rankEntry, count, 1, RANK_THREADS, 1, 0);
            grids.launch(selectEntry, count * (columns / pass.blockColumns()), 1, WARP, WARPS, 0);
        }
    }
}
