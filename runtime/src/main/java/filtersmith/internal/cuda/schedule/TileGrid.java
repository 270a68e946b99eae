package filtersmith.internal.cuda.schedule;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Area;
import java.util.List;

/**
 * One call's pixels, divided into tiles, whose windows lie wholly inside their images, and the frame around them.
 *
 * @param places the task's inputs and then its outputs, without their memory
 * @param areas where each output lies
 * @param inner the samples and rows that the tiles store
 * @param idleColumns threads that make each warp start on a cache line
 * @param frameParts those of a {@link StagedFrame}; empty if each thread of the frame computes a sample by itself
 */
public record TileGrid(
        List<View> places,
        List<Area> areas,
        Alignment alignment,
        int firstSample,
        int firstRow,
        int tileColumns,
        int tileRows,
        Area inner,
        int idleColumns,
        List<StagedFrame.Part> frameParts,
        int frameBlocks,
        int gridColumns,
        int blockColumns) {
    /** Returns whether another call of the same task has this grid too. */
    boolean serves(Call call) {
        int inputs = places.size() - areas.size();
        boolean alike = true;
        // The area of a lone output follows from its size.
        for (int i = 0; alike && i < areas.size(); i++) {
            alike = call.outputs().get(i).liesLike(places.get(inputs + i))
                    && (areas.size() == 1 || Task.areaOf(call, i).equals(areas.get(i)));
        }
        for (int i = 0; alike && i < inputs; i++) {
            alike = Task.inputOf(call, i).liesLike(places.get(i));
        }
        return alike;
    }
}
