package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Unrolls, for the CPU, the loops that walk a window between constant bounds. A read at a constant offset is then an
 * array element, several times faster than one at a computed offset. A nest of loops unrolls whole or not at all.
 */
public final class WindowLoops {
    /** The JIT compiler skips a method of over 8,000 bytes, and an expression takes up to about six. */
    private static final int MAX_EXPRESSIONS = 1200;

    private static final Block NOTHING = new Block(List.of());

    private final Map<Variable, Literal> known = new HashMap<>();
    private Set<Storage> written = Set.of();
    private long room;

    private WindowLoops(KernelProgram program) {
        this.room = MAX_EXPRESSIONS - program.all(Expr.class).count();
    }

    public static KernelProgram unroll(KernelProgram program) {
        return program.map(new WindowLoops(program)::function);
    }

    private Function function(Function function) {
        written = Walk.written(function.body());
        return new Function(function.line(), function.signature(), (Block) statement(function.body()));
    }

    /** Changes no expression, since a new constant could make javac find a statement unreachable. */
    private Stmt statement(Stmt statement) {
        if (statement instanceof Stmt.Declare declare) {
            new Copier().statement(declare);
        } else if (statement instanceof Stmt.Loop loop) {
            Copier copier = new Copier();
            Stmt unrolled = copier.statement(loop);
            if (copier.hasNewTaps && !copier.hasFailed) {
                room -= copier.size;
                return unrolled;
            }
            // The attempt learnt values that hold for one iteration only.
            known.keySet().removeAll(copier.declared);
        }
        return statement.map(expr -> expr, this::statement);
    }

    /** Copies statements with their loops unrolled, and with known values in place of variables. */
    private final class Copier {
        private final List<Variable> declared = new ArrayList<>();

        /** For each loop, the block that stands for its current iteration. */
        private final Map<Target, Target> iterations = new HashMap<>();

        private long size;
        private int trips;
        private int exits;
        private boolean hasNewTaps;
        private boolean hasFailed;

        Stmt statement(Stmt statement) {
            exits += statement.leaves() ? 1 : 0;
            if (statement instanceof Stmt.Loop loop) {
                return unrolled(loop);
            } else if (statement instanceof Stmt.Jump jump
                    && jump.continues()
                    && iterations.containsKey(jump.target())) {
                return new Stmt.Jump(iterations.get(jump.target()), false);
            } else if (statement instanceof Stmt.If choice) {
                return pruned(choice);
            }
            Stmt copy = statement.map(this::expression, this::statement);
            if (copy instanceof Stmt.Declare declare && !written.contains(declare.variable())) {
                learn(declare.variable(), declare.value());
            }
            return copy;
        }

        /** Stays an if, because the statements that javac finds reachable must stay the same. */
        private Stmt pruned(Stmt.If choice) {
            Expr condition = expression(choice.condition());
            Block then = branch(choice.then(), condition.equals(Literal.of(false)));
            return new Stmt.If(
                    choice.line(), condition, then, branch(choice.otherwise(), condition.equals(Literal.of(true))));
        }

        private Block branch(Block block, boolean isDead) {
            long sizeBefore = size;
            int exitsBefore = exits;
            Block copy = block.map(this::expression, this::statement);
            if (!isDead || exits > exitsBefore) {
                return copy;
            }
            size = sizeBefore;
            return NOTHING;
        }

        /** Java counts the code after an if as reachable, even where the body always leaves. */
        private Block iteration(Block block) {
            int exitsBefore = exits;
            Block copy = block.map(this::expression, this::statement);
            return exits == exitsBefore ? copy : Block.of(new Stmt.If(0, Literal.of(true), copy, NOTHING));
        }

        private Stmt unrolled(Stmt.Loop loop) {
            if (!(loop.start().statements().size() == 1
                    && loop.start().statements().get(0) instanceof Stmt.Declare start
                    && start.variable().type() == Type.INT
                    && !Walk.hasEffects(loop.condition())
                    && !Walk.written(loop.body()).contains(start.variable()))) {
                hasFailed = true;
                return loop;
            }
            List<Stmt> copies = new ArrayList<>();
            learn(start.variable(), expression(start.value()));
            Expr condition = expression(loop.condition());
            while (known.containsKey(start.variable()) && condition.equals(Literal.of(true)) && !hasFailed) {
                Target iteration = new Target("iteration");
                iterations.put(loop.target(), iteration);
                copies.add(new Stmt.Labeled(iteration, iteration(loop.body())));
                learn(start.variable(), next(start.variable(), loop.updates()));
                condition = expression(loop.condition());
                hasFailed |= size > room || ++trips > MAX_EXPRESSIONS;
            }
            hasFailed |= !known.containsKey(start.variable()) || !(condition instanceof Literal);
            return new Stmt.Labeled(loop.target(), new Block(copies));
        }

        /** Returns the counter's value after the updates: a literal, if they do nothing but step it by a constant. */
        private Expr next(Variable counter, Block updates) {
            Expr read = new Expr.Read(counter);
            if (updates.statements().size() == 1
                    && ((Stmt.Evaluate) updates.statements().get(0)).expr() instanceof Expr.Write update
                    && update.target().equals(read)) {
                if (update instanceof Expr.Increment increment) {
                    return Constants.binary(increment.op(), expression(read), Literal.of(1));
                } else if (update instanceof Expr.Compound compound && !Walk.hasEffects(compound.value())) {
                    return Constants.compound(compound.op(), expression(read), expression(compound.value()));
                }
            }
            return read;
        }

        private void learn(Variable variable, Expr value) {
            declared.add(variable);
            if (value instanceof Literal literal) {
                known.put(variable, literal);
            } else {
                known.remove(variable);
            }
        }

        private Expr expression(Expr original) {
            if (original instanceof Expr.SwitchValue value) {
                return new Expr.SwitchValue(value.type(), (Stmt.Switch) statement(value.body()));
            } else if (original instanceof Expr.Read read && known.containsKey(read.variable())) {
                size++;
                return known.get(read.variable());
            }
            long sizeBefore = size++;
            Expr copy = Folding.of(original.with(
                    original.operands().stream().map(this::expression).toList()));
            if (copy instanceof Literal) {
                size = sizeBefore + 1;
            } else if (copy instanceof Expr.Sample sample && !sample.input().isSampler()) {
                hasNewTaps |= !sample.equals(original)
                        && sample.operands().subList(0, 2).stream().allMatch(Literal.class::isInstance);
            }
            return copy;
        }
    }
}
