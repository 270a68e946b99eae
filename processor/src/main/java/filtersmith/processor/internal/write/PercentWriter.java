package filtersmith.processor.internal.write;

import com.palantir.javapoet.CodeBlock;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Storage;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the function with which the runtime works out the argument of {@code percentile} from a kernel's values. */
record PercentWriter(List<Storage> values, String parameter) {
    CodeBlock write(Expr percent) {
        return CodeBlock.of("$L -> $L", parameter, print(percent).text());
    }

    private Code print(Expr expr) {
        List<Code> operands = expr.operands().stream().map(this::print).toList();
        if (expr instanceof Expr.Literal literal) {
            return JavaExpressions.literal(literal);
        } else if (expr instanceof Expr.Read read) {
            return cast(read, Code.primary(parameter + ".get(" + values.indexOf(read.variable()) + ")"));
        } else if (expr instanceof Expr.Unary unary) {
            return Code.prefix(unary.op().symbol(), operands.get(0));
        } else if (expr instanceof Expr.Binary binary) {
            return Code.binary(operands.get(0), binary.op(), operands.get(1));
        } else if (expr instanceof Expr.Conditional) {
            return Code.conditional(operands.get(0), operands.get(1), operands.get(2));
        } else if (expr instanceof Expr.Library call) {
            return Code.primary(operands.stream()
                    .map(Code::text)
                    .collect(Collectors.joining(", ", call.owner() + "." + call.method() + "(", ")")));
        }
        return cast(expr, operands.get(0));
    }

    private static Code cast(Expr result, Code operand) {
        return Code.prefix("(" + result.type() + ") ", operand);
    }
}
