package filtersmith.internal.cuda.plan;

/**
 * Weighs a lead-in, which is computed anew for each read, against writing its image and reading that back. The
 * constants are fitted to measured chains.
 */
final class LeadInCost {
    /** Addressing, converting and packing one sample. */
    private static final int OVERHEAD = 2;

    /** Each sample beyond the first that an operation reads, which is often a load of its own. */
    private static final int FURTHER_READ = 4;

    /** The operations that are worth spending to keep one byte out of memory. */
    private static final int SAVED_BYTE = 10;

    /** Keeps long bodies apart even if read once, since spans unroll them and a sampler may enlarge its image. */
    private static final double FEWEST_REPEATS = 0.4;

    private LeadInCost() {}

    static boolean pays(Task task) {
        double reads = task.first().kernel().traits().reads();
        for (Reducer reducer : task.reducers()) {
            reads += readsOfEachSample(task, reducer);
        }
        long operations = task.leadInCost() + OVERHEAD;
        for (Stage stage : task.leadIn()) {
            operations += FURTHER_READ * Math.max(0, stage.kernel().traits().reads() - 1L);
        }
        return Math.max(FEWEST_REPEATS, reads - 1) * operations
                <= SAVED_BYTE * task.first().firstInput().format().type().bytes();
    }

    private static double readsOfEachSample(Task task, Reducer reducer) {
        if (!RunSchedule.isLarge(reducer)) {
            // A median goes over its cells again for each bit.
            int rounds = reducer.isMedian()
                    ? Byte.SIZE * reducer.input().format().type().bytes()
                    : 1;
            return (double) rounds * reducer.input().cells();
        }
        if (ShapePass.suits(reducer)) {
            return ShapePass.readsOfEachSample(reducer);
        }
        return RunShape.hasColumnPass(reducer)
                ? ColumnPass.readsOfEachSample(reducer)
                : RunSchedule.shapeFor(task).readsOfEachSample(reducer.input().mask());
    }
}
