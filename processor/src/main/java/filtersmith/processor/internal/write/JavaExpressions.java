package filtersmith.processor.internal.write;

import filtersmith.processor.internal.cpu.Snippets;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Storage;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints the expressions of flat code as Java, with every conversion as a cast, so that no context changes their meaning. */
record JavaExpressions(Function<Storage, String> names) {
    static Code literal(Expr.Literal literal) {
        Number value = literal.value();
        return switch (literal.type()) {
            case VOID, BOOLEAN -> Code.primary(Boolean.toString(!literal.isZero()));
            case BYTE, SHORT, CHAR -> new Code("(" + literal.type() + ") " + value, Code.PREFIX);
            case INT -> Code.number(value.toString());
            case LONG -> Code.number(value + "L");
            case FLOAT -> floating(value, "Float", "f");
            case DOUBLE -> floating(value, "Double", "");
        };
    }

    private static Code floating(Number value, String owner, String suffix) {
        double wide = value.doubleValue();
        if (Double.isFinite(wide)) {
            return Code.number(value + suffix);
        }
        String constant = Double.isNaN(wide) ? "NaN" : wide > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
        return Code.primary("java.lang." + owner + "." + constant);
    }

    Code print(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return literal(literal);
        } else if (expr instanceof Expr.Read read) {
            return Code.primary(names.apply(read.variable()));
        } else if (expr instanceof Expr.Access access) {
            return Code.primary(indexed(access) + (access instanceof Expr.Length ? ".length" : ""));
        } else if (expr instanceof Expr.Unary unary) {
            return Code.prefix(unary.op().symbol(), print(unary.operand()));
        } else if (expr instanceof Expr.Binary binary) {
            return Code.binary(print(binary.left()), binary.op(), print(binary.right()));
        } else if (expr instanceof Expr.Convert convert) {
            return Code.prefix("(" + convert.type() + ") ", print(convert.operand()));
        } else if (expr instanceof Expr.Conditional choice) {
            return Code.conditional(print(choice.condition()), print(choice.ifTrue()), print(choice.ifFalse()));
        } else if (expr instanceof Expr.Assign assign) {
            return Code.assignment(print(assign.target()), "=", print(assign.value()));
        } else if (expr instanceof Expr.Shape shape) {
            return shape(shape);
        }
        Expr.Library call = (Expr.Library) expr;
        if (Snippets.isSnippet(call)) {
            return Code.primary(call.method()
                    .formatted(call.operands().stream()
                            .map(each -> print(each).atLeast(Op.ADD.precedence()))
                            .toArray()));
        }
        return Code.primary(call.owner() + "." + call.method() + "(" + list(call.operands()) + ")");
    }

    private Code shape(Expr.Shape shape) {
        String mask = Snippets.mask(shape.input());
        return switch (shape.method()) {
            case "minDx" -> Code.prefix("-", Code.primary(mask + ".anchorX()"));
            case "minDy" -> Code.prefix("-", Code.primary(mask + ".anchorY()"));
            case "maxDx" -> new Code(mask + ".width() - 1 - " + mask + ".anchorX()", Op.SUBTRACT.precedence());
            case "maxDy" -> new Code(mask + ".height() - 1 - " + mask + ".anchorY()", Op.SUBTRACT.precedence());
            default ->
                Code.primary((shape.input().isSampler() ? Snippets.sampler(shape.input()) : mask) + "." + shape.method()
                        + "(" + list(shape.operands()) + ")");
        };
    }

    private String indexed(Expr.Access access) {
        return names.apply(access.array())
                + access.operands().stream()
                        .map(index -> "[" + print(index).text() + "]")
                        .collect(Collectors.joining());
    }

    private String list(List<Expr> operands) {
        return operands.stream().map(each -> print(each).text()).collect(Collectors.joining(", "));
    }
}
