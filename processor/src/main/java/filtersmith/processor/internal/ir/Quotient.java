package filtersmith.processor.internal.ir;

import filtersmith.IntMath;
import java.util.Optional;

/** An integer division in either spelling: {@code /}, which truncates, or {@link IntMath#roundDiv}. */
public record Quotient(Expr dividend, Expr divisor, boolean rounds) {
    public static Optional<Quotient> of(Expr expr) {
        boolean rounds = expr instanceof Expr.Library call && call.method().equals("roundDiv");
        boolean truncates = expr instanceof Expr.Binary binary
                && binary.op() == Op.DIVIDE
                && binary.type().isInteger();
        return rounds || truncates
                ? Optional.of(
                        new Quotient(expr.operands().get(0), expr.operands().get(1), rounds))
                : Optional.empty();
    }
}
