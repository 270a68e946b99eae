package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.spi.Subtotal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Spells out the adds of one pixel loop, as calls of a {@link Subtotal}. An accumulator without bins stays in local
 * variables while the loop runs, and is handed over after it.
 */
final class Tallying {
    private static final Expr ONLY_BIN = Literal.of(0);

    /** With more adds than this to sums in bins, a loop has enough to do while each waits, and too few registers. */
    private static final int MOST_ADDS_WITH_LANES = 2;

    private final RowCode code;

    /** Whether sums in bins take turns between two arrays, which locals hold. */
    private final boolean hasLanes;

    /** Whether a pixel may add any number of times, so that even ints could overflow a long. */
    private final boolean repeats;

    private final List<Stmt> before = new ArrayList<>();
    private final List<Stmt> after = new ArrayList<>();

    /** By accumulator and channel. */
    private final Map<List<Object>, Channel> channels = new HashMap<>();

    private int swaps;

    private Tallying(RowCode code, Block body, boolean hasLanes) {
        this.code = code;
        this.hasLanes = hasLanes;
        this.repeats = Flow.hasLoop(body);
    }

    /** Writes the loop's method, and returns its name. */
    static String pixelLoop(RowCode code, Block body) {
        long addsToBins = Flow.statements(body).stream()
                .flatMap(each -> Snippets.asAdd(each).stream())
                .map(code::accumulatorOf)
                .filter(accumulator -> accumulator.isBinned() && !isExtreme(accumulator.kind()))
                .count();
        // The parts of a large loop would not see the lanes.
        boolean hasLanes = addsToBins > 0
                && addsToBins <= MOST_ADDS_WITH_LANES
                && Outlining.leavesWhole(new Tallying(code, body, true).block(body));
        Tallying tallying = new Tallying(code, body, hasLanes);
        Block spelled = tallying.block(body);
        return code.pixelLoop(new Block(tallying.before), spelled, new Block(tallying.after));
    }

    private static boolean isExtreme(Accumulator.Kind kind) {
        return kind == Accumulator.Kind.MIN || kind == Accumulator.Kind.MAX;
    }

    private Block block(Block block) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : block.statements()) {
            Snippets.asAdd(statement)
                    .ifPresentOrElse(
                            add -> add(add, out), () -> out.add(statement.mapParts(expr -> expr, this::block)));
        }
        return new Block(out);
    }

    private void add(Expr.Library add, List<Stmt> out) {
        Accumulator accumulator = code.accumulatorOf(add);
        List<Expr> operands = add.operands();
        Expr bin = accumulator.isBinned() ? named("bin", operands.get(1), out) : ONLY_BIN;
        Expr value = accumulator.takesValue()
                ? named("addend", operands.get(operands.size() - 1), out)
                : Constants.convert(Literal.of(1), Type.LONG);
        Channel channel = channels.computeIfAbsent(
                List.of(accumulator, operands.get(0)),
                unused -> new Channel(accumulator, operands.get(0), value.type()));
        if (accumulator.isBinned()) {
            channel.addToBin(bin, value, out);
        } else {
            channel.addToLocals(value, out);
        }
    }

    private static Expr named(String name, Expr value, List<Stmt> out) {
        Variable variable = Variable.invented(name, value.type());
        out.add(new Stmt.Declare(0, variable, value));
        return new Expr.Read(variable);
    }

    private static Stmt when(Expr condition, Stmt... statements) {
        return new Stmt.If(0, condition, new Block(List.of(statements)), Flow.NOTHING);
    }

    private static Expr isNumber(Expr value) {
        return new Expr.Binary(Op.EQUAL, value, value);
    }

    private static Expr widened(Expr value) {
        return Constants.convert(value, value.type().isInteger() ? Type.LONG : Type.DOUBLE);
    }

    private static Stmt java(String statement) {
        return Snippets.statement(Snippets.of(Type.VOID, statement));
    }

    /** One channel of one accumulator. */
    private final class Channel {
        private final Accumulator.Kind kind;
        private final Type sumType;
        private final String subtotal;
        private final String lane;
        private final String otherLane;

        /** A sum; or the best key, and the pixel that has it. */
        private final List<Expr> locals = new ArrayList<>();

        Channel(Accumulator accumulator, Expr channel, Type added) {
            this.kind = accumulator.kind();
            this.sumType = added.isInteger() ? Type.LONG : Type.DOUBLE;
            this.subtotal = code.subtotal(channels.size());
            this.lane = "lane" + 2 * channels.size();
            this.otherLane = "lane" + (2 * channels.size() + 1);
            Expr fetched = Snippets.of(Type.VOID, "row.subtotal(" + accumulator.index() + ", %s)", channel);
            before.add(Snippets.assign(Snippets.of(Type.VOID, subtotal), fetched));
            if (hasLanes && accumulator.isBinned() && !isExtreme(kind)) {
                before.addAll(fetchLanes(sumType + "[] "));
            }
        }

        void addToBin(Expr bin, Expr value, List<Stmt> out) {
            if (isExtreme(kind)) {
                out.add(when(lacks(bin, subtotal + ".room()"), call("reach", bin)));
                Stmt offer = offer(bin, key(value), Snippets.COLUMN);
                out.add(value.type().isInteger() ? offer : when(isNumber(value), offer));
            } else if (hasLanes) {
                Block reach = new Block(fetchLanes("")).after(List.of(call("reach", bin)));
                out.add(new Stmt.If(0, lacks(bin, lane + ".length"), reach, Flow.NOTHING));
                out.add(addition(lane, bin, widened(value)));
                String spare = "spareLane" + swaps++;
                out.add(java(sumType + "[] " + spare + " = " + lane));
                out.add(java(lane + " = " + otherLane));
                out.add(java(otherLane + " = " + spare));
            } else {
                out.add(when(lacks(bin, cells() + ".length"), call("reach", bin)));
                out.add(addition(cells(), bin, widened(value)));
            }
        }

        /** The test is the loop's own, so that the JIT compiler drops the call behind it where it never happens. */
        private Expr lacks(Expr bin, String room) {
            return new Expr.Binary(
                    Op.OR_ELSE,
                    new Expr.Binary(Op.LESS, bin, Literal.of(0)),
                    new Expr.Binary(Op.GREATER_OR_EQUAL, bin, Snippets.of(Type.INT, room)));
        }

        private String cells() {
            return subtotal + (sumType == Type.LONG ? ".wholes()" : ".reals()");
        }

        private List<Stmt> fetchLanes(String declaration) {
            String others = subtotal + (sumType == Type.LONG ? ".otherWholes()" : ".otherReals()");
            return List.of(java(declaration + lane + " = " + cells()), java(declaration + otherLane + " = " + others));
        }

        void addToLocals(Expr value, List<Stmt> out) {
            if (isExtreme(kind)) {
                keepBest(value, out);
                return;
            }
            if (locals.isEmpty()) {
                locals.add(named("sum", Literal.zero(sumType), before));
                after.add(addition(cells(), ONLY_BIN, locals.get(0)));
            }
            Expr sum = locals.get(0);
            out.add(Snippets.assign(sum, plus(ONLY_BIN, sum, widened(value), value.type() != Type.INT || repeats)));
        }

        /** Pixels come in order, so the first of equal keys stays. Only a long can have the key that stands for none. */
        private void keepBest(Expr value, List<Stmt> out) {
            boolean isMinimum = kind == Accumulator.Kind.MIN;
            if (locals.isEmpty()) {
                locals.add(named("best", new Literal(Type.LONG, isMinimum ? Long.MAX_VALUE : Long.MIN_VALUE), before));
                locals.add(named("bestX", Literal.of(-1), before));
                Expr isFound = new Expr.Binary(Op.GREATER_OR_EQUAL, locals.get(1), Literal.of(0));
                after.add(when(isFound, offer(ONLY_BIN, locals.get(0), locals.get(1))));
            }
            Expr best = locals.get(0);
            Expr bestX = locals.get(1);
            Expr key = named("key", key(value), out);
            Expr wins = new Expr.Binary(isMinimum ? Op.LESS : Op.GREATER, key, best);
            if (value.type() == Type.LONG) {
                wins = new Expr.Binary(Op.OR_ELSE, wins, new Expr.Binary(Op.LESS, bestX, Literal.of(0)));
            } else if (!value.type().isInteger()) {
                wins = new Expr.Binary(Op.AND_THEN, wins, isNumber(value));
            }
            out.add(when(wins, Snippets.assign(best, key), Snippets.assign(bestX, Snippets.COLUMN)));
        }

        private Expr key(Expr value) {
            Type bits = value.type() == Type.FLOAT ? Type.INT : Type.LONG;
            return widened(
                    value.type().isInteger()
                            ? value
                            : new Expr.Library(Subtotal.class.getName(), "key", bits, List.of(value)));
        }

        private Stmt addition(String cells, Expr bin, Expr addend) {
            Expr cell = Snippets.of(sumType, cells + "[%s]", bin);
            return Snippets.assign(cell, plus(bin, cell, addend, true));
        }

        private Expr plus(Expr bin, Expr sum, Expr addend, boolean mayBeHuge) {
            return mayBeHuge && kind == Accumulator.Kind.SUM && sumType == Type.LONG
                    ? new Expr.Library(subtotal, "plus", Type.LONG, List.of(bin, sum, addend))
                    : new Expr.Binary(Op.ADD, sum, addend);
        }

        private Stmt offer(Expr bin, Expr key, Expr x) {
            Expr least = kind == Accumulator.Kind.MIN ? key : new Expr.Unary(Op.COMPLEMENT, key);
            return call("offer", bin, least, x, Snippets.LINE);
        }

        private Stmt call(String method, Expr... arguments) {
            return Snippets.statement(new Expr.Library(subtotal, method, Type.VOID, List.of(arguments)));
        }
    }
}
