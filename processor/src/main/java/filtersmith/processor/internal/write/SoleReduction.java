package filtersmith.processor.internal.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Recognises a kernel that only returns a reduction, or its integer quotient, which the CPU runs on packed rows. */
final class SoleReduction {
    private SoleReduction() {}

    /** Returns the row loop's method that says so. */
    static Optional<MethodSpec> of(KernelProgram program) {
        ClassName list = ClassName.get(List.class);
        return divisor(program)
                .map(divisor -> MethodSpec.methodBuilder("divisorOfSoleReduction")
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PUBLIC)
                        .returns(TypeName.INT)
                        .addParameter(ParameterizedTypeName.get(list, Api.MASK), "masks")
                        .addParameter(ParameterizedTypeName.get(list, ClassName.OBJECT), "values")
                        .addStatement("return $L", divisor)
                        .build());
    }

    private static Optional<CodeBlock> divisor(KernelProgram program) {
        List<Stmt> body = program.main().body().statements();
        if (body.size() != 1
                || !(body.get(0) instanceof Stmt.Return exit)
                || exit.value() == null
                || program.reductions().size() != 1) {
            return Optional.empty();
        }
        Expr result = uncast(exit.value());
        if (result instanceof Expr.Reduce) {
            return Optional.of(CodeBlock.of("1"));
        }
        return result instanceof Expr.Binary division
                        && division.op() == Op.DIVIDE
                        && division.type().isInteger()
                        && uncast(division.left()) instanceof Expr.Reduce
                ? sharedInt(uncast(division.right()), program)
                : Optional.empty();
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
