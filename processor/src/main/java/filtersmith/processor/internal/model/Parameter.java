package filtersmith.processor.internal.model;

import filtersmith.processor.internal.ir.Input;
import filtersmith.processor.internal.ir.Program;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;

/** One parameter of a kernel. */
public sealed interface Parameter {
    /** A window or sampler. */
    record Image(Input input, Pin pin, boolean isHalfSize) implements Parameter {
        public boolean takesMask() {
            return !input.isSampler() && input.radius() == null;
        }
    }

    /** A primitive or an array that is given when the filter is created. */
    record Value(Storage storage) implements Parameter {}

    /** A part of the output sample's place. */
    record Place(Program.Position position, Variable variable) implements Parameter {}
}
