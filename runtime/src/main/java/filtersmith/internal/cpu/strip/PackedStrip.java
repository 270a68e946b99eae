package filtersmith.internal.cpu.strip;

import filtersmith.Layout;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.packed.PackedOrder;
import filtersmith.internal.cpu.packed.PackedSums;
import filtersmith.internal.cpu.reduce.RowReducer;
import filtersmith.internal.cpu.rows.Padding;
import filtersmith.internal.cpu.rows.RowShape;
import filtersmith.internal.cpu.rows.Words;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.InputDefinition.Kind;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Reduction;
import filtersmith.spi.RowLoop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a kernel that only returns a reduction, such as a box, a convolution or a dilation. No row loop needs its
 * samples, so they stay packed in {@link Words} from image to image, all channels together.
 */
final class PackedStrip implements Strip {
    private final Call call;
    private final RowReducer reducer;
    private final int left;
    private final int length;

    /** For AC4: ones in every alpha sample, and a buffer for the row that they come from. */
    private final byte[] alphaBits;

    private final byte[] alphaRow;

    private PackedStrip(Call call, RowReducer reducer, int left, int count) {
        View output = call.output();
        this.call = call;
        this.reducer = reducer;
        this.left = left;
        this.length = count * output.pixelBytes();
        RowShape alphaShape = RowShape.packed(output.layout() == Layout.AC4 ? count : 0, output.pixelBytes());
        this.alphaBits = (byte[]) alphaShape.newRow();
        this.alphaRow = (byte[]) alphaShape.newRow();
        for (int at = 0; at < alphaShape.length(); at++) {
            alphaBits[at] = (byte) (at / output.type().bytes() % 4 == 3 ? -1 : 0);
        }
    }

    static boolean maySuit(KernelNode node, RowLoop loop) {
        Shape input = node.inputs().get(0).shape();
        int divisor = divisorOf(node.binding(), loop);
        return divisor >= 1
                && node.inputs().size() == 1
                && node.computedChannels() == input.layout().filteredChannels()
                && node.binding().definition().inputs().get(0).kind() == Kind.WINDOW
                && input.type() == node.shape().type()
                && input.layout() == node.shape().layout()
                && switch (node.kernel().reductions().get(0).operation()) {
                    case MIN, MAX, PERCENTILE -> divisor == 1;
                    case SUM, CONVOLVE, CONVOLVE_SEPARABLE ->
                        node.kernel().samples().get(0) == NumberKind.INT;
                    case MEAN, SUM_OF_SQUARES, RESAMPLE -> false;
                };
    }

    private static int divisorOf(Binding binding, RowLoop loop) {
        return loop.divisorOfSoleReduction(binding.masks(), binding.values());
    }

    /** Takes a call that {@link #maySuit}, and returns null if it needs its row loop after all. */
    static @Nullable Strip of(Call call, RowLoop loop, int left, int count) {
        Reduction reduction = call.kernel().reductions().get(0);
        List<Object> weights =
                reduction.weights().stream().map(call.binding().values()::get).toList();
        Padding padding = new Padding(call, 0, left, count);
        RowReducer reducer = reduction.operation().picksSample()
                ? PackedOrder.of(reduction, call.binding(), padding, count)
                : PackedSums.of(weights, divisorOf(call.binding(), loop), loop.roundsSoleReduction(), padding, count);
        return reducer == null ? null : new PackedStrip(call, reducer, left, count);
    }

    @Override
    public void filter(int y) {
        byte[] row = (byte[]) reducer.reduce(y);
        View output = call.output();
        if (output.layout() == Layout.AC4) {
            // The input has the output's variant and size, so alpha is carried or kept.
            View alpha = call.alphaSource();
            System.arraycopy(
                    HostMemory.arrayOf(alpha.memory()), HostMemory.indexOf(alpha, left, y), alphaRow, 0, length);
            // The row may be a cached one, but no colour is ever computed from its alpha.
            Words.blend(row, alphaRow, alphaBits, length);
        }
        System.arraycopy(row, 0, HostMemory.arrayOf(output.memory()), HostMemory.indexOf(output, left, y), length);
    }
}
