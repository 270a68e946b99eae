package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Target;
import java.util.ArrayList;
import java.util.List;

/** Turns an early return or continue into an else branch, which all pixels can take together. */
final class EarlyExits {
    /** Each exit nests the rest of its block once more. */
    private static final int DEEPEST = 12;

    private EarlyExits() {}

    /** Returns a labelled block's statements, with the label only on those that still need it. */
    static List<Stmt> labelled(Target target, List<Stmt> body) {
        List<Stmt> statements = restructured(target, body, 0);
        for (int i = 0; i < statements.size(); i++) {
            if (Flow.exits(statements.get(i)).contains(target)) {
                Block rest = new Block(statements.subList(i, statements.size()));
                return Block.of(new Stmt.Labeled(target, rest))
                        .after(statements.subList(0, i))
                        .statements();
            }
        }
        return statements;
    }

    /** Takes statements whose end is the target's end. */
    private static List<Stmt> restructured(Target target, List<Stmt> body, int depth) {
        List<Stmt> result = new ArrayList<>();
        for (int i = 0; i < body.size(); i++) {
            Stmt statement = body.get(i);
            List<Stmt> rest = body.subList(i + 1, body.size());
            if (!Flow.exits(statement).contains(target)) {
                result.add(statement);
            } else if (statement instanceof Stmt.If choice
                    && depth < DEEPEST
                    && (rest.isEmpty() || !Flow.completes(choice.then()) || !Flow.completes(choice.otherwise()))) {
                result.add(new Stmt.If(
                        0,
                        choice.condition(),
                        branch(target, choice.then(), rest, depth),
                        branch(target, choice.otherwise(), rest, depth)));
                break;
            } else if (!(statement instanceof Stmt.Jump)) {
                result.add(statement);
            }
        }
        return result;
    }

    private static Block branch(Target target, Block branch, List<Stmt> rest, int depth) {
        Block whole = Flow.completes(branch) ? new Block(rest).after(branch.statements()) : branch;
        return new Block(restructured(target, whole.statements(), depth + 1));
    }
}
