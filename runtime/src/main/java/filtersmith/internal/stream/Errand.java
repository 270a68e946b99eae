package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.exec.PrimitivePass;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One stage of a run in tiles. It needs only the graph's inputs, and what earlier errands have finished. */
sealed interface Errand {
    /** Returns the nodes whose pixels or tallies it fetches. */
    List<Node> sources();

    /** Returns the nodes that it finishes. */
    List<Node> targets();

    default boolean measures() {
        return targets().get(0).measures();
    }

    /**
     * A visit for each tile of an area.
     *
     * @param targets images of one size, or measurements that run for the same pixels
     */
    record InTiles(List<Node> targets, Area area, Visit visit) implements Errand {
        @Override
        public List<Node> sources() {
            return visit.sources();
        }

        InTiles within(Area part) {
            return new InTiles(targets, part, visit);
        }
    }

    /** A primitive or a loop, which runs on a device whose budget holds all its images, or else on the host. */
    record InOnePiece(PrimitivePass pass, @Nullable Backend device) implements Errand {
        @Override
        public List<Node> sources() {
            return pass.sources();
        }

        @Override
        public List<Node> targets() {
            return pass.targets();
        }
    }
}
