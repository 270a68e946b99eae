package filtersmith.processor.internal.parse;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads one call of an accumulator's method. */
record AddParser(MethodScope frame, Accumulator accumulator, MethodInvocationTree tree) {
    /** What the overloads of {@code add} take, most specific first. */
    private static final List<Type> VALUES = List.of(Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);

    Expr call(String name) {
        List<String> parameters = new ArrayList<>();
        if (accumulator.isBinned()) {
            parameters.add("bin");
        }
        if (accumulator.takesValue()) {
            parameters.add("value");
        }
        List<? extends ExpressionTree> arguments = tree.getArguments();
        if (!name.equals("add") || arguments.size() != parameters.size()) {
            throw frame.reject(
                    Tag.ACCUMULATOR,
                    tree,
                    "A kernel can only call add(" + String.join(", ", parameters) + ") on a "
                            + accumulator.className() + ". "
                            + (name.equals("add")
                                    ? "Give those arguments, or use another kind of accumulator."
                                    : "Samples run in any order, so read the result from what apply returns."));
        }
        return new Expr.Add(
                accumulator,
                Problems.each(
                        arguments,
                        each -> accumulator.isBinned() && arguments.indexOf(each) == 0 ? bin(each) : value(each)));
    }

    private Expr bin(ExpressionTree argument) {
        Expr bin = frame.expressions().value(argument, Type.INT);
        int bins = accumulator.bins() > 0 ? accumulator.bins() : Integer.MAX_VALUE;
        if (bin instanceof Expr.Literal literal
                && Integer.compareUnsigned(literal.value().intValue(), bins) >= 0) {
            throw frame.reject(
                    Tag.BINS,
                    argument,
                    accumulator.name() + " has no bin " + literal.value() + ". Count from 0, and stay below"
                            + " its @Bins.");
        }
        return bin;
    }

    private Expr value(ExpressionTree argument) {
        Expr value = frame.expressions().value(argument);
        return VALUES.stream()
                .filter(type -> Typing.passes(value, type))
                .findFirst()
                .map(type -> Typing.convert(value, type))
                .orElseThrow(() -> frame.reject(
                        Tag.ACCUMULATOR,
                        argument,
                        "An accumulator takes numbers, but this is a boolean. To count, call add() on a Count inside"
                                + " an if."));
    }

    /** Gives all that is added to one accumulator one type, so that a back end needs one way to keep it. */
    static KernelProgram withCommonTypes(KernelProgram program) {
        List<Type> types =
                program.accumulators().stream().map(program::addedType).toList();
        return program.map(function -> new Function(
                function.line(),
                function.signature(),
                Walk.replace(
                        function.body(),
                        expr -> expr instanceof Expr.Add add
                                        && add.accumulator().takesValue()
                                ? converted(add, types.get(add.accumulator().index()))
                                : expr)));
    }

    private static Expr converted(Expr.Add add, Type type) {
        Expr value = Constants.convert(add.value().orElseThrow(), type);
        return add.with(Stream.concat(add.bin().stream(), Stream.of(value)).toList());
    }
}
