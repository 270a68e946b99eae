package filtersmith.processor.internal.model;

import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.spi.Pin;

/** One parameter of a kernel. */
public sealed interface Parameter {
    /** A window or sampler. */
    record Image(KernelInput input, Pin pin, boolean isHalfSize) implements Parameter {
        public boolean takesMask() {
            return !input.isSampler() && input.radius() == null;
        }
    }

    /** A primitive or an array that is given when the filter is created. */
    record Value(Storage storage) implements Parameter {}

    /** A part of the output sample's place. */
    record Place(KernelProgram.Position position, Variable variable) implements Parameter {}
}
