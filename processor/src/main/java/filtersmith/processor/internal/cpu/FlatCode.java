package filtersmith.processor.internal.cpu;

import static java.util.Objects.requireNonNull;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.processor.internal.passes.Folding;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a kernel as one block of declarations, assignments, ifs, while loops, labelled blocks and breaks. Its
 * expressions are small, change nothing, and may be evaluated whole. What is constant is folded, and what cannot be
 * reached is gone. Every declaration has a variable of its own.
 */
final class FlatCode {
    /** Helpers that call each other many times can multiply without bound. */
    static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private record Exit(Target target, List<Variable> values) {}

    private static final int LARGEST_EXPRESSION = 24;

    /** More might overflow the constant pool of a class. */
    private static final int MOST_STATEMENTS = 20_000;

    private final KernelProgram program;
    private final List<Expr.Reduce> reductions;
    private final Set<KernelInput> grayInputs;
    private final Set<Storage> written = new HashSet<>();
    private final Map<Storage, Expr> meanings = new HashMap<>();
    private final Map<Stmt.Jump, Target> targets = new HashMap<>();
    private final Deque<Exit> returns = new ArrayDeque<>();
    private final Deque<Exit> yields = new ArrayDeque<>();
    private List<Stmt> out = new ArrayList<>();
    private int size;

    FlatCode(KernelProgram program, List<Expr.Reduce> reductions, Set<KernelInput> grayInputs) {
        this.program = program;
        this.reductions = reductions;
        this.grayInputs = grayInputs;
    }

    /** Returns the kernel, which assigns to the results where it returned. */
    Block kernel(List<Variable> results) {
        Block body = program.main().body();
        written.addAll(Walk.written(body));
        program.helpers().forEach(helper -> written.addAll(Walk.written(helper.body())));
        program.positions()
                .forEach((position, variable) -> declare(
                        variable,
                        switch (position) {
                            case X -> Snippets.COLUMN;
                            case Y -> Snippets.LINE;
                            case CHANNEL -> Snippets.CHANNEL;
                        }));
        for (Storage value : program.values()) {
            if (value instanceof Variable variable && written.contains(variable)) {
                declare(variable, new Expr.Read(variable));
            }
        }
        leavable(returns, results, body);
        return new Block(out);
    }

    /** Folds flat code again, once more of it is known. */
    Block simplified(Block body) {
        written.addAll(Walk.written(body));
        return new Block(captured(() -> statement(body)));
    }

    private List<Stmt> captured(Runnable work) {
        List<Stmt> outer = out;
        out = new ArrayList<>();
        work.run();
        List<Stmt> inner = out;
        out = outer;
        return inner;
    }

    private void emit(Stmt statement) {
        if (++size > MOST_STATEMENTS) {
            throw new TooLarge();
        }
        if (Flow.completes(out)) {
            out.add(statement);
        }
    }

    private void statement(Stmt statement) {
        if (statement instanceof Block block) {
            block.statements().forEach(this::statement);
        } else if (statement instanceof Stmt.Declare declare) {
            declare(declare.variable(), value(declare.value()));
        } else if (statement instanceof Stmt.DeclareArray declare) {
            declareArray(declare);
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            evaluate(evaluate.expr());
        } else if (statement instanceof Stmt.If choice) {
            choice(choice.condition(), choice.then(), choice.otherwise());
        } else if (statement instanceof Stmt.Loop loop) {
            loop(loop);
        } else if (statement instanceof Stmt.Switch choice) {
            statement(SwitchTrees.of(choice));
        } else if (statement instanceof Stmt.Labeled labeled) {
            labelled(renewed(labeled.target(), false), labeled.body());
        } else if (statement instanceof Stmt.Jump jump) {
            emit(new Stmt.Jump(requireNonNull(targets.get(jump)), false));
        } else if (statement instanceof Stmt.Yield result) {
            leave(yields.element(), result.value());
        } else {
            leave(returns.element(), ((Stmt.Return) statement).value());
        }
    }

    private void declare(Variable variable, Expr value) {
        boolean varies = written.contains(variable);
        meanings.put(
                variable, !varies && isSettled(value) ? value : new Expr.Read(local(variable.name(), value, varies)));
    }

    private Variable local(String name, Expr value, boolean varies) {
        Variable variable = Variable.invented(name, value.type());
        if (varies) {
            written.add(variable);
        }
        emit(new Stmt.Declare(0, variable, value));
        return variable;
    }

    /** An array whose elements are all given keeps one, which spares it the filling with zeros. */
    private void declareArray(Stmt.DeclareArray declare) {
        Array.Local array = (Array.Local) Flow.another(declare.array());
        meanings.put(declare.array(), new Expr.ArrayArgument(array));
        List<Expr> elements = declare.elements();
        emit(new Stmt.DeclareArray(0, array, elements.isEmpty() ? elements : List.of(Literal.zero(array.type()))));
        for (int i = 0; i < elements.size(); i++) {
            emit(Snippets.assign(new Expr.Element(array, List.of(Literal.of(i))), value(elements.get(i))));
        }
    }

    private void evaluate(Expr expr) {
        if (expr instanceof Expr.Write write) {
            write(write, false);
            return;
        }
        if (expr instanceof Expr.Add || Snippets.isAdd(expr)) {
            emit(Snippets.statement(operation(expr, values(expr.operands()))));
            return;
        }
        Expr unused = value(expr);
        if (unused.type() != Type.VOID) {
            settled(unused);
        }
    }

    /** Tests the parts of a condition one by one where it can, as some may be the same for all pixels. */
    private void choice(Expr condition, Block then, Block otherwise) {
        if (condition instanceof Expr.Binary both && otherwise.statements().isEmpty()) {
            if (both.op() == Op.AND_THEN) {
                choice(both.left(), Block.of(new Stmt.If(0, both.right(), then, otherwise)), otherwise);
                return;
            }
            if (both.op() == Op.OR_ELSE
                    && then.statements().size() == 1
                    && then.statements().get(0) instanceof Stmt.Jump) {
                choice(both.left(), then, otherwise);
                choice(both.right(), then, otherwise);
                return;
            }
        }
        Expr test = value(condition);
        if (test instanceof Literal known) {
            statement(known.isZero() ? otherwise : then);
        } else {
            emit(new Stmt.If(0, test, block(then), block(otherwise)));
        }
    }

    private Block block(Block body) {
        return new Block(captured(() -> statement(body)));
    }

    private void loop(Stmt.Loop loop) {
        statement(loop.start());
        Target target = renewed(loop.target(), false);
        Expr[] header = {Literal.of(true)};
        List<Stmt> body = captured(() -> {
            if (loop.testsFirst()) {
                leaveUnless(loop.condition(), target);
            }
            // A first test that stands alone is the loop's own, which lets the JIT compiler count its trips.
            if (!out.isEmpty()
                    && out.get(0) instanceof Stmt.If test
                    && test.then().statements().isEmpty()
                    && test.otherwise().equals(Block.of(new Stmt.Jump(target, false)))) {
                header[0] = test.condition();
                out.remove(0);
            }
            labelled(renewed(loop.target(), true), loop.body());
            statement(loop.updates());
            if (!loop.testsFirst()) {
                leaveUnless(loop.condition(), target);
            }
        });
        emit(Flow.loop(target, header[0], body));
    }

    private void leaveUnless(Expr condition, Target target) {
        if (condition instanceof Expr.Binary both && both.op() == Op.AND_THEN) {
            leaveUnless(both.left(), target);
            leaveUnless(both.right(), target);
            return;
        }
        Expr test = value(condition);
        Stmt leave = new Stmt.Jump(target, false);
        if (!test.equals(Literal.of(true))) {
            emit(test instanceof Literal ? leave : new Stmt.If(0, test, Flow.NOTHING, Block.of(leave)));
        }
    }

    private Target renewed(Target target, boolean continues) {
        Target renewed = new Target(continues ? "iteration" : target.name());
        targets.put(new Stmt.Jump(target, continues), renewed);
        return renewed;
    }

    private void labelled(Target target, Stmt body) {
        List<Stmt> statements = EarlyExits.labelled(target, captured(() -> statement(body)));
        if (Flow.completes(out)) {
            out.addAll(statements);
        }
    }

    private void leavable(Deque<Exit> exits, List<Variable> results, Stmt body) {
        exits.push(new Exit(new Target("done"), results));
        labelled(exits.element().target(), body);
        exits.pop();
    }

    private void leave(Exit exit, @Nullable Expr value) {
        List<Expr> given = value == null ? List.of() : value instanceof Expr.Pixel ? value.operands() : List.of(value);
        for (int i = 0; i < given.size(); i++) {
            Variable result = exit.values().get(i);
            emit(Snippets.assign(new Expr.Read(result), Constants.convert(value(given.get(i)), result.type())));
        }
        emit(new Stmt.Jump(exit.target(), false));
    }

    /** Emits what must run first, and returns what is left to evaluate, before anything else is emitted. */
    private Expr value(Expr expr) {
        if (expr instanceof Expr.Read read) {
            return meanings.getOrDefault(read.variable(), expr);
        } else if (expr instanceof Expr.ArrayArgument argument) {
            return meanings.getOrDefault(argument.array(), expr);
        } else if (expr instanceof Expr.Write write) {
            return write(write, true);
        } else if (expr instanceof Expr.Call call) {
            return inlined(call);
        } else if (expr instanceof Expr.SwitchValue choice) {
            return yielded(yields, choice.type(), choice.body());
        } else if (expr instanceof Expr.Conditional choice) {
            return conditional(choice.condition(), choice.ifTrue(), choice.ifFalse());
        } else if (expr instanceof Expr.Binary both && both.op().shortCircuits()) {
            return both.op() == Op.AND_THEN
                    ? conditional(both.left(), both.right(), Literal.of(false))
                    : conditional(both.left(), Literal.of(true), both.right());
        }
        return bounded(Folding.of(operation(expr, values(expr.operands()))));
    }

    private Expr bounded(Expr expr) {
        return Walk.expressions(expr).size() > LARGEST_EXPRESSION ? settled(expr) : expr;
    }

    private Expr operation(Expr expr, List<Expr> operands) {
        if (expr instanceof Expr.Access access && meanings.get(access.array()) instanceof Expr.ArrayArgument local) {
            return access instanceof Expr.Length
                    ? new Expr.Length(local.array(), operands)
                    : new Expr.Element(local.array(), operands);
        } else if (expr instanceof Expr.Add add) {
            return Snippets.add(add.accumulator(), operands);
        } else if (expr instanceof Expr.Reduce reduce) {
            return Snippets.reduction(reduce.type(), reductions.indexOf(reduce), ownChannel(reduce.input()));
        } else if (expr instanceof Expr.Sample sample) {
            KernelInput input = sample.input();
            Expr channel = operands.size() == 3 ? operands.get(2) : ownChannel(input);
            return input.isSampler()
                    ? Snippets.sample(input, settled(Snippets.locate(input, operands.get(0), operands.get(1))), channel)
                    : sample.with(List.of(operands.get(0), operands.get(1), channel));
        }
        return expr.with(operands);
    }

    private Expr ownChannel(KernelInput input) {
        return grayInputs.contains(input) ? Literal.of(0) : Snippets.CHANNEL;
    }

    private List<Expr> values(List<Expr> operands) {
        List<Expr> values = new ArrayList<>();
        for (Expr operand : operands) {
            int mark = out.size();
            Expr value = value(operand);
            for (int i = values.size() - 1; i >= 0; i--) {
                values.set(i, evaluatedAt(mark, values.get(i)));
            }
            values.add(value);
        }
        return values;
    }

    /** Evaluates an expression ahead of the statements that were emitted since, if any were. */
    private Expr evaluatedAt(int mark, Expr expr) {
        if (mark == out.size() || isSettled(expr)) {
            return expr;
        }
        Variable earlier = Variable.invented("part", expr.type());
        out.add(mark, new Stmt.Declare(0, earlier, expr));
        return new Expr.Read(earlier);
    }

    /** Returns whether an expression gives the same whenever it is evaluated, at no cost. */
    private boolean isSettled(Expr expr) {
        return expr.operands().isEmpty() && !(expr instanceof Expr.Read read && written.contains(read.variable()));
    }

    private Expr settled(Expr expr) {
        return isSettled(expr) ? expr : new Expr.Read(local("part", expr, false));
    }

    private Expr write(Expr.Write write, boolean isUsed) {
        List<Expr> indexes = write.target().operands().stream()
                .map(index -> settled(value(index)))
                .toList();
        Expr target = indexes.isEmpty() ? value(write.target()) : operation(write.target(), indexes);
        Expr before = target;
        Expr stored;
        if (write instanceof Expr.Assign assign) {
            stored = value(assign.value());
        } else if (write instanceof Expr.Compound compound) {
            int mark = out.size();
            Expr operand = value(compound.value());
            stored = Constants.compound(compound.op(), evaluatedAt(mark, target), operand);
        } else {
            before = isUsed ? settled(target) : target;
            Expr one = Constants.convert(Literal.of(1), target.type().promoted());
            stored = Constants.compound(((Expr.Increment) write).op(), before, one);
        }
        emit(Snippets.assign(target, stored));
        return write instanceof Expr.Increment increment && increment.isPostfix() ? before : target;
    }

    private Expr inlined(Expr.Call call) {
        List<Expr> arguments = values(call.operands());
        for (int i = 0; i < arguments.size(); i++) {
            Storage parameter = call.callee().parameters().get(i);
            if (parameter instanceof Variable variable) {
                declare(variable, arguments.get(i));
            } else {
                meanings.put(parameter, arguments.get(i));
            }
        }
        Block body = program.helper(call.callee()).body();
        List<Stmt> statements = body.statements();
        if (call.type() != Type.VOID
                && Flow.statements(body).stream()
                                .filter(Stmt.Return.class::isInstance)
                                .count()
                        == 1
                && statements.get(statements.size() - 1) instanceof Stmt.Return last) {
            statements.subList(0, statements.size() - 1).forEach(this::statement);
            return Constants.convert(value(requireNonNull(last.value())), call.type());
        }
        return yielded(returns, call.type(), body);
    }

    private Expr yielded(Deque<Exit> exits, Type type, Stmt body) {
        List<Variable> result = type == Type.VOID ? List.of() : List.of(local("chosen", Literal.zero(type), true));
        leavable(exits, result, body);
        return result.isEmpty() ? Literal.zero(type) : new Expr.Read(result.get(0));
    }

    private Expr conditional(Expr condition, Expr ifTrue, Expr ifFalse) {
        Expr test = value(condition);
        if (test instanceof Literal known) {
            return value(known.isZero() ? ifFalse : ifTrue);
        }
        List<Expr> arms = new ArrayList<>();
        List<Stmt> then = captured(() -> arms.add(value(ifTrue)));
        List<Stmt> otherwise = captured(() -> arms.add(value(ifFalse)));
        if (then.isEmpty()
                && otherwise.isEmpty()
                && arms.stream().flatMap(arm -> Walk.expressions(arm).stream()).allMatch(Flow::isTrivial)) {
            return bounded(new Expr.Conditional(test, arms.get(0), arms.get(1)));
        }
        Expr result = new Expr.Read(local("chosen", Literal.zero(ifTrue.type()), true));
        emit(new Stmt.If(0, test, assigning(then, result, arms.get(0)), assigning(otherwise, result, arms.get(1))));
        return result;
    }

    private static Block assigning(List<Stmt> first, Expr result, Expr value) {
        return Flow.completes(first) ? Block.of(Snippets.assign(result, value)).after(first) : new Block(first);
    }
}
