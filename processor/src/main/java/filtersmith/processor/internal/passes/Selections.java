package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Computes all sides of a short tree of decisions, and selects among the results. NVRTC does so for one decision, but
 * leaves several as branches, which a warp takes in turn, and across which a tile's samples cannot interleave.
 */
public final class Selections {
    /** A warp that takes one side of a longer tree saves more than its branches cost. */
    private static final int MOST_OPERATIONS = 32;

    private static final List<String> CHEAP_METHODS = List.of("abs", "min", "max");

    private final boolean hasEveryChannel;

    /** Takes whether each input has every channel that the kernel runs for. */
    Selections(boolean hasEveryChannel) {
        this.hasEveryChannel = hasEveryChannel;
    }

    /** Leaves all that may fault as it is, so that what has been proven of it still holds. */
    public Stmt.Block bodyOf(Function function) {
        return block(function.body());
    }

    private Stmt.Block block(Stmt.Block block) {
        List<Stmt> statements = block.statements();
        List<Stmt> result = new ArrayList<>();
        for (int i = 0; i < statements.size(); i++) {
            Stmt statement = statements.get(i);
            Optional<Expr> returned = returned(statements.subList(i, statements.size()));
            if (returned.isPresent() && pays(returned.get())) {
                result.add(new Stmt.Return(statement.line(), selected(returned.get())));
                break;
            }
            result.add(statement(statement));
        }
        return new Stmt.Block(result);
    }

    private Stmt statement(Stmt statement) {
        Optional<Stmt> assignments = statement instanceof Stmt.If choice && onlyAssigns(List.of(choice))
                ? asAssignments(choice)
                : Optional.empty();
        // In a loop, sides that are seldom taken add up.
        return assignments.orElseGet(
                () -> statement instanceof Stmt.Loop ? statement : statement.mapParts(this::value, this::block));
    }

    private Expr value(Expr expr) {
        if (expr instanceof Expr.Assign assign) {
            return new Expr.Assign(assign.target(), value(assign.value()));
        }
        return pays(expr) ? selected(expr) : expr;
    }

    /** Returns what some statements return, if they do nothing else. */
    private static Optional<Expr> returned(List<Stmt> statements) {
        if (statements.isEmpty() || statements.size() > MOST_OPERATIONS) {
            return Optional.empty();
        } else if (statements.get(0) instanceof Stmt.If choice) {
            List<Stmt> otherwise = Stream.concat(
                            choice.otherwise().statements().stream(),
                            statements.stream().skip(1))
                    .toList();
            return returned(choice.then().statements())
                    .flatMap(ifTrue -> returned(otherwise)
                            .map(ifFalse -> new Expr.Conditional(choice.condition(), ifTrue, ifFalse)));
        }
        return statements.get(0) instanceof Stmt.Return exit ? Optional.ofNullable(exit.value()) : Optional.empty();
    }

    /** Returns whether a side is one more such choice, or sets each of some variables once. */
    private static boolean onlyAssigns(List<Stmt> side) {
        if (side.size() == 1 && side.get(0) instanceof Stmt.If choice) {
            return onlyAssigns(choice.then().statements())
                    && onlyAssigns(choice.otherwise().statements());
        }
        Set<Expr> targets = new HashSet<>();
        return side.stream()
                .allMatch(statement -> statement instanceof Stmt.Evaluate evaluate
                        && evaluate.expr() instanceof Expr.Assign assign
                        && assign.target() instanceof Expr.Read
                        && targets.add(assign.target()));
    }

    /** Returns one assignment for each variable of such a choice, unless one depends on another. */
    private Optional<Stmt> asAssignments(Stmt.If choice) {
        Set<Storage> written = Walk.written(choice);
        List<Stmt> assignments = new ArrayList<>();
        for (Storage storage : written) {
            if (!(storage instanceof Variable variable)) {
                return Optional.empty();
            }
            Expr target = new Expr.Read(variable);
            Expr value = valueAfter(List.of(choice), target);
            boolean readsAnother = Walk.expressions(value).stream()
                    .anyMatch(expr -> expr instanceof Expr.Read read
                            && !read.equals(target)
                            && written.contains(read.variable()));
            if (readsAnother || !pays(value)) {
                return Optional.empty();
            }
            assignments.add(new Stmt.Evaluate(choice.line(), new Expr.Assign(target, selected(value))));
        }
        return assignments.isEmpty() ? Optional.empty() : Optional.of(new Stmt.Block(assignments));
    }

    private boolean pays(Expr expr) {
        List<Expr> all = Walk.expressions(expr);
        long operations = all.stream()
                .filter(each -> !each.operands().isEmpty() && !(each instanceof Expr.Sample))
                .count();
        return operations <= MOST_OPERATIONS
                && all.stream().filter(Selections::decides).count() > 1
                && all.stream().allMatch(this::isHarmless);
    }

    private static boolean decides(Expr expr) {
        return expr instanceof Expr.Conditional
                || (expr instanceof Expr.Binary binary && binary.op().shortCircuits());
    }

    /** Returns whether an expression, apart from its operands, is cheap, changes nothing and cannot fault. */
    private boolean isHarmless(Expr expr) {
        if (expr instanceof Expr.Sample sample) {
            KernelInput.Radius radius = sample.input().radius();
            return hasEveryChannel
                    && radius != null
                    && sample.operands().size() == 2
                    && isWithin(sample.operands().get(0), radius.x())
                    && isWithin(sample.operands().get(1), radius.y());
        }
        return expr instanceof Expr.Literal
                || expr instanceof Expr.Read
                || expr instanceof Expr.Unary
                || expr instanceof Expr.Convert
                || expr instanceof Expr.Conditional
                || (expr instanceof Expr.Binary binary && !binary.op().divides())
                || (expr instanceof Expr.Library call && CHEAP_METHODS.contains(call.method()));
    }

    private static boolean isWithin(Expr offset, int radius) {
        return offset instanceof Expr.Literal literal
                && Math.abs(literal.value().longValue()) <= radius;
    }

    private static Expr.Assign assignmentOf(Stmt statement) {
        return (Expr.Assign) ((Stmt.Evaluate) statement).expr();
    }

    /** Returns what a variable holds after a tree of assignments. */
    private static Expr valueAfter(List<Stmt> side, Expr variable) {
        Expr value = variable;
        for (Stmt statement : side) {
            if (statement instanceof Stmt.If choice) {
                value = new Expr.Conditional(
                        choice.condition(),
                        valueAfter(choice.then().statements(), variable),
                        valueAfter(choice.otherwise().statements(), variable));
            } else if (assignmentOf(statement).target().equals(variable)) {
                value = assignmentOf(statement).value();
            }
        }
        return value;
    }

    private static Expr selected(Expr expr) {
        List<Expr> operands = expr.operands().stream().map(Selections::selected).toList();
        if (expr instanceof Expr.Binary binary && binary.op().shortCircuits()) {
            return new Expr.Binary(binary.op() == Op.AND_THEN ? Op.AND : Op.OR, operands.get(0), operands.get(1));
        }
        return expr instanceof Expr.Conditional ? select(operands) : expr.with(operands);
    }

    /** A call, since C++ evaluates all its arguments. */
    private static Expr select(List<Expr> operands) {
        return new Expr.Library(Math.class.getName(), "select", operands.get(1).type(), operands);
    }
}
