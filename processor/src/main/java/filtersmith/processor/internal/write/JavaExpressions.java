package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import java.util.List;
import java.util.stream.Collectors;

/** Prints expressions as Java, with every conversion as a cast, so that no context changes their meaning. */
record JavaExpressions(RowSetup setup, JavaInputs inputs, JavaTables tables, StatementPrinter statements) {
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
        Names names = setup.names;
        if (expr instanceof Expr.Literal literal) {
            return literal(literal);
        } else if (expr instanceof Expr.Read read) {
            return Code.primary(names.of(read.variable()));
        } else if (expr instanceof Expr.ArrayArgument argument) {
            return Code.primary(names.of(argument.array()));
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
        } else if (expr instanceof Expr.Compound compound) {
            return Code.assignment(print(compound.target()), compound.op().symbol() + "=", print(compound.value()));
        } else if (expr instanceof Expr.Increment increment) {
            return Code.increment(print(increment.target()), increment.op(), increment.isPostfix());
        } else if (expr instanceof Expr.Sample sample) {
            return Code.primary(inputs.sample(sample, list(sample.operands())));
        } else if (expr instanceof Expr.Shape shape) {
            return Code.primary(inputs.shape(shape, list(shape.operands())));
        } else if (expr instanceof Expr.Reduce reduce) {
            return Code.primary(inputs.reduction(reduce));
        } else if (expr instanceof Expr.Library call) {
            return Code.primary(call.owner() + "." + call.method() + "(" + list(call.operands()) + ")");
        } else if (expr instanceof Expr.Pixel pixel) {
            Code chosen = print(pixel.operands().get(pixel.operands().size() - 1));
            for (int i = pixel.operands().size() - 2; i >= 0; i--) {
                chosen = Code.conditional(
                        Code.primary(inputs.channel() + " == " + i), print(pixel.operands().get(i)), chosen);
            }
            return chosen;
        } else if (expr instanceof Expr.Call call) {
            String arguments = call.operands().isEmpty() ? "" : ", " + list(call.operands());
            return Code.primary(names.of(call.callee(), call.callee().name()) + "(" + setup.pixel + arguments + ")");
        }
        return Code.primary("(" + statements.switchValue((Expr.SwitchValue) expr) + ")");
    }

    private String indexed(Expr.Access access) {
        Array array = access.array();
        String name = array instanceof Array.Value value
                ? inputs.array(value)
                : array instanceof Array.Table table ? tables.reference(table) : setup.names.of(array);
        return name
                + access.operands().stream()
                        .map(index -> "[" + print(index).text() + "]")
                        .collect(Collectors.joining());
    }

    private String list(List<Expr> operands) {
        return operands.stream().map(each -> print(each).text()).collect(Collectors.joining(", "));
    }
}
