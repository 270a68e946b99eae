package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Walk;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The bounds that hold at one point of a function, by expression. They never change. */
record BinFacts(Map<Expr, BinBound> bounds) {
    static final BinFacts NONE = new BinFacts(Map.of());

    BinBound of(Expr expr) {
        return bounds.getOrDefault(expr, BinBound.ANY);
    }

    /** Learns nothing of an expression that may give another value though its variables keep theirs. */
    BinFacts with(Expr expr, BinBound bound) {
        if (Walk.expressions(expr).stream()
                .anyMatch(part -> part instanceof Expr.Element element && element.array() instanceof Array.Local)) {
            return this;
        }
        Map<Expr, BinBound> more = new HashMap<>(bounds);
        more.merge(expr, bound, BinBound::and);
        return new BinFacts(more);
    }

    BinFacts without(Set<? extends Storage> changed) {
        Map<Expr, BinBound> kept = new HashMap<>(bounds);
        kept.keySet()
                .removeIf(expr -> Walk.expressions(expr).stream()
                        .anyMatch(part -> part instanceof Expr.Read read && changed.contains(read.variable())));
        return new BinFacts(kept);
    }

    /** Returns what holds where two paths meet. */
    BinFacts or(BinFacts other) {
        Map<Expr, BinBound> common = new HashMap<>(bounds);
        common.replaceAll((expr, bound) -> bound.or(other.of(expr)));
        return new BinFacts(common);
    }
}
