package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Input;
import filtersmith.processor.internal.ir.Target;
import java.util.Map;
import java.util.Set;

/** What the runtime's {@code KernelTraits} reports, and how to unroll each loop. A wrong guess costs only speed. */
public record Traits(
        Set<Input> computedInputs,
        Set<Array> computedArrays,
        boolean wholePixels,
        int cost,
        int costPerCell,
        int reads,
        Map<Target, Unrolling> loops) {}
