package filtersmith.processor.fuzz;

import java.util.ArrayList;
import java.util.List;

/** What a random statement may refer to. */
final class Scope {
    static final int ARRAY_LENGTH = 4;

    /** A variable, or an array of {@link #ARRAY_LENGTH} elements. */
    record Slot(String name, Primitive type, boolean isArray, boolean isWritable) {}

    /** A method that takes the window, a local array if it says so, and primitives. */
    record Helper(String name, Primitive result, List<Slot> parameters) {}

    final List<Slot> slots = new ArrayList<>();
    final List<Helper> helpers = new ArrayList<>();

    /** The types of the components of the record {@code Pair}, its variables, and the helpers that return it. */
    final List<Primitive> pair;

    final List<String> pairs = new ArrayList<>();
    final List<String> pairHelpers = new ArrayList<>();

    /** The variables of the loops around, which are never negative. */
    final List<String> counters = new ArrayList<>();

    /** The break and continue statements that are legal here. */
    final List<String> jumps = new ArrayList<>();

    /** Whether divisors, indexes and offsets may go unguarded. */
    final boolean mayFault;

    /** {@code return} or {@code yield}, and perhaps a method that makes a record of the result; or an {@code add}. */
    final String exit;

    final Primitive result;

    RandomAccumulators accumulators = RandomAccumulators.NONE;

    Scope(boolean mayFault, String exit, Primitive result, List<Primitive> pair) {
        this.pair = pair;
        this.mayFault = mayFault;
        this.exit = exit;
        this.result = result;
    }

    /** Returns the statement that leaves with a result. */
    String leaving(String value) {
        String statement = exit + " (" + value + ");";
        return exit.endsWith(".add") ? "{ " + statement + " return; }" : statement;
    }

    Scope inner() {
        Scope inner = leftBy(exit, result);
        inner.jumps.addAll(jumps);
        return inner;
    }

    /** Returns the scope of a method or a switch expression, which no jump leaves. */
    Scope leftBy(String innerExit, Primitive innerResult) {
        Scope inner = new Scope(mayFault, innerExit, innerResult, pair);
        inner.accumulators = accumulators;
        inner.pairs.addAll(pairs);
        inner.pairHelpers.addAll(pairHelpers);
        inner.slots.addAll(slots);
        inner.helpers.addAll(helpers);
        inner.counters.addAll(counters);
        return inner;
    }
}
