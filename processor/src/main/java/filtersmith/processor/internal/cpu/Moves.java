package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.KernelProgram.Position;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Signature;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Recognises a kernel that only returns its sampler's pixels, at even steps along each row, which the CPU can copy. */
public final class Moves {
    /** How a value changes from one sample of a row to the next. */
    private enum Change {
        NONE,
        /** By one amount for each pixel, in an int's arithmetic. */
        EVEN,
        ANY;

        Change or(Change other) {
            return compareTo(other) > 0 ? this : other;
        }
    }

    private final Map<Variable, Change> changes = new HashMap<>();

    private Moves(KernelProgram program) {
        program.positions()
                .forEach((position, variable) -> changes.put(
                        variable,
                        position == Position.X ? Change.EVEN : position == Position.Y ? Change.NONE : Change.ANY));
    }

    /** Returns, for such a kernel, one that gives the place that it reads as a long: the column above the row. */
    public static Optional<KernelProgram> placesOf(KernelProgram program) {
        if (!mayMove(program) || !new Moves(program).moves(program.main().body())) {
            return Optional.empty();
        }
        Function main = program.main();
        Signature signature = new Signature("place", Type.LONG, main.signature().parameters());
        Function places = new Function(main.line(), signature, placed(main.body()));
        return Optional.of(program.map(each -> each.signature().equals(main.signature()) ? places : each));
    }

    private static Stmt.Block placed(Stmt.Block block) {
        return new Stmt.Block(block.statements().stream()
                .map(each -> each.mapParts(expr -> each instanceof Stmt.Return ? placed(expr) : expr, Moves::placed))
                .toList());
    }

    private static Expr placed(Expr result) {
        if (result instanceof Expr.Conditional choice) {
            return new Expr.Conditional(choice.condition(), placed(choice.ifTrue()), placed(choice.ifFalse()));
        }
        Expr column = new Expr.Convert(Type.LONG, result.operands().get(0));
        Expr row = new Expr.Convert(Type.LONG, result.operands().get(1));
        return new Expr.Binary(
                Op.OR,
                new Expr.Binary(Op.SHIFT_LEFT, column, Expr.Literal.of(Integer.SIZE)),
                new Expr.Binary(Op.AND, row, new Expr.Literal(Type.LONG, 0xFFFF_FFFFL)));
    }

    private static boolean mayMove(KernelProgram program) {
        return program.main().signature().result() != Type.VOID
                && program.inputs().size() == 1
                && program.inputs().get(0).isSampler()
                && program.reductions().isEmpty()
                && program.helpers().stream()
                        .flatMap(helper -> Walk.expressions(helper.body()).stream())
                        .noneMatch(Expr.Sample.class::isInstance);
    }

    private boolean moves(Stmt statement) {
        if (statement instanceof Stmt.Block block) {
            return block.statements().stream().allMatch(this::moves);
        } else if (statement instanceof Stmt.Declare declare) {
            Change change = changeOf(declare.value());
            changes.put(declare.variable(), change);
            return change != Change.ANY;
        } else if (statement instanceof Stmt.If choice) {
            return changeOf(choice.condition()) == Change.NONE && moves(choice.then()) && moves(choice.otherwise());
        }
        return statement instanceof Stmt.Return exit && exit.value() != null && moves(exit.value());
    }

    private boolean moves(Expr result) {
        if (result instanceof Expr.Conditional choice) {
            return changeOf(choice.condition()) == Change.NONE && moves(choice.ifTrue()) && moves(choice.ifFalse());
        }
        return result instanceof Expr.Sample read
                && read.operands().size() == 2
                && read.operands().stream().noneMatch(place -> changeOf(place) == Change.ANY);
    }

    private Change changeOf(Expr expr) {
        if (expr instanceof Expr.Read read) {
            return changes.getOrDefault(read.variable(), Change.NONE);
        } else if (expr instanceof Expr.Sample || expr instanceof Expr.Write || expr instanceof Expr.SwitchValue) {
            return Change.ANY;
        }
        List<Change> operands = expr.operands().stream().map(this::changeOf).toList();
        Change greatest = operands.stream().reduce(Change.NONE, Change::or);
        return greatest == Change.EVEN && !keepsStepsEven(expr, operands) ? Change.ANY : greatest;
    }

    private static boolean keepsStepsEven(Expr expr, List<Change> operands) {
        if (expr.type() != Type.INT) {
            return false;
        } else if (expr instanceof Expr.Binary both) {
            return switch (both.op()) {
                case ADD, SUBTRACT -> true;
                case MULTIPLY -> operands.contains(Change.NONE);
                case SHIFT_LEFT -> operands.get(1) == Change.NONE;
                default -> false;
            };
        }
        // A condition that changes is no int, and so has changed in any way.
        return expr instanceof Expr.Conditional || (expr instanceof Expr.Unary unary && unary.op() == Op.NEGATE);
    }
}
