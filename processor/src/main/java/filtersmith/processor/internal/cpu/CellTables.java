package filtersmith.processor.internal.cpu;

import static java.util.Objects.requireNonNull;

import filtersmith.processor.internal.cpu.RowSlots.Slot;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Computes ahead of a pixel loop what its walk over a window makes of each cell alone, such as the cell's brightness or
 * its bin. That is then done once for a row of results, and not once for each window that holds the cell.
 */
final class CellTables {
    /** Less work takes no longer than reading the table. A division counts as this much. */
    private static final int LEAST_WORK = 3;

    private static final int MOST_TABLES = 4;
    private static final int MOST_LINES = 31;
    private static final int LARGEST_FORMULA = 100;

    private final RowCode code;
    private final PixelLoopChoice placement;
    private final Set<Storage> changed;
    private final Set<Storage> reassigned;
    /** The variables that only name a function of one cell. */
    private final Map<Expr, Expr> formulas = new HashMap<>();

    private final Map<Expr, Slot> tables = new LinkedHashMap<>();
    private final Block rest;

    CellTables(RowCode code, PixelLoopChoice placement, Block body) {
        this.code = code;
        this.placement = placement;
        this.changed = Flow.changed(body);
        this.reassigned = Walk.written(body);
        this.rest = block(body);
    }

    /** Returns the pixel loop's body, which now reads the tables. */
    Block rest() {
        return rest;
    }

    /** Returns the calls of the pixel loop, after those that fill the tables. */
    List<Stmt> filledBefore(List<Stmt> calls) {
        List<Stmt> all = new ArrayList<>();
        tables.forEach((formula, first) -> {
            all.add(Snippets.call(code.part(filling(formula, first), false, Type.VOID), List.of()));
            code.slots().release(first, radiusOf(formula).height());
        });
        all.addAll(calls);
        return all;
    }

    /** A search that may end early reads too few cells to repay a table. */
    private Block block(Block block) {
        return new Block(block.statements().stream()
                .map(each -> each instanceof Stmt.Loop loop
                                && !Flow.exits(loop.body()).isEmpty()
                        ? each
                        : statement(each))
                .toList());
    }

    private Stmt statement(Stmt statement) {
        if (statement instanceof Stmt.Declare declare && !reassigned.contains(declare.variable())) {
            Expr formula = spelledOut(declare.value());
            if (isOfOneCell(formula)) {
                formulas.put(new Expr.Read(declare.variable()), formula);
            }
        }
        return statement.mapParts(this::expression, statement instanceof Stmt.If ? body -> body : this::block);
    }

    private Expr expression(Expr expr) {
        Expr formula = spelledOut(expr);
        boolean isTabled = !expr.operands().isEmpty()
                && expr.type() != Type.BOOLEAN
                && expr.type() == Formula.rowType(expr.type())
                && isOfOneCell(formula)
                && work(expr) >= LEAST_WORK
                && (tables.size() < MOST_TABLES || tables.containsKey(formula));
        if (!isTabled) {
            return expr.with(expr.operands().stream().map(this::expression).toList());
        }
        KernelInput.Radius radius = radiusOf(formula);
        code.slots().widen(radius.width() - 1);
        Slot first = tables.computeIfAbsent(formula, unused -> code.slots().take(expr.type(), radius.height()));
        List<Expr> offset = samplesOf(formula).get(0).operands();
        String read = RowSlots.arrays(expr.type()) + "[%s + " + (first.index() + radius.y()) + "][i + %s + "
                + radius.x() + "]";
        return Snippets.of(expr.type(), read, offset.get(1), offset.get(0));
    }

    private Expr spelledOut(Expr expr) {
        return formulas.getOrDefault(
                expr, expr.with(expr.operands().stream().map(this::spelledOut).toList()));
    }

    private static int work(Expr expr) {
        return Walk.expressions(expr).stream()
                .filter(each -> !(each instanceof Expr.Sample || each.operands().isEmpty()))
                .mapToInt(each -> Votes.isCall(each)
                                || (each instanceof Expr.Binary binary
                                        && binary.op().divides())
                        ? LEAST_WORK
                        : 1)
                .sum();
    }

    /** The cell's offsets must be the counters of loops that stay inside the window, so that no read can fault. */
    private boolean isOfOneCell(Expr formula) {
        List<Expr.Sample> samples = samplesOf(formula);
        if (samples.isEmpty() || Walk.expressions(formula).size() > LARGEST_FORMULA) {
            return false;
        }
        Expr.Sample first = samples.get(0);
        KernelInput.Radius radius = first.input().radius();
        List<Expr> offset = first.operands().subList(0, 2);
        return radius != null
                && radius.x() > 0
                && radius.height() <= MOST_LINES
                && offset.stream().allMatch(each -> each instanceof Expr.Read && Flow.mentionsAny(each, changed))
                && !offset.get(0).equals(offset.get(1))
                && samples.stream()
                        .allMatch(each -> each.input().equals(first.input())
                                && each.operands().subList(0, 2).equals(offset))
                && needsNothingElse(formula);
    }

    private boolean needsNothingElse(Expr expr) {
        if (expr instanceof Expr.Sample) {
            return placement.isAlwaysHarmless(expr);
        } else if (expr.operands().isEmpty()) {
            return !placement.pixel.varies(expr) && !Flow.mentionsAny(expr, changed);
        }
        return !(expr instanceof Expr.Write
                        || Snippets.usesSampler(expr)
                        || Snippets.isAdd(expr)
                        || Flow.mayFault(expr))
                && expr.operands().stream().allMatch(this::needsNothingElse);
    }

    private static List<Expr.Sample> samplesOf(Expr formula) {
        return Walk.expressions(formula).stream()
                .filter(Expr.Sample.class::isInstance)
                .map(Expr.Sample.class::cast)
                .toList();
    }

    private static KernelInput.Radius radiusOf(Expr formula) {
        return requireNonNull(samplesOf(formula).get(0).input().radius());
    }

    private Block filling(Expr formula, Slot first) {
        KernelInput.Radius radius = radiusOf(formula);
        Expr.Read line = new Expr.Read(Variable.invented("line", Type.INT));
        Expr.Read column = new Expr.Read(Variable.invented("column", Type.INT));
        String rows = RowSlots.arrays(first.type());
        Expr cell = Snippets.of(first.type(), rows + "[%s + " + first.index() + "][%s]", line, column);
        Block store = Walk.replace(
                Block.of(Snippets.assign(cell, formula)),
                expr -> expr instanceof Expr.Sample sample
                        ? Snippets.of(
                                expr.type(),
                                code.lines(sample.input()) + "[%s][%s][%s]",
                                expr.operands().get(2),
                                line,
                                column)
                        : expr);
        Expr columns = Snippets.of(Type.INT, "(count + " + (radius.width() - 1) + ")");
        return counting(line, Literal.of(radius.height()), counting(column, columns, store));
    }

    private static Block counting(Expr.Read counter, Expr end, Block body) {
        Stmt step = Snippets.assign(counter, new Expr.Binary(Op.ADD, counter, Literal.of(1)));
        Expr goesOn = new Expr.Binary(Op.LESS, counter, end);
        return new Block(List.of(
                new Stmt.Declare(0, counter.variable(), Literal.of(0)),
                Flow.loop(
                        new Target("loop"),
                        goesOn,
                        Block.of(step).after(body.statements()).statements())));
    }
}
