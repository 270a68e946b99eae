package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The expressions by which a row loop reaches its own fields and its {@link filtersmith.spi.Row}. */
public final class Snippets {
    /** The pixel's {@code @X}. */
    static final Expr COLUMN = of(Type.INT, "(firstX + i)");

    static final Expr LINE = of(Type.INT, "y");
    static final Expr CHANNEL = of(Type.INT, "channel");

    private static final String SAMPLER = "sampler";
    private static final String ACCUMULATOR = "accumulator";

    private Snippets() {}

    /** Returns Java text in which each {@code %s} is an operand, where an argument or an index may stand. */
    static Expr of(Type type, String format, Expr... operands) {
        return new Expr.Library("", format, type, List.of(operands));
    }

    public static boolean isSnippet(Expr expr) {
        return expr instanceof Expr.Library call && call.owner().isEmpty();
    }

    public static String sampler(KernelInput input) {
        return SAMPLER + input.index();
    }

    public static String mask(KernelInput input) {
        return "mask" + input.index();
    }

    public static String cells(KernelInput input) {
        return "cells" + input.index();
    }

    public static String lines(KernelInput input) {
        return "lines" + input.index();
    }

    static Expr locate(KernelInput input, Expr x, Expr y) {
        return new Expr.Library(sampler(input), "locate", Type.INT, List.of(x, y));
    }

    static Expr sample(KernelInput input, Expr place, Expr channel) {
        return new Expr.Library(sampler(input), input.sample() + "At", input.sample(), List.of(place, channel));
    }

    static boolean usesSampler(Expr expr) {
        return expr instanceof Expr.Library call && call.owner().startsWith(SAMPLER);
    }

    static Expr reduction(Type type, int index, Expr channel) {
        return new Expr.Library("row", "reduction", type, List.of(Expr.Literal.of(index), channel));
    }

    static boolean isReduction(Expr expr) {
        return expr instanceof Expr.Library call && call.owner().equals("row");
    }

    /** Returns an add whose first operand is the channel, until {@link Tallying} spells it out. */
    static Expr add(Accumulator accumulator, List<Expr> operands) {
        List<Expr> all = Stream.concat(Stream.of(CHANNEL), operands.stream()).toList();
        return new Expr.Library(ACCUMULATOR, Integer.toString(accumulator.index()), Type.VOID, all);
    }

    static boolean isAdd(Expr expr) {
        return expr instanceof Expr.Library call && call.owner().equals(ACCUMULATOR);
    }

    /** Returns the add that a statement is, if it is one. */
    static Optional<Expr.Library> asAdd(Stmt statement) {
        return statement instanceof Stmt.Evaluate evaluate && isAdd(evaluate.expr())
                ? Optional.of((Expr.Library) evaluate.expr())
                : Optional.empty();
    }

    static int accumulatorOf(Expr.Library add) {
        return Integer.parseInt(add.method());
    }

    /** Returns the array of a reduction or of a window's samples. The latter may be copied into the buffer. */
    static Expr rowOf(Expr read, Expr buffer) {
        List<Expr> place = read.operands();
        if (read instanceof Expr.Sample sample) {
            String call = "row.tap(" + sample.input().index() + ", %s, %s, %s, %s)";
            return of(Type.VOID, call, place.get(0), place.get(1), place.get(2), buffer);
        }
        return of(Type.VOID, "(" + read.type() + "[]) row.reduction(%s, %s)", place.get(0), place.get(1));
    }

    /** Returns the format that reads a window for pixel {@code i}, from dx, dy and the channel. */
    static String windowRead(KernelInput input, boolean isInside) {
        KernelInput.Radius radius = input.radius();
        String width = radius == null ? mask(input) + ".width()" : Integer.toString(radius.width());
        String column = isInside ? column(input) : "java.util.Objects.checkIndex(" + column(input) + ", " + width + ")";
        return lines(input) + "[%3$s][" + line(input) + "][i + " + column + "]";
    }

    /** Returns the format of {@code isOn} for an offset inside the mask. */
    static String cellRead(KernelInput input) {
        return cells(input) + "[" + line(input) + "][" + column(input) + "]";
    }

    private static String column(KernelInput input) {
        KernelInput.Radius radius = input.radius();
        return "%1$s + " + (radius == null ? mask(input) + ".anchorX()" : radius.x());
    }

    private static String line(KernelInput input) {
        KernelInput.Radius radius = input.radius();
        return "%2$s + " + (radius == null ? mask(input) + ".anchorY()" : radius.y());
    }

    static Stmt statement(Expr expr) {
        return new Stmt.Evaluate(0, expr);
    }

    static Stmt assign(Expr target, Expr value) {
        return statement(new Expr.Assign(target, value));
    }

    static Stmt call(String method, List<Expr> arguments) {
        return statement(new Expr.Library("this", method, Type.VOID, arguments));
    }
}
