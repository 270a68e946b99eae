package filtersmith.processor.internal.passes;

import static filtersmith.processor.internal.ir.Expr.Library.math;
import static filtersmith.processor.internal.ir.Op.ADD;
import static filtersmith.processor.internal.ir.Op.DIVIDE;
import static filtersmith.processor.internal.ir.Op.EQUAL;
import static filtersmith.processor.internal.ir.Op.LESS_OR_EQUAL;
import static filtersmith.processor.internal.ir.Op.MULTIPLY;
import static filtersmith.processor.internal.ir.Op.NEGATE;
import static filtersmith.processor.internal.ir.Op.NOT;
import static filtersmith.processor.internal.ir.Op.SUBTRACT;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Signature;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.spi.Reduction.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Spells out {@code variance()} with the operations of the runtime's {@code WindowVariance}, so that no back end needs
 * to know of it: as two exact sums for integer pixels, and as a helper that walks the window twice for the others.
 */
public final class Variances {
    /** Up to here, the count squared times the variance fits a long. */
    private static final int MOST_CELLS_IN_A_LONG = 1 << 16;

    private static final Block NOTHING = new Block(List.of());

    private final Set<KernelInput> integers;
    private final Map<KernelInput, Function> helpers = new LinkedHashMap<>();
    private final Map<KernelInput, Stmt.Declare> computedAhead = new LinkedHashMap<>();

    private Variances(Set<KernelInput> integers) {
        this.integers = integers;
    }

    /**
     * Replaces every {@link Expr.Variance}.
     *
     * @param integers the inputs whose pixels are integers; those of the others are not
     * @param complete the inputs that have every channel of the output, so that reading them early cannot fault
     */
    public static KernelProgram lower(KernelProgram program, Set<KernelInput> integers, List<KernelInput> complete) {
        if (program.all(Expr.Variance.class).findAny().isEmpty()) {
            return program;
        }
        Variances pass = new Variances(integers);
        List<Function> own = program.helpers().stream()
                .map(helper -> pass.function(helper, List.of()))
                .toList();
        Function main = pass.function(program.main(), complete);
        return program.with(
                main,
                Stream.concat(pass.helpers.values().stream(), own.stream()).toList());
    }

    private Function function(Function function, List<KernelInput> ahead) {
        Block body = Walk.replace(
                function.body(), expr -> expr instanceof Expr.Variance variance ? spell(variance, ahead) : expr);
        return new Function(function.line(), function.signature(), body.after(List.copyOf(computedAhead.values())));
    }

    private Expr spell(Expr.Variance variance, List<KernelInput> ahead) {
        KernelInput input = variance.input();
        if (integers.contains(input)) {
            return ofIntegers(input, variance.type());
        }
        Expr call = new Expr.Call(
                helpers.computeIfAbsent(input, Variances::twoPasses).signature(), List.of());
        // No compiler would see that two calls give the same.
        return ahead.contains(input)
                ? read(computedAhead.computeIfAbsent(input, unused -> declare(input.name() + "Variance", call)))
                : call;
    }

    private static Expr ofIntegers(KernelInput input, Type type) {
        Expr count = shape(input, "count");
        Expr sum = new Expr.Reduce(Operation.SUM, input, Type.LONG, List.of(), null);
        Expr squares = new Expr.Reduce(Operation.SUM_OF_SQUARES, input, Type.LONG, List.of(), null);
        Formula spread = in ->
                op(op(as(in, count), MULTIPLY, as(in, squares)), SUBTRACT, op(as(in, sum), MULTIPLY, as(in, sum)));
        Expr wrapped = as(Type.DOUBLE, spread.in(Type.LONG));
        Expr wraps = math("rint", op(op(spread.in(Type.DOUBLE), SUBTRACT, wrapped), MULTIPLY, 0x1p-64));
        Expr small = as(type, spread.in(Type.LONG));
        Expr large = as(type, op(op(wraps, MULTIPLY, 0x1p64), ADD, wrapped));
        KernelInput.Radius radius = input.radius();
        Expr scaled = radius != null && radius.width() * radius.height() <= MOST_CELLS_IN_A_LONG
                ? small
                : new Expr.Conditional(op(count, LESS_OR_EQUAL, MOST_CELLS_IN_A_LONG), small, large);
        return op(scaled, DIVIDE, op(as(type, count), MULTIPLY, as(type, count)));
    }

    private static Function twoPasses(KernelInput input) {
        Type type = input.sample();
        Expr zero = Expr.Literal.zero(type);
        Expr count = as(type, shape(input, "count"));
        List<Expr> anchor = List.of(Expr.Literal.of(0), Expr.Literal.of(0));
        List<Stmt> body = new ArrayList<>();

        Expr pivot = add(body, "pivot", new Expr.Sample(input, anchor));
        if (input.radius() == null) {
            Block search = cells(input, List.of(), sample -> List.of(assign(pivot, sample)), List.of());
            body.add(new Stmt.If(0, new Expr.Unary(NOT, new Expr.Shape(input, "isOn", anchor)), search, NOTHING));
        }

        Expr scale = Constants.literal(type, 0x1p-27);
        Expr scaledPivot = add(body, "scaledPivot", op(new Expr.Unary(NEGATE, pivot), MULTIPLY, scale));
        Expr offset = add(body, "offset", zero);
        Stmt.Declare rowOffset = declare("rowOffset", zero);
        body.add(cells(
                input,
                List.of(rowOffset),
                sample -> List.of(increase(read(rowOffset), math("fma", sample, scale, scaledPivot))),
                List.of(increase(offset, read(rowOffset)))));
        Expr mean = add(body, "mean", math("fma", op(offset, DIVIDE, count), Constants.literal(type, 0x1p27), pivot));

        Expr sum = add(body, "sum", zero);
        Expr squares = add(body, "squares", zero);
        Stmt.Declare rowSum = declare("rowSum", zero);
        Stmt.Declare rowSquares = declare("rowSquares", zero);
        body.add(cells(
                input,
                List.of(rowSum, rowSquares),
                sample -> {
                    Stmt.Declare deviation = declare("deviation", op(sample, SUBTRACT, mean));
                    return List.of(
                            deviation,
                            increase(read(rowSum), read(deviation)),
                            assign(read(rowSquares), math("fma", read(deviation), read(deviation), read(rowSquares))));
                },
                List.of(increase(sum, read(rowSum)), increase(squares, read(rowSquares)))));

        Expr error = add(body, "error", op(sum, DIVIDE, count));
        Expr variance = math("fma", new Expr.Unary(NEGATE, error), error, op(squares, DIVIDE, count));
        body.add(new Stmt.Return(
                0,
                new Expr.Conditional(
                        op(squares, EQUAL, Double.POSITIVE_INFINITY), squares, math("max", variance, zero))));
        return new Function(0, new Signature(input.name() + "Variance", type, List.of()), new Block(body));
    }

    private interface CellVisit {
        List<Stmt> of(Expr sample);
    }

    private interface Formula {
        Expr in(Type type);
    }

    private static Block cells(KernelInput input, List<Stmt> beforeRow, CellVisit visit, List<Stmt> afterRow) {
        Stmt.Declare dx = declare("dx", shape(input, "minDx"));
        Stmt.Declare dy = declare("dy", shape(input, "minDy"));
        List<Expr> offset = List.of(read(dx), read(dy));
        Block cell = new Block(visit.of(new Expr.Sample(input, offset)));
        if (input.radius() == null) {
            cell = Block.of(new Stmt.If(0, new Expr.Shape(input, "isOn", offset), cell, NOTHING));
        }
        Block row = new Block(afterRow)
                .after(List.of(loop(dx, shape(input, "maxDx"), cell)))
                .after(beforeRow);
        return Block.of(loop(dy, shape(input, "maxDy"), row));
    }

    private static Stmt loop(Stmt.Declare counter, Expr last, Block body) {
        Block step = Block.of(new Stmt.Evaluate(0, new Expr.Increment(ADD, read(counter), true)));
        return new Stmt.Loop(
                0, new Target("cells"), Block.of(counter), op(read(counter), LESS_OR_EQUAL, last), step, body, true);
    }

    private static Expr add(List<Stmt> body, String name, Expr value) {
        Stmt.Declare declare = declare(name, value);
        body.add(declare);
        return read(declare);
    }

    private static Stmt.Declare declare(String name, Expr value) {
        return new Stmt.Declare(0, Variable.invented(name, value.type()), value);
    }

    private static Expr read(Stmt.Declare declare) {
        return new Expr.Read(declare.variable());
    }

    private static Stmt assign(Expr target, Expr value) {
        return new Stmt.Evaluate(0, new Expr.Assign(target, value));
    }

    private static Stmt increase(Expr target, Expr value) {
        return new Stmt.Evaluate(0, new Expr.Compound(ADD, target, value));
    }

    private static Expr shape(KernelInput input, String method) {
        return new Expr.Shape(input, method, List.of());
    }

    private static Expr as(Type type, Expr expr) {
        return Constants.convert(expr, type);
    }

    private static Expr op(Expr left, Op op, Expr right) {
        return new Expr.Binary(op, left, right);
    }

    private static Expr op(Expr left, Op op, Number right) {
        return op(left, op, Constants.literal(left.type(), right));
    }
}
