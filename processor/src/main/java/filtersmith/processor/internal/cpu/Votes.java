package filtersmith.processor.internal.cpu;

import static java.util.Objects.requireNonNull;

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
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives an if with a costly branch two forms, between which each row's pixels vote. Where enough take that branch, all
 * compute it together, and the others drop the result. Where few do, the pixels go one by one.
 */
final class Votes {
    private static final String TALLY = "row.countOf(%s)";
    private static final Expr COUNT = Snippets.of(Type.INT, "count");

    /** Work is counted in expressions. Less than this is simply done for all pixels. */
    private static final int COSTLY = 80;

    private static final int CALL_WORK = 80;
    private static final int SAMPLER_WORK = 10;
    private static final int USUAL_TRIPS = 16;

    /** Each repeats its code, and may have the whole kernel analysed again. */
    private static final int MOST_VOTES = 24;

    private static final int SHARES = 64;

    private final Stmt.If choice;
    private final Variable isTaken = Variable.invented("isTaken", Type.BOOLEAN);
    private final Variable takers = Variable.invented("takers", Type.INT);
    private final Block together;

    private Votes(Stmt.If choice) {
        this.choice = choice;
        this.together = together();
    }

    /** Leaves out the ifs whose branches turn out to take their pixels one by one anyway. */
    static Block apply(Block body, Dependence pixel, Function<Block, PixelLoopChoice> place) {
        List<Votes> all = new ArrayList<>();
        collect(body, pixel, all);
        while (!all.isEmpty()) {
            PixelLoopChoice trial = place.apply(replaced(body, all, votes -> votes.together));
            if (!all.removeIf(votes -> trial.pixel.varies(votes.takers)
                    || Flow.statements(votes.together).stream().anyMatch(trial::isOneByOne))) {
                return replaced(body, all, votes -> votes.guarded(trial.pixel));
            }
        }
        return body;
    }

    /** Returns code that only has the second form of each if, for a loop that takes the pixels one by one anyway. */
    static Block withdrawn(Block block) {
        return new Block(block.statements().stream()
                .filter(each -> !isTally(each))
                .flatMap(each -> oneByOne(each).isEmpty() ? Stream.of(each) : oneByOne(each).stream())
                .map(each -> each.mapParts(expr -> expr, Votes::withdrawn))
                .toList());
    }

    /** Returns whether a statement counts votes, which gives all pixels the same number. */
    static boolean isTally(Stmt statement) {
        return statement instanceof Stmt.Declare declare
                && declare.value() instanceof Expr.Library call
                && call.method().equals(TALLY);
    }

    /** Returns the statements that run where the vote is for going one by one. */
    static List<Stmt> oneByOne(Stmt statement) {
        return statement instanceof Stmt.If poll
                        && poll.condition() instanceof Expr.Binary test
                        && test.right().operands().contains(COUNT)
                ? poll.otherwise().statements()
                : List.of();
    }

    private static void collect(Block block, Dependence pixel, List<Votes> found) {
        for (Stmt statement : block.statements()) {
            if (!pixel.diverges(statement)) {
                Flow.bodies(statement).forEach(body -> collect(body, pixel, found));
            } else if (statement instanceof Stmt.If choice
                    && found.size() < MOST_VOTES
                    && suits(choice, 0)
                    && !Flow.adds(choice)) {
                found.add(new Votes(choice));
            }
        }
    }

    /** Returns whether an if can have a vote, apart from its adds, and is worth one that takes some more work. */
    static boolean suits(Stmt.If choice, int overhead) {
        return work(choice.then()) + work(choice.otherwise()) >= COSTLY + overhead
                && Flow.exits(choice).isEmpty()
                && Flow.bodies(choice).stream().allMatch(Flow::completes)
                && Flow.writtenOutside(choice).stream().allMatch(Variable.class::isInstance);
    }

    private static int work(Block block) {
        int work = Walk.expressions(block).stream()
                .mapToInt(expr -> Snippets.usesSampler(expr) ? SAMPLER_WORK : isCall(expr) ? CALL_WORK : 1)
                .sum();
        return Flow.hasLoop(block) ? USUAL_TRIPS * work : work;
    }

    static boolean isCall(Expr expr) {
        return expr instanceof Expr.Library
                && !Flow.isTrivial(expr)
                && !Snippets.isReduction(expr)
                && !Snippets.isAdd(expr);
    }

    @SuppressWarnings("ReferenceEquality") // other ifs may be equal
    private static Block replaced(Block block, List<Votes> all, Function<Votes, Block> together) {
        List<Stmt> statements = new ArrayList<>();
        for (Stmt each : block.statements()) {
            statements.addAll(all.stream()
                    .filter(votes -> votes.choice == each)
                    .findAny()
                    .map(votes -> votes.poll(together.apply(votes)))
                    .orElseGet(() -> List.of(each.mapParts(expr -> expr, body -> replaced(body, all, together)))));
        }
        return new Block(statements);
    }

    /** Together, both branches take a quarter of their time one by one, or over half if they call or sample. */
    private List<Stmt> poll(Block together) {
        long then = work(choice.then());
        int thenShares = (int) (SHARES * then / (then + work(choice.otherwise())));
        int togetherShares = Walk.expressions(together).stream().anyMatch(Votes::isCall) ? SHARES * 5 / 8 : SHARES / 4;
        Expr isWorthIt = new Expr.Binary(
                Op.GREATER_OR_EQUAL,
                times(new Expr.Read(takers), 2 * thenShares - SHARES),
                times(COUNT, togetherShares - (SHARES - thenShares)));
        Stmt alone = new Stmt.If(0, new Expr.Read(isTaken), choice.then(), choice.otherwise());
        return List.of(
                new Stmt.Declare(0, isTaken, choice.condition()),
                new Stmt.Declare(0, takers, Snippets.of(Type.INT, TALLY, new Expr.Read(isTaken))),
                new Stmt.If(0, isWorthIt, together, Block.of(alone)));
    }

    private static Expr times(Expr value, int factor) {
        return new Expr.Binary(Op.MULTIPLY, value, Literal.of(factor));
    }

    /** A branch runs on copies of the variables, and only if some pixel takes it, so its shared faults are real. */
    private Block together() {
        List<Stmt> statements = new ArrayList<>();
        Map<Storage, Storage> then = branch(choice.then(), Op.GREATER, Literal.of(0), statements);
        Map<Storage, Storage> otherwise = branch(choice.otherwise(), Op.LESS, COUNT, statements);
        for (Storage variable : Flow.writtenOutside(choice)) {
            Expr chosen = new Expr.Conditional(
                    new Expr.Read(isTaken),
                    read(then.getOrDefault(variable, variable)),
                    read(otherwise.getOrDefault(variable, variable)));
            statements.add(Snippets.assign(read(variable), chosen));
        }
        return new Block(statements);
    }

    private Map<Storage, Storage> branch(Block branch, Op test, Expr bound, List<Stmt> out) {
        Map<Storage, Storage> copies = new HashMap<>();
        Flow.changed(branch).forEach(storage -> copies.put(storage, Flow.another(storage)));
        for (Storage variable : Flow.writtenOutside(branch)) {
            out.add(new Stmt.Declare(0, (Variable) requireNonNull(copies.get(variable)), read(variable)));
        }
        if (!branch.statements().isEmpty()) {
            Block copy = (Block) Flow.renamed(branch, storage -> copies.getOrDefault(storage, storage));
            out.add(new Stmt.If(0, new Expr.Binary(test, new Expr.Read(takers), bound), copy, Flow.NOTHING));
        }
        return copies;
    }

    private static Expr read(Storage variable) {
        return new Expr.Read((Variable) variable);
    }

    /** Gives the pixels that do not take a branch a harmless index, offset or divisor there. */
    private Block guarded(Dependence pixel) {
        return together.map(expr -> expr, statement -> {
            if (!(statement instanceof Stmt.If branch)) {
                return statement;
            }
            Expr taken = new Expr.Read(isTaken);
            Expr takes = ((Expr.Binary) branch.condition()).op() == Op.GREATER ? taken : new Expr.Unary(Op.NOT, taken);
            Block body = Walk.replace(branch.then(), expr -> Flow.mayFault(expr) ? guarded(expr, takes, pixel) : expr);
            return new Stmt.If(0, branch.condition(), body, Flow.NOTHING);
        });
    }

    private static Expr guarded(Expr expr, Expr takes, Dependence pixel) {
        boolean isRead = expr instanceof Expr.Access || expr instanceof Expr.Sample;
        List<Expr> operands = new ArrayList<>(expr.operands());
        for (int i = isRead ? 0 : 1; i < operands.size(); i++) {
            Expr operand = operands.get(i);
            if (pixel.varies(operand)) {
                Expr harmless = Constants.convert(Literal.of(isRead ? 0 : 1), operand.type());
                operands.set(i, new Expr.Conditional(takes, operand, harmless));
            }
        }
        return expr.with(operands);
    }
}
