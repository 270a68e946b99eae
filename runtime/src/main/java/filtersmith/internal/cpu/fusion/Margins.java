package filtersmith.internal.cpu.fusion;

import filtersmith.Border;
import filtersmith.Mask;
import filtersmith.internal.cpu.reduce.ColumnReducers;
import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.KernelNode;
import filtersmith.spi.Reduction;
import filtersmith.spi.Reduction.Operation;

/**
 * How far from its own pixel a step reads one input.
 *
 * @param across the columns of the mask but one
 * @param block the rows of the blocks in which floating sums are taken, or 1. A sum may start again at its block's top
 * @param wraps whether it reads the other end of the image
 */
record Margins(int across, int up, int down, int block, boolean wraps) {
    static Margins of(KernelNode node, int parameter) {
        if (!(node.binding().footprint(parameter) instanceof Footprint.Around around)) {
            return new Margins(0, 0, 0, 1, false);
        }
        Mask mask = around.mask();
        int up = mask.anchorY();
        int down = mask.height() - 1 - up;
        // What lies above the first row is a reflection of what lies as far below it.
        boolean reflects = around.border() == Border.Mode.REFLECT || around.border() == Border.Mode.MIRROR;
        return new Margins(
                mask.width() - 1,
                reflects ? Math.max(up, down) : up,
                reflects ? Math.max(up, down) : down,
                sumsFloats(node, parameter) ? ColumnReducers.blockOfSums(mask.height()) : 1,
                around.reachesAcross());
    }

    private static boolean sumsFloats(KernelNode node, int parameter) {
        boolean sums = false;
        for (Reduction reduction : node.kernel().reductions()) {
            Operation operation = reduction.operation();
            sums |= reduction.input() == parameter
                    && (operation == Operation.SUM
                            || operation == Operation.MEAN
                            || operation == Operation.SUM_OF_SQUARES);
        }
        return sums && !node.inputs().get(parameter).shape().type().isInteger();
    }

    /** Returns the rows above its own that must still be there. A running sum reads the one that leaves its window. */
    int kept() {
        return up + block;
    }
}
