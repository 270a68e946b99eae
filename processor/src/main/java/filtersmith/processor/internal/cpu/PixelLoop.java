package filtersmith.processor.internal.cpu;

import static java.util.Objects.requireNonNull;

import filtersmith.processor.internal.cpu.RowSlots.Slot;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes a loop that runs some statements for one pixel after another, and the call of it. */
final class PixelLoop {
    /** More rows than this take longer to copy, and more registers, than reading the window where it lies. */
    private static final int MOST_TAPS = 12;

    private final RowCode code;
    private final PixelLoopChoice placement;
    private final Map<Expr, Slot> fetched = new LinkedHashMap<>();

    private PixelLoop(RowCode code, PixelLoopChoice placement, Block body) {
        this.code = code;
        this.placement = placement;
        List<Expr> reads = Walk.expressions(body).stream()
                .filter(PixelLoopChoice::readsRow)
                .filter(read -> read.operands().stream()
                        .flatMap(operand -> Walk.expressions(operand).stream())
                        .noneMatch(expr -> Flow.mayFault(expr) || placement.pixel.varies(expr)))
                .distinct()
                .toList();
        boolean takesTaps = reads.size() <= MOST_TAPS;
        reads.stream()
                .filter(read -> takesTaps || Snippets.isReduction(read))
                .forEach(read -> fetched.put(read, code.slots().take(read.type())));
    }

    /**
     * @param loaded the arrays of the variables that come from outside
     * @param stored the arrays of the variables that are changed for the code that follows
     */
    static List<Stmt> write(
            RowCode code,
            PixelLoopChoice placement,
            Block body,
            Map<Variable, Expr> loaded,
            Map<Variable, Expr> stored) {
        CellTables tables = new CellTables(code, placement, body);
        Block rest = tables.rest();
        PixelLoop loop = new PixelLoop(code, placement, rest);
        List<Stmt> calls = loop.calls(rest, reads -> {
            Block eachPixel = loop.eachPixel(rest, reads, loaded, stored);
            return Snippets.call(Tallying.pixelLoop(code, eachPixel), List.of());
        });
        return tables.filledBefore(calls);
    }

    /** Each branch of a lone if loads and stores only its own variables, as most pixels may take a short one. */
    private Block eachPixel(Block body, Map<Expr, Expr> reads, Map<Variable, Expr> loaded, Map<Variable, Expr> stored) {
        if (body.statements().size() == 1
                && body.statements().get(0) instanceof Stmt.If choice
                && choice.condition() instanceof Expr.Read test
                && loaded.containsKey(test.variable())) {
            return Block.of(choice.mapParts(
                    unused -> load(Type.BOOLEAN, requireNonNull(loaded.get(test.variable()))), branch -> {
                        Map<Variable, Expr> written = new LinkedHashMap<>(stored);
                        written.keySet().retainAll(Walk.written(branch));
                        return withLoadsAndStores(branch, reads, loaded, written);
                    }));
        }
        return withLoadsAndStores(body, reads, loaded, stored);
    }

    /** Takes expressions that stand for some reads of rows. */
    private Block withLoadsAndStores(
            Block body, Map<Expr, Expr> reads, Map<Variable, Expr> loaded, Map<Variable, Expr> stored) {
        Dependence pixel = placement.pixel;
        Set<Storage> declared = Flow.statements(body).stream()
                .flatMap(each -> Walk.declared(each).stream())
                .collect(Collectors.toSet());
        List<Stmt> statements = new ArrayList<>();
        for (Storage storage : Flow.mentioned(body)) {
            if (storage instanceof Variable variable && pixel.varies(variable) && !declared.contains(variable)) {
                Expr array = loaded.get(variable);
                statements.add(new Stmt.Declare(
                        0, variable, array == null ? Literal.zero(variable.type()) : load(variable.type(), array)));
            }
        }
        statements.addAll(lowered(body, reads, placement.offsets).statements());
        if (Flow.completes(body)) {
            stored.forEach((variable, array) -> statements.add(store(variable, array)));
        }
        Map<Storage, Storage> own = new HashMap<>();
        return (Block) Flow.renamed(
                new Block(statements),
                storage -> pixel.varies(storage) ? own.computeIfAbsent(storage, Flow::another) : storage);
    }

    private List<Stmt> calls(Block body, Function<Map<Expr, Expr>, Stmt> loops) {
        List<Stmt> calls = new ArrayList<>();
        List<Stmt> unpacked = new ArrayList<>();
        List<Expr.Sample> taps = new ArrayList<>();
        fetched.forEach((read, slot) -> {
            Stmt fetch = Snippets.assign(slot.view(), Snippets.rowOf(read, slot.array()));
            if (read instanceof Expr.Sample tap) {
                taps.add(tap);
                unpacked.add(fetch);
            } else {
                calls.add(fetch);
            }
        });
        unpacked.add(loops.apply(Map.of()));
        calls.addAll(new StoredTaps(code, taps, body).choose(unpacked, loops));
        fetched.values().forEach(code.slots()::release);
        return calls;
    }

    private Block lowered(Block body, Map<Expr, Expr> reads, Offsets offsets) {
        Block rest = Walk.replace(body, expr -> {
            Slot slot = PixelLoopChoice.readsRow(expr) ? fetched.get(expr) : null;
            return slot == null ? expr : reads.getOrDefault(expr, load(expr.type(), slot.view()));
        });
        return Walk.replace(RepeatedReads.share(rest), expr -> {
            List<Expr> operands = expr.operands();
            if (expr instanceof Expr.Sample sample) {
                boolean isInside = offsets.areInside(sample.input(), operands);
                return new Expr.Library("", code.windowRead(sample.input(), isInside), expr.type(), operands);
            }
            return expr instanceof Expr.Shape shape && !operands.isEmpty() && offsets.areInside(shape.input(), operands)
                    ? new Expr.Library("", code.cellRead(shape.input()), Type.BOOLEAN, operands)
                    : expr;
        });
    }

    private static Expr load(Type type, Expr array) {
        Expr element = Snippets.of(Formula.rowType(type), "%s[i]", array);
        return type == Type.BOOLEAN
                ? new Expr.Binary(Op.NOT_EQUAL, element, Literal.of(0))
                : Constants.convert(element, type);
    }

    private static Stmt store(Variable variable, Expr array) {
        Type type = Formula.rowType(variable.type());
        Expr value = new RowValue.Shared(new Expr.Read(variable)).value;
        return Snippets.assign(Snippets.of(type, "%s[i]", array), Constants.convert(value, type));
    }
}
