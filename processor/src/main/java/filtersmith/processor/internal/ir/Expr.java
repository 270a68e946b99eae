package filtersmith.processor.internal.ir;

import filtersmith.FloatMath;
import filtersmith.spi.Reduction.Operation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An expression with Java's meaning. Operands are evaluated from left to right, and already have the right types. */
public sealed interface Expr {
    Type type();

    default List<Expr> operands() {
        return List.of();
    }

    /** Returns this expression with other operands of the same types. */
    default Expr with(List<Expr> operands) {
        return this;
    }

    private static void requireType(Expr expr, Type type) {
        if (expr.type() != type) {
            throw new IllegalArgumentException("Expected " + type + ": " + expr);
        }
    }

    /** A use of an array. Its operands are indexes. */
    sealed interface Access extends Expr {
        Array array();
    }

    /** A change to a {@link Read variable} or an {@link Element}. */
    sealed interface Write extends Expr {
        Expr target();

        @Override
        default Type type() {
            return target().type();
        }
    }

    /** A compile-time constant. Booleans are 0 and 1; the value's class is that of the promoted type. */
    record Literal(Type type, Number value) implements Expr {
        public static Literal of(int value) {
            return new Literal(Type.INT, value);
        }

        public static Literal of(boolean value) {
            return new Literal(Type.BOOLEAN, value ? 1 : 0);
        }

        public static Literal zero(Type type) {
            return Constants.convert(of(0), type);
        }

        public boolean isZero() {
            return value.doubleValue() == 0;
        }
    }

    record Read(Variable variable) implements Expr {
        @Override
        public Type type() {
            return variable.type();
        }
    }

    record Element(Array array, List<Expr> operands) implements Access {
        @Override
        public Type type() {
            return array.type();
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Element(array, operands);
        }
    }

    /** The length of an array or, given an index, of a table's row. Java never counts it as a constant. */
    record Length(Array array, List<Expr> operands) implements Access {
        @Override
        public Type type() {
            return Type.INT;
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Length(array, operands);
        }
    }

    /** A local array as an argument of a {@link Call}. */
    record ArrayArgument(Array.Local array) implements Expr {
        @Override
        public Type type() {
            return Type.VOID;
        }
    }

    record Unary(Op op, Expr operand) implements Expr {
        @Override
        public Type type() {
            return operand.type();
        }

        @Override
        public List<Expr> operands() {
            return List.of(operand);
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Unary(op, operands.get(0));
        }
    }

    /** Both operands have one promoted type, except that a shift count is an int. */
    record Binary(Op op, Expr left, Expr right) implements Expr {
        public Binary {
            requireType(right, op.shifts() ? Type.INT : left.type());
        }

        @Override
        public Type type() {
            return op.compares() ? Type.BOOLEAN : op.shifts() ? left.type() : right.type();
        }

        @Override
        public List<Expr> operands() {
            return List.of(left, right);
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Binary(op, operands.get(0), operands.get(1));
        }
    }

    record Convert(Type type, Expr operand) implements Expr {
        @Override
        public List<Expr> operands() {
            return List.of(operand);
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Convert(type, operands.get(0));
        }
    }

    record Conditional(Expr condition, Expr ifTrue, Expr ifFalse) implements Expr {
        public Conditional {
            requireType(condition, Type.BOOLEAN);
            requireType(ifFalse, ifTrue.type());
        }

        @Override
        public Type type() {
            return ifTrue.type();
        }

        @Override
        public List<Expr> operands() {
            return List.of(condition, ifTrue, ifFalse);
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Conditional(operands.get(0), operands.get(1), operands.get(2));
        }
    }

    record Assign(Expr target, Expr value) implements Write {
        public Assign {
            requireType(value, target.type());
        }

        @Override
        public List<Expr> operands() {
            return List.of(target, value);
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Assign(operands.get(0), operands.get(1));
        }
    }

    /** {@code target op= value}, where the value has the type that the operator takes on its right. */
    record Compound(Op op, Expr target, Expr value) implements Write {
        @Override
        public List<Expr> operands() {
            return List.of(target, value);
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Compound(op, operands.get(0), operands.get(1));
        }
    }

    /** {@code ++} for {@link Op#ADD} and {@code --} for {@link Op#SUBTRACT}. */
    record Increment(Op op, Expr target, boolean isPostfix) implements Write {
        @Override
        public List<Expr> operands() {
            return List.of(target);
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Increment(op, operands.get(0), isPostfix);
        }
    }

    /** {@code at} of a window or sampler: two coordinates, and perhaps a channel. */
    record Sample(KernelInput input, List<Expr> operands) implements Expr {
        @Override
        public Type type() {
            return input.sample();
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Sample(input, operands);
        }
    }

    /** A method that tells an input's shape, such as {@code minDx}, {@code isOn} or {@code width}. */
    record Shape(KernelInput input, String method, List<Expr> operands) implements Expr {
        @Override
        public Type type() {
            return method.equals("isOn") ? Type.BOOLEAN : Type.INT;
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Shape(input, method, operands);
        }
    }

    /**
     * A result over a whole window, or a sampler's {@code resample}, which the back end computes.
     *
     * @param weights array values, tables, or the resampling
     * @param percent a percentile's argument, in terms of constants and the kernel's values; no operand, since the
     *     runtime evaluates it
     */
    record Reduce(
            Operation operation,
            KernelInput input,
            Type type,
            List<? extends Storage> weights,
            @Nullable Expr percent) implements Expr {
        public static final Literal MEDIAN = new Literal(Type.DOUBLE, 50.0);

        /** Returns what the window's method of that name gives. */
        public static Reduce of(Operation operation, KernelInput input, List<Array> weights) {
            boolean isLong = input.sample() == Type.INT && !operation.picksSample();
            return new Reduce(operation, input, isLong ? Type.LONG : input.sample(), weights, null);
        }

        public static Reduce resample(KernelInput input, ResamplingValue how) {
            return new Reduce(Operation.RESAMPLE, input, input.sample().promotedWith(Type.FLOAT), List.of(how), null);
        }

        public static Reduce percentile(KernelInput input, Expr percent) {
            return new Reduce(Operation.PERCENTILE, input, input.sample(), List.of(), percent);
        }

        /** Returns a name for the result, such as {@code inSum}. */
        public String name() {
            String method = MEDIAN.equals(percent) ? "median" : operation.method();
            return input.name() + Character.toUpperCase(method.charAt(0)) + method.substring(1);
        }
    }

    /** A window's {@code variance()}, until the first pass spells it out. */
    record Variance(KernelInput input) implements Expr {
        @Override
        public Type type() {
            return input.sample().promotedWith(Type.FLOAT);
        }
    }

    /** A sampler's {@code linear} or {@code cubic}, until the first pass spells it out. Its operands are as {@code at}'s. */
    record Interpolate(KernelInput input, boolean isCubic, List<Expr> operands) implements Expr {
        @Override
        public Type type() {
            return input.sample().promotedWith(Type.FLOAT);
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Interpolate(input, isCubic, operands);
        }
    }

    /** A call of a static method of the class {@code owner}, such as {@code java.lang.Math}. */
    record Library(String owner, String method, Type type, List<Expr> operands) implements Expr {
        /** Returns a call of a method of {@link Math} that gives the type of its first operand. */
        public static Expr math(String method, Expr... operands) {
            return new Library(Math.class.getName(), method, operands[0].type(), List.of(operands));
        }

        public boolean isFloatMath() {
            return owner.equals(FloatMath.class.getName());
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Library(owner, method, type, operands);
        }
    }

    /**
     * An accumulator's {@code add}. Its operands are the bin if it has bins, which may fault, and then the value unless
     * it counts. It gives nothing, so it stands only as a statement or as the last step of one.
     */
    record Add(Accumulator accumulator, List<Expr> operands) implements Expr {
        @Override
        public Type type() {
            return Type.VOID;
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Add(accumulator, operands);
        }

        public Optional<Expr> bin() {
            return accumulator.isBinned() ? Optional.of(operands.get(0)) : Optional.empty();
        }

        public Optional<Expr> value() {
            return accumulator.takesValue() ? Optional.of(operands.get(operands.size() - 1)) : Optional.empty();
        }
    }

    record Call(Signature callee, List<Expr> operands) implements Expr {
        @Override
        public Type type() {
            return callee.result();
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Call(callee, operands);
        }
    }

    /**
     * A whole pixel. It stands only as what a kernel's own method returns. Its channels have one type, which is also
     * its own, and change no variable.
     */
    record Pixel(List<Expr> operands) implements Expr {
        @Override
        public Type type() {
            return operands.get(0).type();
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Pixel(operands);
        }
    }

    /** A switch expression. It converts what is yielded to its own type, which can depend on where it stands. */
    record SwitchValue(Type type, Stmt.Switch body) implements Expr {}

    /** C++'s comma operator: the last operand is the value. Only sequencing makes these. */
    record Comma(List<Expr> operands) implements Expr {
        @Override
        public Type type() {
            return operands.get(operands.size() - 1).type();
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Comma(operands);
        }
    }
}
