package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.exec.PrimitivePass;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One stage of a run in tiles. It needs only the graph's inputs, and what earlier errands have finished. */
sealed interface Errand {
    /** Returns the nodes whose pixels it fetches. */
    List<Node> sources();

    /** What becomes of the parts that a visit computes. */
    enum Purpose {
        /** They make up an image on the host, for later errands. */
        HOLD,
        /** They are tallies, and are merged. */
        MEASURE,
        /** They go to the caller. */
        DELIVER
    }

    /**
     * A visit for each tile of an area. It has a budget for each device.
     *
     * @param targets one image, or measurements that run for the same pixels
     */
    record InTiles(Purpose purpose, List<Node> targets, Area area, Visit visit, List<TileBudget> budgets, TileSize size)
            implements Errand {
        @Override
        public List<Node> sources() {
            return visit.supplies().stream().map(Visit.Supply::source).toList();
        }
    }

    /** A primitive or a loop, which runs on a device whose budget holds all its images, or else on the host. */
    record InOnePiece(PrimitivePass pass, @Nullable Backend device) implements Errand {
        @Override
        public List<Node> sources() {
            return pass.sources();
        }
    }
}
