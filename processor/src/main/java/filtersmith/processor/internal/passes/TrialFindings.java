package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Target;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What one trial run through a kernel has found so far. */
final class TrialFindings {
    /** Keeps the analysis quick where helpers call one another a huge number of times. */
    private static final int MAX_CALLS = 100_000;

    private static final long MAX_COST = 1_000_000_000;

    final KernelProgram program;
    final Divisors divisors;
    final Map<Target, Unrolling> loops;
    final Set<KernelInput> computedInputs = new HashSet<>();
    final Set<Array> computedArrays = new HashSet<>();

    long cost;
    long costPerCell;
    int maskLoopDepth;
    int reads;

    /** Set when a loop that is not always unrolled reads a sample. */
    boolean readsInLoop;

    /** The iterations unrolled so far. Even those that fold to nothing take the compiler time. */
    long trips;

    /** Set when a loop proved less unrollable than this run had assumed. */
    boolean isStale;

    private int calls;

    TrialFindings(KernelProgram program, Map<Target, Unrolling> loops) {
        this.program = program;
        this.divisors = new Divisors(program);
        this.loops = loops;
    }

    void spend(long operations) {
        if (maskLoopDepth > 0) {
            costPerCell = Math.min(MAX_COST, costPerCell + operations);
        } else {
            cost = Math.min(MAX_COST, cost + operations);
        }
    }

    long totalCost() {
        return cost + costPerCell;
    }

    boolean mayCall() {
        return !isStale && ++calls <= MAX_CALLS;
    }

    /** Only the first demotion of a run counts, since what follows it rests on a wrong assumption. */
    void demote(Target loop, Unrolling unrolling) {
        if (!isStale) {
            loops.put(loop, unrolling);
            isStale = true;
        }
    }
}
