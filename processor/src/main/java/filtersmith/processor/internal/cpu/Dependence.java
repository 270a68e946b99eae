package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds what differs between runs of flat code that differ in one thing, such as their pixel or their channel. */
final class Dependence {
    private final Block body;
    private final Predicate<Expr> isSource;
    private final Set<Storage> dependent;

    /** The statements in which the runs may part ways. */
    private final Set<Stmt> divergent = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The loops and blocks that some runs leave before others. */
    private final Set<Target> leftApart = new HashSet<>();

    Dependence(Block body, Predicate<Expr> isSource, List<Variable> results) {
        this.body = body;
        this.isSource = isSource;
        this.dependent = new HashSet<>(results);
        settle();
    }

    boolean varies(Storage storage) {
        return dependent.contains(storage);
    }

    boolean varies(Expr expr) {
        return Walk.expressions(expr).stream().anyMatch(this::variesItself);
    }

    /** Returns whether a statement does different work in each run. If not, statements in its bodies still may. */
    boolean varies(Stmt statement) {
        return diverges(statement)
                || Snippets.asAdd(statement).isPresent()
                || (isSimple(statement) && Flow.changed(statement).stream().anyMatch(this::varies));
    }

    boolean diverges(Stmt statement) {
        return divergent.contains(statement);
    }

    /** Takes it that the runs part ways in these statements too. */
    void separate(Collection<Stmt> statements) {
        statements.forEach(this::diverge);
        settle();
    }

    private void settle() {
        for (int known = -1; known != facts(); ) {
            known = facts();
            body.statements().forEach(this::visit);
        }
    }

    private int facts() {
        return dependent.size() + divergent.size();
    }

    private void visit(Stmt statement) {
        if (diverges(statement) || Votes.isTally(statement)) {
            return;
        }
        boolean varies = Flow.ownExpressions(statement).stream().anyMatch(this::variesItself);
        if (isSimple(statement)) {
            dependent.addAll(varies ? Flow.changed(statement) : Set.of());
        } else if (varies || Flow.target(statement).filter(leftApart::contains).isPresent()) {
            diverge(statement);
        } else {
            Flow.bodies(statement).forEach(block -> block.statements().forEach(this::visit));
        }
    }

    private void diverge(Stmt statement) {
        divergent.add(statement);
        dependent.addAll(Flow.changed(statement));
        leftApart.addAll(Flow.exits(statement));
    }

    private boolean variesItself(Expr expr) {
        return isSource.test(expr) || Flow.storage(expr).filter(this::varies).isPresent();
    }

    private static boolean isSimple(Stmt statement) {
        return Flow.bodies(statement).isEmpty();
    }
}
