package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Quotient;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.processor.internal.passes.DeadSteps.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Turns sums of constant multiples of an {@code IntWindow}'s samples into reductions, however they are spread over
 * expressions, loops and helpers. Back ends run those in separable passes, packed lanes or dot products. Floating sums
 * stay as they are, because their order matters.
 */
public final class WeightedSums {
    /** The weights become an array initialiser, and Java limits the size of those. */
    private static final int MOST_CELLS = 33 * 33;

    private final LinearRun run;
    private final SumSpelling convolutions = new SumSpelling();
    private Set<Storage> written = Set.of();
    private boolean foundAny;

    private WeightedSums(KernelProgram program, Set<KernelInput> windows) {
        this.run = new LinearRun(program, windows);
    }

    /** Takes the inputs that have every channel of the output. A read of another can fault, so it may not be moved. */
    public static KernelProgram reduce(KernelProgram program, List<KernelInput> complete) {
        Set<KernelInput> windows = complete.stream().filter(WeightedSums::suits).collect(Collectors.toSet());
        if (windows.isEmpty()) {
            return program;
        }
        WeightedSums pass = new WeightedSums(program, windows);
        KernelProgram reduced = program.map(pass::function);
        return pass.foundAny ? reduced.withoutUnusedHelpers() : program;
    }

    private static boolean suits(KernelInput input) {
        KernelInput.Radius radius = input.radius();
        return input.sample() == Type.INT && radius != null && (long) radius.width() * radius.height() <= MOST_CELLS;
    }

    private Function function(Function function) {
        written = Walk.written(function.body());
        return new Function(function.line(), function.signature(), block(function.body(), Map.of()));
    }

    private Block block(Block block, Map<Storage, List<Linear>> atEntry) {
        Map<Storage, List<Linear>> known = new HashMap<>(atEntry);
        Set<Storage> own = new HashSet<>();
        List<Step> steps = new ArrayList<>();
        for (Stmt statement : block.statements()) {
            Set<Storage> changed = Walk.written(statement);
            changed.retainAll(known.keySet());
            // Only this block's own variables can be seen to be unused here.
            Optional<Map<Storage, List<Linear>>> after =
                    own.containsAll(changed) ? run.execute(statement, known, written) : Optional.empty();
            if (after.isPresent()) {
                known = after.get();
                steps.add(new Step(statement, true));
                if (!(statement instanceof Stmt.Evaluate)) {
                    steps.addAll(constants(statement.line(), changed, known));
                }
            } else {
                for (Storage storage : changed) {
                    List<Linear> last = known.remove(storage);
                    if (last != null && storage instanceof Variable variable && own.contains(variable)) {
                        // The variable gets its sum in one step, before code that we cannot follow changes it.
                        spell(last.get(0)).ifPresent(sum -> steps.add(assignment(statement.line(), variable, sum)));
                    }
                }
                steps.add(new Step(statement(statement, known), false));
            }
            Walk.declared(statement).ifPresent(own::add);
        }
        return DeadSteps.remove(steps);
    }

    /** Assigns what a loop leaves constant, such as the weights' total, so that it need not run for that alone. */
    private static List<Step> constants(int line, Set<Storage> changed, Map<Storage, List<Linear>> known) {
        List<Step> steps = new ArrayList<>();
        for (Storage storage : changed) {
            Linear value = Objects.requireNonNull(known.get(storage)).get(0);
            if (storage instanceof Variable variable && value.isConstant()) {
                steps.add(assignment(line, variable, value.constant()));
            }
        }
        return steps;
    }

    private static Step assignment(int line, Variable variable, Expr value) {
        return new Step(new Stmt.Evaluate(line, new Expr.Assign(new Expr.Read(variable), value)), true);
    }

    /** Nothing that is known changes in the statement. */
    private Stmt statement(Stmt statement, Map<Storage, List<Linear>> known) {
        return statement.mapParts(expr -> expression(expr, known), inner -> block(inner, known));
    }

    private Expr expression(Expr expr, Map<Storage, List<Linear>> known) {
        if (expr instanceof Expr.SwitchValue value) {
            return new Expr.SwitchValue(value.type(), (Stmt.Switch) statement(value.body(), known));
        }
        // A write to a variable that is not known fails, so what has a value here has no effect.
        Optional<Expr> sum = run.evaluate(expr, known, written).flatMap(this::spell);
        if (sum.isPresent()) {
            return sum.get();
        }
        Expr rewritten = expr.with(
                expr.operands().stream().map(each -> expression(each, known)).toList());
        // Only beside a reduction, since a new constant expression could make javac find a statement unreachable.
        boolean divides = Quotient.of(rewritten).isPresent()
                || (rewritten instanceof Expr.Binary binary && binary.op().divides());
        List<Expr> operands = rewritten.operands();
        if (divides && Walk.expressions(operands.get(0)).stream().anyMatch(Expr.Reduce.class::isInstance)) {
            return run.evaluate(operands.get(1), known, written)
                    .filter(Linear::isConstant)
                    .map(divisor -> rewritten.with(List.of(operands.get(0), divisor.constant())))
                    .orElse(rewritten);
        }
        return rewritten;
    }

    private Optional<Expr> spell(Linear value) {
        Optional<Expr> sum = convolutions.spell(value);
        foundAny |= sum.isPresent();
        return sum;
    }
}
