package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.cpu.PassCalls.Store;
import filtersmith.processor.internal.cpu.RowSlots.Slot;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Distributes the loop over a row's pixels among the statements of flat code. The result runs once for each row: it
 * keeps the variables and the control flow that all pixels share, and calls passes and pixel loops for the rest.
 */
final class Distribution {
    /** Planning takes time that grows faster than the graph, and nothing gains from a larger one. */
    private static final int LARGEST_GRAPH = 400;

    private final RowCode code;
    private final PixelLoopChoice placement;
    private final Dependence pixel;
    private final Map<Variable, Expr> results = new HashMap<>();

    /** Where the rows of the variables and arrays that differ between pixels are kept. */
    private final Map<Storage, Slot> homes = new HashMap<>();

    private final Map<Storage, Integer> mentionsAhead = new HashMap<>();
    private final Map<Storage, Integer> loopDepths = new HashMap<>();
    private int loopDepth;
    private ValueGraph graph;
    private List<Stmt> out = new ArrayList<>();

    private Distribution(RowCode code, Block body, PixelLoopChoice placement) {
        this.code = code;
        this.placement = placement;
        this.pixel = placement.pixel;
        this.graph = new ValueGraph(code, pixel, this::home);
        count(body, 1);
    }

    static Block of(RowCode code, Block flat, List<Variable> results, boolean hasOwnChannel) {
        Function<Block, PixelLoopChoice> place = each -> new PixelLoopChoice(each, results, hasOwnChannel);
        Block body = Flow.adds(flat) ? LateAdds.apply(flat, PixelLoopChoice.byPixel(flat, results)) : flat;
        body = Votes.apply(body, PixelLoopChoice.byPixel(body, results), place);
        body = Flow.hasLoop(body) ? Invariants.hoist(body, place.apply(body)) : body;
        Distribution pass = new Distribution(code, body, place.apply(body));
        List<Stmt> first = new ArrayList<>();
        List<Slot> slots = new ArrayList<>();
        for (Variable result : results) {
            Slot slot = code.slots().take(result.type());
            String fetch = "(" + slot.type() + "[]) row.results(" + slots.size() + ")";
            first.add(Snippets.assign(slot.view(), Snippets.of(Type.VOID, fetch)));
            pass.results.put(result, slot.view());
            slots.add(slot);
        }
        Block rest = pass.block(body);
        slots.forEach(code.slots()::release);
        return rest.after(first);
    }

    private void count(Stmt statement, int change) {
        for (Expr expr : Walk.expressions(statement)) {
            Flow.storage(expr).ifPresent(storage -> mentionsAhead.merge(storage, change, Integer::sum));
        }
    }

    private Block block(Block block) {
        List<Stmt> outer = out;
        out = new ArrayList<>();
        List<Stmt> statements = block.statements();
        for (int from = 0, to = 0; from < statements.size(); from = to) {
            while (to < statements.size() && placement.isOneByOne(statements.get(to))) {
                to++;
            }
            if (to > from) {
                pixelLoop(new Block(statements.subList(from, to)));
            } else {
                statement(statements.get(to++));
            }
        }
        flush();
        statements.forEach(each -> Walk.declared(each).ifPresent(this::release));
        Block result = new Block(out);
        out = outer;
        return result;
    }

    private void statement(Stmt statement) {
        Walk.declared(statement).ifPresent(storage -> loopDepths.put(storage, loopDepth));
        if (Votes.isTally(statement)) {
            flush();
            out.add(statement.map(
                    tally -> tally.with(List.of(home(tally.operands().get(0)).orElseThrow())), each -> each));
            count(statement, -1);
            return;
        }
        if (!pixel.varies(statement)) {
            shared(statement);
            return;
        }
        if (statement instanceof Stmt.DeclareArray declare) {
            declareRows(declare.array(), declare.elements().isEmpty());
        } else if (statement instanceof Stmt.Evaluate evaluate
                && evaluate.expr() instanceof Expr.Assign assign
                && assign.target() instanceof Expr.Element) {
            Store store =
                    new Store(graph.value(assign.value()), home(assign.target()).orElseThrow());
            count(statement, -1);
            flush(List.of(store));
        } else {
            graph.add(statement);
            count(statement, -1);
            if (graph.size() > LARGEST_GRAPH) {
                flush();
            }
        }
    }

    /** The graph reads shared variables only when it is flushed, so that must come before they change. */
    private void shared(Stmt statement) {
        if (!(statement instanceof Stmt.Declare)) {
            flush();
        }
        int deeper = statement instanceof Stmt.Loop ? 1 : 0;
        loopDepth += deeper;
        out.add(statement.mapParts(expr -> expr, this::block));
        loopDepth -= deeper;
    }

    private void declareRows(Array.Local array, boolean isZeroed) {
        flush();
        Slot first = code.slots().take(array.type(), array.length());
        homes.put(array, first);
        for (int i = 0; isZeroed && i < array.length(); i++) {
            Expr row = new Slot(first.type(), first.index() + i).array();
            out.add(Snippets.statement(Snippets.of(Type.VOID, "java.util.Arrays.fill(%s, 0)", row)));
        }
    }

    private void pixelLoop(Block body) {
        flush();
        count(body, -1);
        Map<Variable, Expr> loaded = new LinkedHashMap<>();
        Map<Variable, Expr> stored = new LinkedHashMap<>();
        Set<Storage> visible = new LinkedHashSet<>();
        for (Storage storage : Flow.mentioned(body)) {
            if (storage instanceof Variable variable) {
                home(new Expr.Read(variable)).ifPresent(array -> loaded.put(variable, array));
            }
        }
        body.statements().forEach(each -> Walk.declared(each).ifPresent(visible::add));
        visible.forEach(storage -> loopDepths.put(storage, loopDepth));
        Walk.written(body).stream().filter(loaded::containsKey).forEach(visible::add);
        for (Storage storage : visible) {
            if (storage instanceof Variable variable && isLive(variable)) {
                stored.put(variable, homeToStore(variable));
            }
        }
        out.addAll(PixelLoop.write(code, placement, Votes.withdrawn(body), loaded, stored));
    }

    private void flush() {
        flush(List.of());
    }

    private void flush(List<Store> more) {
        List<Store> stores = new ArrayList<>(more);
        graph.assigned().forEach((variable, value) -> {
            if (isLive(variable)) {
                stores.add(new Store(value, homeToStore(variable)));
            }
        });
        PassCalls.write(code, stores, graph.checks(), out);
        graph = new ValueGraph(code, pixel, this::home);
        homes.keySet().stream().filter(storage -> !isLive(storage)).toList().forEach(this::release);
    }

    private boolean isLive(Storage storage) {
        return mentionsAhead.getOrDefault(storage, 0) > 0 || loopDepths.getOrDefault(storage, -1) < loopDepth;
    }

    private Expr homeToStore(Variable variable) {
        Expr result = results.get(variable);
        return result != null
                ? result
                : homes.computeIfAbsent(variable, unused -> code.slots().take(variable.type()))
                        .array();
    }

    private Optional<Expr> home(Expr read) {
        Storage storage = Flow.storage(read).orElseThrow();
        Slot slot = homes.get(storage);
        if (slot != null && storage instanceof Array.Local array) {
            String row = RowSlots.arrays(slot.type()) + "[" + slot.index() + " + java.util.Objects.checkIndex(%s, "
                    + array.length() + ")]";
            return Optional.of(Snippets.of(Type.VOID, row, read.operands().get(0)));
        }
        return slot == null ? Optional.ofNullable(results.get(storage)) : Optional.of(slot.array());
    }

    private void release(Storage storage) {
        Slot slot = homes.remove(storage);
        if (slot != null) {
            code.slots().release(slot, storage instanceof Array.Local array ? array.length() : 1);
        }
    }
}
