package filtersmith.processor.internal.cpu;

import static java.util.Objects.requireNonNull;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Spells a switch with ifs, which find its case by halving. */
final class SwitchTrees {
    private final Stmt.Switch choice;
    private final Variable selector = Variable.invented("selector", Type.INT);
    private final Variable chosen = Variable.invented("chosen", Type.INT);

    /** The place of each label's case. */
    private final SortedMap<Integer, Integer> places = new TreeMap<>();

    private final List<Block> bodies = new ArrayList<>();
    private int fallback = -1;

    private SwitchTrees(Stmt.Switch choice) {
        this.choice = choice;
        for (Stmt.Case each : choice.cases()) {
            fallback = each.labels().isEmpty() ? bodies.size() : fallback;
            each.labels().forEach(label -> places.put(label, bodies.size()));
            bodies.add(each.body());
        }
        if (fallback < 0) {
            fallback = bodies.size();
            bodies.add(Flow.NOTHING);
        }
    }

    static Stmt of(Stmt.Switch choice) {
        SwitchTrees tree = new SwitchTrees(choice);
        List<Stmt> search = List.of(
                new Stmt.Declare(0, tree.selector, Constants.convert(choice.selector(), Type.INT)),
                new Stmt.Declare(0, tree.chosen, tree.place(List.copyOf(tree.places.keySet()))));
        return new Stmt.Labeled(
                choice.target(), tree.cases(0, tree.bodies.size()).after(search));
    }

    private Expr place(List<Integer> labels) {
        if (labels.isEmpty()) {
            return Literal.of(fallback);
        }
        int half = labels.size() / 2;
        Expr test =
                new Expr.Binary(half == 0 ? Op.EQUAL : Op.LESS, new Expr.Read(selector), Literal.of(labels.get(half)));
        return half == 0
                ? new Expr.Conditional(test, Literal.of(requireNonNull(places.get(labels.get(0)))), place(List.of()))
                : new Expr.Conditional(
                        test, place(labels.subList(0, half)), place(labels.subList(half, labels.size())));
    }

    /** Returns these cases, given that the chosen one does not come after them. */
    private Block cases(int from, int to) {
        if (to - from == 1) {
            return bodies.get(from);
        }
        int middle = (from + to) / 2;
        Expr isEarly = new Expr.Binary(Op.LESS, new Expr.Read(chosen), Literal.of(middle));
        return choice.fallsThrough()
                ? cases(middle, to).after(List.of(new Stmt.If(0, isEarly, cases(from, middle), Flow.NOTHING)))
                : Block.of(new Stmt.If(0, isEarly, cases(from, middle), cases(middle, to)));
    }
}
