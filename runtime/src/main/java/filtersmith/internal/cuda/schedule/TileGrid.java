package filtersmith.internal.cuda.schedule;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Area;
import java.util.List;

/**
 * One call's output, divided into tiles, whose windows lie wholly inside their images, and the frame around them.
 *
 * @param places the task's inputs and then the output, without their memory
 * @param inner the samples and rows that the tiles store
 * @param idleColumns threads that make each warp start on a cache line
 */
public record TileGrid(
        List<View> places,
        Alignment alignment,
        int firstSample,
        int firstRow,
        int tileColumns,
        int tileRows,
        Area inner,
        int idleColumns,
        int frameBlockRows,
        int gridColumns,
        long gridRows,
        int blockColumns) {
    /** Returns whether another call of the same task has this grid too. */
    boolean serves(Call call) {
        boolean alike = call.output().liesLike(places.get(places.size() - 1));
        for (int i = 0; alike && i < places.size() - 1; i++) {
            alike = Task.inputOf(call, i).liesLike(places.get(i));
        }
        return alike;
    }
}
