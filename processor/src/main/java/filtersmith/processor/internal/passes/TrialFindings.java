package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Target;
import filtersmith.spi.LockstepTraits.Amount;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one trial run through a kernel has found so far. */
final class TrialFindings {
    /** Beyond this many operations, NVRTC takes longer than unrolling a loop is worth. */
    static final int MOST_UNROLLED = 3000;

    /** About how often the compiler repeats the innermost loop over a mask. */
    private static final int MASK_COPIES = 4;

    /** Keeps the analysis quick where helpers call one another a huge number of times. */
    private static final int MAX_CALLS = 100_000;

    private static final long MAX_COST = 1_000_000_000;

    final KernelProgram program;
    final Divisors divisors;
    final Map<Target, Unrolling> loops;
    final int mostUnrolled;

    /** The statements of a lockstep form that each channel runs for itself. */
    final Set<Stmt> perChannel;

    final Set<KernelInput> computedInputs = new HashSet<>();
    final Set<Array> computedArrays = new HashSet<>();

    /** Set for a run that takes values as fixed, and tells cells apart. */
    @Nullable
    SharedWork work;

    long cost;
    long costPerCell;
    Amount code = new Amount(0, 0);
    boolean isPerChannel;
    int maskLoopDepth;
    int reads;

    /** Set when a loop that is not always unrolled reads a sample. */
    boolean readsInLoop;

    /** The iterations unrolled so far. Even those that fold to nothing take the compiler time. */
    long trips;

    /** Set when a loop proved less unrollable than this run had assumed. */
    boolean isStale;

    private int calls;

    TrialFindings(KernelProgram program, Map<Target, Unrolling> loops, int mostUnrolled, Set<Stmt> perChannel) {
        this.program = program;
        this.divisors = new Divisors(program);
        this.loops = loops;
        this.mostUnrolled = mostUnrolled;
        this.perChannel = perChannel;
    }

    void spend(long operations) {
        long added = operations * (maskLoopDepth > 0 ? MASK_COPIES : 1);
        code = isPerChannel
                ? new Amount(code.shared(), (int) Math.min(MAX_COST, code.perChannel() + added))
                : new Amount((int) Math.min(MAX_COST, code.shared() + added), code.perChannel());
        repeat(operations);
    }

    /** Counts an operation on something that varies, and returns its result. */
    Knowledge spend(Object operation, List<Knowledge> operands, int operations) {
        if (work == null) {
            spend(operations);
        } else if (operands.contains(Knowledge.Unknown.UNKNOWN)) {
            work.operations += operations;
        } else {
            return work.apply(operation, operands, operations);
        }
        return Knowledge.Unknown.UNKNOWN;
    }

    /** Counts operations that take time, but add no code. */
    void repeat(long operations) {
        if (maskLoopDepth > 0) {
            costPerCell = Math.min(MAX_COST, costPerCell + operations);
        } else {
            cost = Math.min(MAX_COST, cost + operations);
        }
    }

    double workSoFar() {
        return work == null ? 0 : work.operations;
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
