package filtersmith.processor.internal.ir;

import filtersmith.processor.internal.ir.Expr.Access;
import filtersmith.processor.internal.ir.Expr.Reduce;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One kernel with all that it calls.
 *
 * @param values the primitive and array parameters, in order
 * @param accumulators in order; only a measuring kernel has any, and it returns nothing
 * @param positions the parameters that receive the output sample's place
 * @param helpers each comes after those that it calls
 */
public record KernelProgram(
        List<KernelInput> inputs,
        List<Storage> values,
        List<Accumulator> accumulators,
        Map<Position, Variable> positions,
        Function main,
        List<Function> helpers) {
    /** The parts of a sample's place, in the order in which back ends pass them. */
    public enum Position {
        X,
        Y,
        CHANNEL
    }

    public KernelProgram map(UnaryOperator<Function> rewrite) {
        return with(rewrite.apply(main), helpers.stream().map(rewrite).toList());
    }

    /** Returns a kernel with the same parameters, and other code. */
    public KernelProgram with(Function otherMain, List<Function> otherHelpers) {
        return new KernelProgram(inputs, values, accumulators, positions, otherMain, otherHelpers);
    }

    public boolean measures() {
        return !accumulators.isEmpty();
    }

    /** Returns the value that gives an accumulator's bins. They keep their number if the kernel assigns it. */
    public Optional<Variable> binsValue(Accumulator accumulator) {
        return values.stream()
                .filter(Variable.class::isInstance)
                .map(Variable.class::cast)
                .filter(value -> !value.isInvented() && value.name().equals(accumulator.binsFrom()))
                .findFirst();
    }

    public Stream<Expr.Add> addsTo(Accumulator accumulator) {
        return all(Expr.Add.class).filter(add -> add.accumulator().equals(accumulator));
    }

    /** Returns the one type of all values that an accumulator gets: int, long, float or double. A count gets ints. */
    public Type addedType(Accumulator accumulator) {
        return addsTo(accumulator)
                .flatMap(add -> add.value().stream())
                .map(Expr::type)
                .reduce(Type::holdingBoth)
                .orElse(Type.INT);
    }

    /** Returns 1 for a kernel that runs for each channel, and 3 or 4 for one that returns a whole pixel. */
    public int channels() {
        return main.signature().resultCount();
    }

    public Function helper(Signature signature) {
        return helpers.stream()
                .filter(helper -> helper.signature().equals(signature))
                .findFirst()
                .orElseThrow();
    }

    public KernelProgram withoutUnusedHelpers() {
        Set<Signature> called = all(Expr.Call.class).map(Expr.Call::callee).collect(Collectors.toSet());
        List<Function> used = helpers.stream()
                .filter(helper -> called.contains(helper.signature()))
                .toList();
        return used.size() == helpers.size() ? this : with(main, used).withoutUnusedHelpers();
    }

    /** Returns every expression of one kind, helpers included. */
    public <T extends Expr> Stream<T> all(Class<T> kind) {
        return Stream.concat(Stream.of(main), helpers.stream())
                .flatMap(function -> Walk.expressions(function.body()).stream())
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    public List<Reduce> reductions() {
        return all(Reduce.class).distinct().toList();
    }

    /** Returns the tables whose elements or lengths the code reads. */
    public Stream<Array.Table> tables() {
        return all(Access.class)
                .map(Access::array)
                .filter(Array.Table.class::isInstance)
                .map(Array.Table.class::cast);
    }

    public boolean uses(Variable variable) {
        return all(Expr.Read.class).anyMatch(read -> read.variable().equals(variable));
    }
}
