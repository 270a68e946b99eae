package filtersmith.internal.cuda.emit;

import filtersmith.KernelFaultException;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.DistanceTransform;
import filtersmith.internal.graph.Hysteresis;
import filtersmith.internal.graph.Labelling;
import filtersmith.internal.graph.Primitive;
import filtersmith.internal.graph.Readout;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The hand-written kernels of a primitive, for one call.
 *
 * @param fault what it means if they record one; null if they cannot with these images, so that nothing waits for them
 */
public record PrimitiveProgram(
        KernelSource source,
        Consumer<Launcher> launches,
        @Nullable Supplier<KernelFaultException> fault) {
    public static PrimitiveProgram of(Primitive operation, List<View> inputs, View output) {
        if (operation instanceof Readout readout) {
            return ReadoutKernel.program(readout, inputs.get(0), output);
        } else if (operation instanceof Labelling labelling) {
            return new ObjectKernels(inputs.get(0), output).program(labelling);
        } else if (operation instanceof Hysteresis hysteresis) {
            return new ObjectKernels(inputs.get(0), output).program(hysteresis);
        } else if (operation instanceof DistanceTransform) {
            return new DistanceKernels(inputs.get(0), output).program();
        }
        throw new AssertionError(operation);
    }
}
