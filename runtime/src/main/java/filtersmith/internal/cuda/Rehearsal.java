package filtersmith.internal.cuda;

import filtersmith.Border;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.compile.KernelCache;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Domain;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.KernelTraits;
import filtersmith.spi.LockstepTraits;
import filtersmith.spi.LockstepTraits.Amount;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Pin;
import filtersmith.spi.Reduction;
import filtersmith.spi.Reduction.Operation;
import java.io.InputStream;
import java.util.List;

/**
 * Plans a few made-up filters while the driver starts. A new JVM takes 80 ms to load and link the planner, which the
 * first call of a cached kernel would otherwise wait for.
 */
final class Rehearsal {
    private static final int SIDE = 64;

    private Rehearsal() {}

    static void start() {
        Thread thread = new Thread(Rehearsal::run, "filtersmith-rehearsal");
        thread.setDaemon(true);
        thread.start();
    }

    static void run() {
        for (Mask mask : List.of(Mask.square(3), Mask.square(19), Mask.disk(9))) {
            plan(mask, new Reduction(Operation.MAX, 0, NumberKind.INT, List.of(), null));
            plan(mask, new Reduction(Operation.CONVOLVE, 0, NumberKind.LONG, List.of(0), null));
        }
    }

    private static void plan(Mask mask, Reduction reduction) {
        List<PixelType> types = List.of(PixelType.U8);
        KernelDefinition kernel = new KernelDefinition(
                types,
                List.of(Layout.C1),
                List.of(NumberKind.INT),
                NumberKind.INT,
                1,
                List.of(reduction),
                new KernelTraits(
                        List.of(),
                        List.of(),
                        List.of(1),
                        false,
                        false,
                        true,
                        1,
                        0,
                        1,
                        0,
                        false,
                        false,
                        List.of(),
                        List.of(),
                        new LockstepTraits(new Amount(0, 1), new Amount(0, 1), new Amount(0, 0), true)),
                "rehearse",
                () -> row -> {},
                (inputs, values, x, y, channel) -> 0);
        Pin free = new Pin(null, null);
        FilterDefinition definition = new FilterDefinition(
                "Rehearsal",
                InputStream::nullInputStream,
                types,
                List.of(Layout.C1),
                List.of(new InputDefinition("in", InputDefinition.Kind.WINDOW, free, null)),
                free,
                List.of("weights", "divisor"),
                List.of(kernel),
                null);
        Binding binding = new Binding(
                definition, List.of(mask), List.of(new int[mask.width() * mask.height()], 3), Border.REPLICATE);
        Shape shape = new Shape(PixelType.U8, Layout.C1, SIDE, SIDE);
        Dataflow.Builder flow = new Dataflow.Builder();
        KernelNode node = (KernelNode) flow.kernel(binding, List.of(flow.input(shape, Domain.whole(shape))), null);
        Pass pass = Pass.alone(Planner.INSTANCE, node, shape.area());
        Call call = new Call(pass, List.of(View.outline(shape)), View.outline(shape));
        KernelCache.keyOf(CudaGroup.programFor(call).source().text());
    }
}
