package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Executes code on {@link Linear} values. It gives up at anything else, at a condition that is not constant and at
 * whatever might fault, so code that it gets through has no effect but the values that it leaves.
 */
final class LinearRun {
    /** A 33x33 window takes a third of one attempt's steps. The limits end endless loops, and keep javac quick. */
    private static final int STEPS_PER_ATTEMPT = 100_000;

    private static final int STEPS_PER_KERNEL = 1_000_000;

    private static final class GaveUp extends RuntimeException {
        private static final long serialVersionUID = 1;

        GaveUp() {
            super(null, null, false, false);
        }
    }

    private final KernelProgram program;
    private final Set<KernelInput> windows;
    private int steps;
    private int lastStep;

    /** The known content of variables and local arrays. A variable is a list of one, and no list is ever changed. */
    private Map<Storage, List<Linear>> state = Map.of();

    private Predicate<Storage> neverChanges = storage -> false;
    private @Nullable Linear returned;

    /** Takes the windows whose samples may be terms. They have a radius, and every channel that the output has. */
    LinearRun(KernelProgram program, Set<KernelInput> windows) {
        this.program = program;
        this.windows = windows;
    }

    /** Returns the value of an expression. */
    Optional<Linear> evaluate(Expr expr, Map<Storage, List<Linear>> known, Set<Storage> written) {
        return attempt(known, written, () -> value(expr));
    }

    /** Returns what is known after a statement, if that runs to its end. */
    Optional<Map<Storage, List<Linear>>> execute(
            Stmt statement, Map<Storage, List<Linear>> known, Set<Storage> written) {
        return attempt(known, written, () -> {
            require(run(statement) == null);
            return state;
        });
    }

    private <T> Optional<T> attempt(Map<Storage, List<Linear>> known, Set<Storage> written, Supplier<T> work) {
        state = new HashMap<>(known);
        neverChanges = storage -> !written.contains(storage);
        lastStep = Math.min(steps + STEPS_PER_ATTEMPT, STEPS_PER_KERNEL);
        try {
            return Optional.of(work.get());
        } catch (GaveUp e) {
            return Optional.empty();
        }
    }

    /** Returns the jump or return that leaves the statement, or null if none does. */
    private @Nullable Stmt run(Stmt statement) {
        require(++steps <= lastStep);
        if (statement instanceof Stmt.Block block) {
            for (Stmt each : block.statements()) {
                Stmt exit = run(each);
                if (exit != null) {
                    return exit;
                }
            }
        } else if (statement instanceof Stmt.Declare declare) {
            state.put(declare.variable(), List.of(value(declare.value())));
        } else if (statement instanceof Stmt.DeclareArray declare) {
            Array.Local array = declare.array();
            List<Linear> zeros = Collections.nCopies(array.length(), Linear.of(Literal.zero(array.type())));
            state.put(array, declare.elements().isEmpty() ? zeros : values(declare.elements()));
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            value(evaluate.expr());
        } else if (statement instanceof Stmt.If choice) {
            return run(holds(choice.condition()) ? choice.then() : choice.otherwise());
        } else if (statement instanceof Stmt.Loop loop) {
            return loop(loop);
        } else if (statement instanceof Stmt.Labeled labeled) {
            Stmt exit = run(labeled.body());
            return new Stmt.Jump(labeled.target(), false).equals(exit) ? null : exit;
        } else if (statement instanceof Stmt.Return exit && exit.value() != null) {
            returned = value(exit.value());
            return exit;
        } else {
            require(statement instanceof Stmt.Jump);
            return statement;
        }
        return null;
    }

    private @Nullable Stmt loop(Stmt.Loop loop) {
        run(loop.start());
        for (boolean tests = loop.testsFirst(); !tests || holds(loop.condition()); tests = true) {
            Stmt exit = run(loop.body());
            if (exit != null && !exit.equals(new Stmt.Jump(loop.target(), true))) {
                return exit.equals(new Stmt.Jump(loop.target(), false)) ? null : exit;
            }
            run(loop.updates());
        }
        return null;
    }

    private List<Linear> values(List<Expr> expressions) {
        return expressions.stream().map(this::value).toList();
    }

    private Linear value(Expr expr) {
        require(++steps <= lastStep);
        if (expr instanceof Literal literal) {
            return Linear.of(literal);
        } else if (expr instanceof Expr.Read read && !state.containsKey(read.variable())) {
            require(read.type() == Type.INT && neverChanges.test(read.variable()));
            return Linear.ofTerm(read);
        } else if (expr instanceof Expr.Read
                || (expr instanceof Expr.Element element && element.array() instanceof Array.Local)) {
            return get(slot(expr));
        } else if (expr instanceof Expr.Write write) {
            return write(write);
        } else if (expr instanceof Expr.Conditional choice) {
            return value(holds(choice.condition()) ? choice.ifTrue() : choice.ifFalse());
        } else if (expr instanceof Expr.Binary binary && binary.op().shortCircuits()) {
            boolean left = holds(binary.left());
            return left == (binary.op() == Op.OR_ELSE) ? Linear.of(Literal.of(left)) : value(binary.right());
        } else if (expr instanceof Expr.Sample sample) {
            return sample(sample);
        } else if (expr instanceof Expr.Call call) {
            return call(call);
        }
        return present(Linear.apply(expr, values(expr.operands())));
    }

    private Linear sample(Expr.Sample sample) {
        require(windows.contains(sample.input()) && sample.operands().size() == 2);
        List<Expr> offset = sample.operands().stream().<Expr>map(this::constant).toList();
        require(Folding.of(new Expr.Shape(sample.input(), "isOn", offset)).equals(Literal.of(true)));
        return Linear.ofTerm(sample.with(offset));
    }

    private Linear call(Expr.Call call) {
        List<Linear> arguments = values(call.operands());
        Map<Storage, List<Linear>> callers = state;
        state = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            state.put(call.callee().parameters().get(i), List.of(arguments.get(i)));
        }
        require(run(program.helper(call.callee()).body()) instanceof Stmt.Return);
        state = callers;
        return present(returned);
    }

    private Linear write(Expr.Write write) {
        Slot slot = slot(write.target());
        Linear before = get(slot);
        Linear after;
        if (write instanceof Expr.Compound compound) {
            after = compound(compound.op(), before, value(compound.value()));
        } else if (write instanceof Expr.Increment increment) {
            Literal one = Constants.convert(Literal.of(1), before.type().promoted());
            after = compound(increment.op(), before, Linear.of(one));
        } else {
            after = value(((Expr.Assign) write).value());
        }
        List<Linear> content = new ArrayList<>(present(state.get(slot.storage())));
        content.set(slot.index(), after);
        state.put(slot.storage(), content);
        return write instanceof Expr.Increment increment && increment.isPostfix() ? before : after;
    }

    private static Linear compound(Op op, Linear current, Linear right) {
        Linear left = converted(current, op.shifts() ? current.type().promoted() : right.type());
        Expr operation = new Expr.Binary(op, left.constant(), right.constant());
        return converted(present(Linear.apply(operation, List.of(left, right))), current.type());
    }

    private static Linear converted(Linear value, Type type) {
        return value.type() == type
                ? value
                : present(Linear.apply(new Expr.Convert(type, value.constant()), List.of(value)));
    }

    private record Slot(Storage storage, int index) {}

    private Slot slot(Expr place) {
        return place instanceof Expr.Element element
                ? new Slot(
                        element.array(),
                        constant(element.operands().get(0)).value().intValue())
                : new Slot(((Expr.Read) place).variable(), 0);
    }

    private Linear get(Slot slot) {
        List<Linear> content = present(state.get(slot.storage()));
        require(slot.index() >= 0 && slot.index() < content.size());
        return content.get(slot.index());
    }

    private boolean holds(Expr condition) {
        return !constant(condition).isZero();
    }

    private Literal constant(Expr expr) {
        Linear value = value(expr);
        require(value.isConstant());
        return value.constant();
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new GaveUp();
        }
    }

    private static <T> T present(@Nullable T value) {
        if (value == null) {
            throw new GaveUp();
        }
        return value;
    }
}
