package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Chooses the statements that take the pixels of a row one by one. All others take them together. */
final class PixelLoopChoice {
    /** An array that all pixels index alike is a row for each element, as long as those stay in the cache. */
    private static final int LONGEST_ARRAY_OF_ROWS = 128;

    /** Less work than this is not worth handing its values to and from a pixel loop. */
    private static final int SMALL_WORK = 30;

    /** Beyond this many in a block, pixel loops take longer to be compiled than joining them costs. */
    private static final int MOST_PIXEL_LOOPS = 8;

    final Dependence pixel;
    final Offsets offsets;

    private final Set<Stmt> forced = Collections.newSetFromMap(new IdentityHashMap<>());
    private Speculation speculation;

    PixelLoopChoice(Block body, List<Variable> results, boolean hasOwnChannel) {
        this.pixel = byPixel(body, results);
        this.offsets = new Offsets(body);
        for (int known = -1; ; ) {
            speculation = new Speculation(body, pixel, offsets, hasOwnChannel, results.size());
            if (known == forced.size()) {
                break;
            }
            known = forced.size();
            visit(body);
            pixel.separate(forced);
        }
    }

    static Dependence byPixel(Block body, List<Variable> results) {
        return new Dependence(body, expr -> expr.equals(Snippets.COLUMN) || readsRow(expr), results);
    }

    /** Returns whether an expression is a window's sample or reduction. */
    static boolean readsRow(Expr expr) {
        return expr instanceof Expr.Sample || Snippets.isReduction(expr);
    }

    boolean isAlwaysHarmless(Expr expr) {
        return speculation.isAlwaysHarmless(expr);
    }

    boolean isOneByOne(Stmt statement) {
        return forced.contains(statement) || (pixel.diverges(statement) && !speculation.isHarmless(statement));
    }

    private void visit(Block block) {
        List<Stmt> statements = block.statements();
        for (int i = 0; i < statements.size(); i++) {
            if (statements.get(i) instanceof Stmt.DeclareArray declare && pixel.varies(declare.array())) {
                placeArray(declare.array(), statements.subList(i, statements.size()));
            }
        }
        statements.forEach(each -> forced.addAll(Votes.oneByOne(each)));
        statements.stream().filter(each -> Snippets.asAdd(each).isPresent()).forEach(forced::add);
        statements.stream().filter(this::mostlyGathers).forEach(forced::add);
        joinNeighbours(statements);
        for (Stmt statement : statements) {
            if (!isOneByOne(statement) && !pixel.diverges(statement)) {
                Flow.bodies(statement).forEach(this::visit);
            }
        }
    }

    /** One pixel's loop finds its line of the window once, where a pass would for every sample. */
    private boolean mostlyGathers(Stmt statement) {
        if (!(statement instanceof Stmt.Loop loop)) {
            return false;
        }
        List<Stmt> inner =
                loop.body().statements().stream().filter(Flow::hasLoop).toList();
        if (!inner.isEmpty()) {
            int own = Walk.expressions(loop.body()).size()
                    - Walk.expressions(new Block(inner)).size();
            return own < SMALL_WORK && inner.stream().allMatch(this::mostlyGathers);
        }
        List<Expr> work = Walk.expressions(loop.body());
        long gathers = work.stream()
                .filter(expr ->
                        expr instanceof Expr.Sample && expr.operands().stream().anyMatch(pixel::varies))
                .count();
        return gathers * SMALL_WORK > work.size() && work.stream().noneMatch(Votes::isCall);
    }

    /** An array that one pixel has to itself lives in one pixel loop. */
    private void placeArray(Array.Local array, List<Stmt> scope) {
        if (array.length() <= LONGEST_ARRAY_OF_ROWS && scope.stream().allMatch(each -> indexesAlike(each, array))) {
            return;
        }
        int end = scope.size();
        while (!Flow.mentioned(scope.get(end - 1)).contains(array)) {
            end--;
        }
        forced.addAll(scope.subList(0, end));
    }

    private boolean indexesAlike(Stmt statement, Array.Local array) {
        if (isOneByOne(statement)) {
            return !Flow.mentioned(statement).contains(array);
        }
        return Flow.ownExpressions(statement).stream()
                        .noneMatch(expr -> expr instanceof Expr.Element element
                                && element.array().equals(array)
                                && pixel.varies(element.operands().get(0)))
                && Flow.bodies(statement).stream()
                        .flatMap(body -> body.statements().stream())
                        .allMatch(inner -> indexesAlike(inner, array));
    }

    private void joinNeighbours(List<Stmt> statements) {
        long loops = IntStream.range(0, statements.size())
                .filter(i -> isOneByOne(statements.get(i)) && (i == 0 || !isOneByOne(statements.get(i - 1))))
                .count();
        for (int from = 0, to = 0; loops > 0 && from < statements.size(); from = ++to) {
            while (to < statements.size() && !isOneByOne(statements.get(to))) {
                to++;
            }
            List<Stmt> gap = statements.subList(from, to);
            if (loops > MOST_PIXEL_LOOPS && from > 0 && to < statements.size()) {
                forced.addAll(Flow.hasLoop(new Block(gap)) ? List.of() : gap);
            } else if (Walk.expressions(new Block(gap)).size() < SMALL_WORK) {
                for (int i = from; from > 0 && i < to && pixel.varies(statements.get(i)); i++) {
                    forced.add(statements.get(i));
                }
                for (int i = to - 1; to < statements.size() && i >= from && pixel.varies(statements.get(i)); i--) {
                    forced.add(statements.get(i));
                }
            }
        }
    }
}
