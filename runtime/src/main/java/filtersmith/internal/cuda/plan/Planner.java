package filtersmith.internal.cuda.plan;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.KernelNode;
import java.util.ArrayList;
import java.util.List;

/** Joins filters into kernels, and chooses a schedule for each. It needs no GPU. */
public final class Planner implements Grouping {
    public static final Planner INSTANCE = new Planner();

    /** Kernels count rows, and the samples of a row, in ints, with room for a mask and a block beyond the end. */
    private static final long MOST_SAMPLES_A_SIDE = Integer.MAX_VALUE - (1 << 24);

    private record NodeKind(Binding binding, List<String> variants, Alpha alpha) {}

    private Planner() {}

    @Override
    public Object kindOf(KernelNode node) {
        List<String> variants = new ArrayList<>(List.of(node.shape().variant()));
        node.inputs().forEach(input -> variants.add(input.shape().variant()));
        return new NodeKind(node.binding(), variants, node.alpha());
    }

    @Override
    public List<Group> divide(List<KernelNode> line) {
        return FusedKernel.divide(line);
    }

    public static Program programFor(Call call) {
        checkSize(call.output());
        for (int i = 0; i < call.inputs().size(); i++) {
            checkSize(call.inputs().get(i));
        }
        return ((FusedKernel) call.pass().group()).schedule().programFor(call);
    }

    static Schedule choose(Task task) {
        TileShape shape = TileShape.choose(task);
        if (shape != null) {
            return new TileSchedule(task, shape);
        }
        return RunSchedule.suits(task) ? new RunSchedule(task) : new PixelSchedule(task);
    }

    private static void checkSize(View view) {
        if ((long) view.parentWidth() * view.layout().channels() > MOST_SAMPLES_A_SIDE
                || view.parentHeight() > MOST_SAMPLES_A_SIDE) {
            throw new IllegalArgumentException("A " + view.parentWidth() + "x" + view.parentHeight()
                    + " image is too long for the GPU, where a row or a column holds at most " + MOST_SAMPLES_A_SIDE
                    + " samples. Split the image.");
        }
    }
}
