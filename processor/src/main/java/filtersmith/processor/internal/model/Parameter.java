package filtersmith.processor.internal.model;

import filtersmith.Resampling;
import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.ResamplingValue;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.spi.Fact;
import filtersmith.spi.Pin;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** One parameter of a kernel. */
public sealed interface Parameter {
    /** A window or sampler. */
    record Image(KernelInput input, Pin pin, boolean isHalfSize) implements Parameter {
        public boolean takesMask() {
            return !input.isSampler() && input.radius() == null;
        }
    }

    /**
     * What is given when the filter is created.
     *
     * @param declared its record or enum, if it is neither a primitive nor an array
     * @param parts what holds it in the program: one for each of a record's components, and an int for an enum
     */
    record Value(String name, @Nullable TypeElement declared, List<Storage> parts) implements Parameter {
        public Value(Storage storage) {
            this(storage.name(), null, List.of(storage));
        }

        /** Returns the type as Java spells it in full. */
        public String typeName() {
            if (parts.get(0) instanceof ResamplingValue) {
                return Resampling.class.getName();
            }
            return declared != null
                    ? declared.getQualifiedName().toString()
                    : parts.get(0).type() + (parts.get(0) instanceof Array ? "[]" : "");
        }

        public boolean isRecord() {
            return declared != null && declared.getKind() == ElementKind.RECORD;
        }

        /** Returns the names of a record's components, or of an enum's constants. */
        public List<String> members() {
            ElementKind kind = isRecord() ? ElementKind.RECORD_COMPONENT : ElementKind.ENUM_CONSTANT;
            return Stream.ofNullable(declared)
                    .flatMap(type -> type.getEnclosedElements().stream())
                    .filter(member -> member.getKind() == kind)
                    .map(member -> member.getSimpleName().toString())
                    .toList();
        }

        /** Returns a name for each part, for users to read. */
        List<String> labels() {
            return isRecord()
                    ? members().stream().map(each -> name + "." + each).toList()
                    : List.of(name);
        }
    }

    /** Where a measuring kernel adds. */
    record Accumulating(Accumulator accumulator) implements Parameter {}

    /** Something about the output that the runtime tells. */
    record Told(Fact fact, Variable variable) implements Parameter {}

    /** A part of the output sample's place. */
    record Place(KernelProgram.Position position, Variable variable) implements Parameter {}
}
