package filtersmith.processor.internal.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.processor.internal.model.KernelModel;
import filtersmith.processor.internal.model.Parameter;
import filtersmith.spi.Contract;
import filtersmith.spi.Fact;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** Moves a kernel's values between the author's types and the flat array that the runtime holds. */
final class ValueCode {
    private ValueCode() {}

    static TypeName typeOf(Parameter.Value value) {
        TypeElement declared = value.declared();
        return declared == null ? Api.typeOf(value.parts().get(0)) : ClassName.get(declared);
    }

    /** Returns the array's elements for a value that a variable holds. A record is kept as its components. */
    static List<CodeBlock> stored(Parameter.Value value, String variable) {
        return value.isRecord()
                ? value.members().stream()
                        .map(component -> CodeBlock.of("$L.$L()", variable, component))
                        .toList()
                : List.of(CodeBlock.of("$L", variable));
    }

    /** Returns the value, given the array's name. */
    static CodeBlock restored(Parameter.Value value, KernelModel kernel, String array) {
        CodeBlock parts = value.parts().stream()
                .map(part -> CodeBlock.of(
                        "($T) $L[$L]",
                        value.isRecord() ? Api.typeOf(part) : typeOf(value),
                        array,
                        kernel.program().values().indexOf(part)))
                .collect(CodeBlock.joining(", "));
        return value.isRecord() ? CodeBlock.of("new $T($L)", typeOf(value), parts) : parts;
    }

    static CodeBlock of(Fact fact) {
        return CodeBlock.of("new $T($T.$L, $L)", Fact.class, Fact.Kind.class, fact.kind(), fact.image());
    }

    /** Returns the statements that refuse an enum whose ordinals have changed. */
    static CodeBlock enumChecks(FilterModel filter) {
        CodeBlock.Builder checks = CodeBlock.builder();
        for (Parameter.Value value : filter.kernels().get(0).values()) {
            if (value.declared() != null && !value.isRecord()) {
                checks.add("$T.requireConstants($S, $T.class", Contract.class, filter.name(), typeOf(value));
                value.members().forEach(constant -> checks.add(", $S", constant));
                checks.add(");\n");
            }
        }
        return checks.build();
    }
}
