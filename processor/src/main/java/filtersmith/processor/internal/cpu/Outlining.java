package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.List;

/** Moves parts of a large method into methods of their own. The JIT compiler skips one of over 8,000 bytes. */
final class Outlining {
    private static final int LARGEST_WHOLE = 6000;

    /** An if may have two bodies of this size, and still be a part. */
    private static final int LARGEST_PART = 2000;

    private final RowCode code;
    private final boolean hasPixel;

    private Outlining(RowCode code, boolean hasPixel) {
        this.code = code;
        this.hasPixel = hasPixel;
    }

    static Block apply(RowCode code, Block body, boolean hasPixel) {
        return leavesWhole(body) ? body : new Outlining(code, hasPixel).shrunk(body);
    }

    static boolean leavesWhole(Block body) {
        return bytes(body) <= LARGEST_WHOLE;
    }

    /** Returns a generous estimate. */
    private static int bytes(Stmt statement) {
        return 6 * Flow.statements(statement).size()
                + Walk.expressions(statement).stream()
                        .mapToInt(expr -> Snippets.isSnippet(expr)
                                ? 4 + Math.min(((Expr.Library) expr).method().length(), 32)
                                : expr instanceof Expr.Binary binary
                                                && !binary.op().compares()
                                        ? 1
                                        : 6)
                        .sum();
    }

    private Block shrunk(Block block) {
        List<Stmt> statements = block.statements().stream()
                .map(each -> bytes(each) > LARGEST_PART ? each.mapParts(expr -> expr, this::shrunk) : each)
                .toList();
        // A second round gathers the calls of the first.
        for (int before = Integer.MAX_VALUE, size = bytes(new Block(statements));
                size > LARGEST_PART && size < before;
                before = size, size = bytes(new Block(statements))) {
            statements = outlined(statements);
        }
        return new Block(statements);
    }

    private List<Stmt> outlined(List<Stmt> statements) {
        List<Stmt> calls = new ArrayList<>();
        for (int from = 0, to = 0; from < statements.size(); from = to) {
            int size = bytes(statements.get(to++));
            while (to < statements.size() && size + bytes(statements.get(to)) <= LARGEST_PART) {
                size += bytes(statements.get(to++));
            }
            calls.addAll(call(new Block(statements.subList(from, to))));
        }
        return calls;
    }

    /** A part returns the number of the jump that it leaves by, or 0. */
    private List<Stmt> call(Block part) {
        List<Target> exits = List.copyOf(Flow.exits(part));
        List<Expr> arguments = hasPixel ? List.of(Snippets.of(Type.INT, "i")) : List.of();
        if (exits.isEmpty()) {
            return List.of(Snippets.call(code.part(part, hasPixel, Type.VOID), arguments));
        }
        Block body = (Block) returning(part, exits);
        if (Flow.completes(body)) {
            body = Block.of(new Stmt.Return(0, Literal.of(0))).after(body.statements());
        }
        Variable exit = Variable.invented("exit", Type.INT);
        List<Stmt> statements = new ArrayList<>();
        statements.add(new Stmt.Declare(
                0, exit, new Expr.Library("this", code.part(body, hasPixel, Type.INT), Type.INT, arguments)));
        for (int i = 0; i < exits.size(); i++) {
            Expr isTaken = new Expr.Binary(Op.EQUAL, new Expr.Read(exit), Literal.of(i + 1));
            statements.add(new Stmt.If(0, isTaken, Block.of(new Stmt.Jump(exits.get(i), false)), Flow.NOTHING));
        }
        return statements;
    }

    private static Stmt returning(Stmt statement, List<Target> exits) {
        return statement instanceof Stmt.Jump jump && exits.contains(jump.target())
                ? new Stmt.Return(0, Literal.of(exits.indexOf(jump.target()) + 1))
                : statement.map(expr -> expr, inner -> returning(inner, exits));
    }
}
