package filtersmith.internal.cuda.schedule;

import filtersmith.spi.NumberKind;

/** Estimates of what a tile costs, in operations. */
final class TileCost {
    private static final int STORE = 3;
    /** Floats pass from one stage to the next as they are; integers are rounded, packed and unpacked. */
    private static final int STAGED_INTEGER = 2;
    /** Rounding a float is one slow instruction, which a halo repeats. */
    private static final int ROUNDING = 8;
    /** Accesses of under 16 bytes fall short of the memory's speed by about this. */
    private static final double NARROW = 1.15;

    private TileCost() {}

    /** Returns the operations that one thread unrolls to. */
    static long operations(Task task, TileShape shape) {
        return operations(task, shape, 0);
    }

    private static long operations(Task task, TileShape shape, int rounding) {
        long operations = 0;
        for (int number = 0; number < task.stages().size(); number++) {
            StageKind stage = task.stages().get(number);
            Reach later = task.reachAfter(number);
            int samples = shape.samplesOf(task, stage.output())
                    + (later.width() - 1) * stage.output().channels();
            long cost = stage.bodyCost();
            if (number == task.lastNumber()) {
                cost += STORE;
            } else if (stage.output().type().isInteger()) {
                NumberKind result = stage.kernel().result();
                boolean rounds =
                        (result == NumberKind.FLOAT || result == NumberKind.DOUBLE) && !later.equals(Reach.NONE);
                cost += STAGED_INTEGER + (rounds ? rounding : 0);
            }
            for (ReductionKind reduction : stage.reductions()) {
                DotProducts dots = DotProducts.of(reduction);
                cost += dots == null ? reduction.plainCost(samples) : dots.cost();
            }
            operations += cost * samples * (shape.rows() + later.height() - 1);
        }
        return operations;
    }

    /** Returns the time for one pixel, which is that of the arithmetic or of the memory, whichever is longer. */
    static double time(Task task, TileShape shape) {
        double pixels = (double) shape.samples() * shape.rows() / task.output().channels();
        double memory = Cost.ofMemory(task) * (shape.rowBytes(task, task.output()) % 16 == 0 ? 1 : NARROW);
        return Math.max(memory, (operations(task, shape, ROUNDING) + shape.words(task, 0)) / pixels);
    }
}
