package filtersmith.processor.internal.parse;

import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the records go that a switch expression yields or an inlined helper returns. */
final class RecordResult {
    private final Target exit;
    private List<Variable> variables = List.of();
    private @Nullable RecordType type;
    private final List<Meaning.Components> given = new ArrayList<>();

    /** Takes the statement to leave, and the type if that is declared. */
    RecordResult(Target exit, @Nullable RecordType type) {
        this.exit = exit;
        this.type = type;
    }

    boolean isGiven() {
        return !given.isEmpty();
    }

    /** Returns the statements that store a result and leave. */
    List<Stmt> give(MethodScope frame, Meaning result, Tree place) {
        if (type == null && result instanceof Meaning.Components first) {
            type = first.type();
        }
        Meaning.Components record = new RecordParser(frame).required(result, Objects.requireNonNull(type), place);
        if (given.isEmpty()) {
            variables = record.type().temporaries();
        }
        given.add(record);
        List<Stmt> statements = new ArrayList<>(record.assignedTo(variables, frame.source.line(place)));
        statements.add(new Stmt.Jump(exit, false));
        return statements;
    }

    /** Returns the record that a statement gives, which is the one to leave. */
    Meaning.Components of(Stmt statement) {
        List<Stmt> before = new ArrayList<>(RecordParser.zeroed(variables));
        before.add(statement);
        return Meaning.Components.of(given.get(0).type(), before, variables);
    }

    /** Returns the record that a helper's body gives. One whose only return is at its end needs no jump. */
    Meaning.Components ofBody(Stmt.Block body) {
        List<Stmt> statements = body.statements();
        int own = statements.size() - variables.size() - 1;
        if (given.size() > 1
                || own < 0
                || !statements.get(statements.size() - 1).equals(new Stmt.Jump(exit, false))) {
            return of(new Stmt.Labeled(exit, body));
        }
        return new Meaning.Components(
                given.get(0).type(), statements.subList(0, own), given.get(0).values());
    }
}
