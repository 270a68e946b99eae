package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Type;
import java.util.List;

/** Computes what is known at compile time, beyond what Java calls constant: tables, lengths and fixed windows too. */
public final class Folding {
    private Folding() {}

    /** Returns a literal if the operands are literals and settle the value. Otherwise, returns the expression. */
    public static Expr of(Expr expr) {
        if (!expr.operands().stream().allMatch(Literal.class::isInstance)) {
            return expr;
        }
        List<Integer> ints = expr.operands().stream()
                .map(each -> ((Literal) each).value().intValue())
                .toList();
        if (expr instanceof Expr.Binary binary) {
            return Constants.binary(binary.op(), binary.left(), binary.right());
        } else if (expr instanceof Expr.Unary unary) {
            return Constants.unary(unary.op(), unary.operand());
        } else if (expr instanceof Expr.Convert convert) {
            return Constants.convert(convert.operand(), convert.type());
        } else if (expr instanceof Expr.Access access) {
            return access(access, ints);
        } else if (expr instanceof Expr.Shape shape) {
            return shape(shape, ints);
        }
        return expr instanceof Expr.Library call && call.type() == Type.INT ? library(call, ints) : expr;
    }

    /** Leaves an index that is out of range to fault when the kernel runs. */
    private static Expr access(Expr.Access access, List<Integer> indexes) {
        List<Integer> lengths = access.array().lengths();
        int flat = 0;
        for (int i = 0; i < indexes.size(); i++) {
            if (lengths.isEmpty() || Integer.compareUnsigned(indexes.get(i), lengths.get(i)) >= 0) {
                return access;
            }
            flat = flat * lengths.get(i) + indexes.get(i);
        }
        if (access instanceof Expr.Length) {
            return lengths.isEmpty() ? access : Literal.of(lengths.get(indexes.size()));
        }
        return access.array() instanceof Array.Table table ? table.elements().get(flat) : access;
    }

    private static Expr shape(Expr.Shape shape, List<Integer> offset) {
        KernelInput.Radius radius = shape.input().radius();
        if (radius == null) {
            return shape;
        }
        return switch (shape.method()) {
            case "minDx" -> Literal.of(-radius.x());
            case "maxDx" -> Literal.of(radius.x());
            case "minDy" -> Literal.of(-radius.y());
            case "maxDy" -> Literal.of(radius.y());
            case "count" -> Literal.of(radius.width() * radius.height());
            default ->
                Literal.of(Math.abs(offset.get(0).longValue()) <= radius.x()
                        && Math.abs(offset.get(1).longValue()) <= radius.y());
        };
    }

    /** Folds the methods that turn up in loop bounds. */
    private static Expr library(Expr.Library call, List<Integer> arguments) {
        return switch (call.method()) {
            case "abs" -> Literal.of(Math.abs(arguments.get(0)));
            case "min" -> Literal.of(Math.min(arguments.get(0), arguments.get(1)));
            case "max" -> Literal.of(Math.max(arguments.get(0), arguments.get(1)));
            default -> call;
        };
    }
}
