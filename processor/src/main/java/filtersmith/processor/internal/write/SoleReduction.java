package filtersmith.processor.internal.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Quotient;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Recognises a kernel that only returns a reduction, or its integer quotient, which the CPU runs on packed rows. */
final class SoleReduction {
    private SoleReduction() {}

    /** Returns the row loop's methods that say so. */
    static List<MethodSpec> of(KernelProgram program) {
        List<Stmt> body = program.main().body().statements();
        if (body.size() != 1
                || !(body.get(0) instanceof Stmt.Return exit)
                || exit.value() == null
                || program.reductions().size() != 1) {
            return List.of();
        }
        Expr result = uncast(exit.value());
        Quotient quotient = Quotient.of(result).orElse(new Quotient(result, Expr.Literal.of(1), false));
        Optional<CodeBlock> divisor = sharedInt(uncast(quotient.divisor()), program);
        if (divisor.isEmpty() || !(uncast(quotient.dividend()) instanceof Expr.Reduce)) {
            return List.of();
        }
        ClassName list = ClassName.get(List.class);
        MethodSpec divides = override("divisorOfSoleReduction", TypeName.INT, divisor.get())
                .addParameter(ParameterizedTypeName.get(list, Api.MASK), "masks")
                .addParameter(ParameterizedTypeName.get(list, ClassName.OBJECT), "values")
                .build();
        MethodSpec rounds = override("roundsSoleReduction", TypeName.BOOLEAN, CodeBlock.of("true"))
                .build();
        return quotient.rounds() ? List.of(divides, rounds) : List.of(divides);
    }

    private static MethodSpec.Builder override(String name, TypeName type, CodeBlock result) {
        return MethodSpec.methodBuilder(name)
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(type)
                .addStatement("return $L", result);
    }

    private static Optional<CodeBlock> sharedInt(Expr expr, KernelProgram program) {
        if (expr instanceof Expr.Literal literal
                && literal.value().longValue() == literal.value().intValue()) {
            return Optional.of(CodeBlock.of("$L", literal.value().intValue()));
        }
        if (expr instanceof Expr.Read read
                && read.type() == Type.INT
                && program.values().contains(read.variable())) {
            return Optional.of(
                    CodeBlock.of("(int) values.get($L)", program.values().indexOf(read.variable())));
        }
        if (expr instanceof Expr.Shape shape && shape.method().equals("count")) {
            return Optional.of(
                    CodeBlock.of("masks.get($L).count()", shape.input().index()));
        }
        return Optional.empty();
    }

    /** Drops the casts between int and long, which change no value that fits an int. */
    private static Expr uncast(Expr expr) {
        return expr instanceof Expr.Convert cast && isIntOrLong(cast) && isIntOrLong(cast.operand())
                ? uncast(cast.operand())
                : expr;
    }

    private static boolean isIntOrLong(Expr expr) {
        return expr.type() == Type.INT || expr.type() == Type.LONG;
    }
}
