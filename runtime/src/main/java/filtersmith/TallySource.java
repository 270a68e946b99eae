package filtersmith;

import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;

/** What the results of one measurement share: a tally, or a place in a graph that is being recorded. */
sealed interface TallySource permits HeldTally, PendingTally {
    TallyLayout layout();

    /** Returns the numbers, or throws an IllegalStateException if there are none to read. */
    Tally read();

    Image toImage(Readout readout);

    void close();
}
