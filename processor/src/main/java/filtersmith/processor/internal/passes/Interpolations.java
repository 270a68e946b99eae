package filtersmith.processor.internal.passes;

import static filtersmith.processor.internal.ir.Expr.Library.math;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Signature;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Spells out a sampler's {@code linear} and {@code cubic} as helpers that call {@code at}, with the operations of the
 * runtime's {@code BetweenPixels}, so that no back end needs to know of them.
 */
public final class Interpolations {
    private static final double FARTHEST = 0x1p30;

    private record Form(KernelInput input, boolean isCubic, boolean namesChannel, Type type) {}

    /**
     * Where a place lies along one axis.
     *
     * @param pixel the one at or before it
     * @param weights of the differences between the pixels around and that one, by their offsets
     */
    private record Axis(Expr pixel, Expr share, SortedMap<Integer, Expr> weights) {}

    private final Form form;
    private final boolean isFinite;
    private final List<Stmt> body = new ArrayList<>();

    private Interpolations(Form form, boolean isFinite) {
        this.form = form;
        this.isFinite = isFinite;
    }

    /** Replaces every {@link Expr.Interpolate}, given the inputs whose pixels are integers. */
    public static KernelProgram lower(KernelProgram program, Set<KernelInput> integers) {
        Map<Form, Function> helpers = new LinkedHashMap<>();
        UnaryOperator<Expr> call = expr -> {
            if (!(expr instanceof Expr.Interpolate read)) {
                return expr;
            }
            Function helper = helpers.computeIfAbsent(
                    new Form(read.input(), read.isCubic(), read.operands().size() == 3, read.type()),
                    form -> new Interpolations(form, integers.contains(read.input())).helper());
            return new Expr.Call(helper.signature(), read.operands());
        };
        KernelProgram calling =
                program.map(each -> new Function(each.line(), each.signature(), Walk.replace(each.body(), call)));
        return program.with(
                calling.main(),
                Stream.concat(helpers.values().stream(), calling.helpers().stream())
                        .toList());
    }

    private Function helper() {
        Variable x = Variable.invented("placeX", form.type);
        Variable y = Variable.invented("placeY", form.type);
        Variable channel = Variable.invented("ofChannel", Type.INT);
        Axis across = axis(x, "left");
        Axis down = axis(y, "top");
        Expr result = between(
                down,
                row -> between(across, column -> {
                    List<Expr> place = List.of(column, row, new Expr.Read(channel));
                    Expr sample = new Expr.Sample(form.input, form.namesChannel ? place : place.subList(0, 2));
                    return declare("tap", Constants.convert(sample, form.type));
                }));
        body.add(new Stmt.Return(0, result));
        Signature signature = new Signature(
                form.input.name() + (form.isCubic ? "Cubic" : "Linear"),
                form.type,
                form.namesChannel ? List.of(x, y, channel) : List.of(x, y));
        return new Function(0, signature, new Stmt.Block(body));
    }

    private Axis axis(Variable place, String name) {
        Expr limited =
                declare("limited", math("min", math("max", new Expr.Read(place), number(-FARTHEST)), number(FARTHEST)));
        Expr pixel = declare(name, Constants.convert(math("floor", Constants.convert(limited, Type.DOUBLE)), Type.INT));
        Expr share = declare("share", new Expr.Binary(Op.SUBTRACT, limited, Constants.convert(pixel, form.type)));
        SortedMap<Integer, Expr> weights = new TreeMap<>(Map.of(1, share));
        if (form.isCubic) {
            weights.put(-1, declare("weight", times(fma(fma(share, number(-0.5), 1), share, -0.5), share)));
            weights.put(1, declare("weight", times(fma(fma(share, number(-1.5), 2), share, 0.5), share)));
            weights.put(2, declare("weight", times(times(fma(share, number(0.5), -0.5), share), share)));
        }
        return new Axis(pixel, share, weights);
    }

    private Expr between(Axis axis, UnaryOperator<Expr> sampleAt) {
        Expr own = sampleAt.apply(axis.pixel);
        Expr sum = own;
        for (Map.Entry<Integer, Expr> tap : axis.weights.entrySet()) {
            Expr other = sampleAt.apply(new Expr.Binary(Op.ADD, axis.pixel, Expr.Literal.of(tap.getKey())));
            sum = math("fma", tap.getValue(), new Expr.Binary(Op.SUBTRACT, other, own), sum);
        }
        // Weights of 0 would still let a neighbour's NaN or infinity in.
        Expr isWhole = new Expr.Binary(Op.EQUAL, axis.share, number(0));
        return declare("mixed", isFinite ? sum : new Expr.Conditional(isWhole, own, declare("sum", sum)));
    }

    private Expr declare(String name, Expr value) {
        Variable variable = Variable.invented(name, value.type());
        body.add(new Stmt.Declare(0, variable, value));
        return new Expr.Read(variable);
    }

    private Expr number(double value) {
        return Constants.literal(form.type, value);
    }

    private Expr fma(Expr a, Expr b, double c) {
        return math("fma", a, b, number(c));
    }

    private static Expr times(Expr a, Expr b) {
        return new Expr.Binary(Op.MULTIPLY, a, b);
    }
}
