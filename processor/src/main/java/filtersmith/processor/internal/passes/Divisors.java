package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Quotient;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the integer divisions whose divisor is the same for a whole image, so that the host can prepare it. */
public final class Divisors {
    private final KernelProgram program;
    private final List<Storage> unchanged;

    Divisors(KernelProgram program) {
        this.program = program;
        this.unchanged = new ArrayList<>(program.values());
        unchanged.removeAll(Walk.written(program.main().body()));
    }

    /** Returns the read of an int value, or the {@code count()}, that this expression divides by. */
    public Optional<Expr> of(Expr division) {
        return Quotient.of(division).map(Quotient::divisor).flatMap(this::shared);
    }

    private Optional<Expr> shared(Expr operand) {
        Expr divisor =
                operand instanceof Expr.Convert convert && convert.type() == Type.LONG ? convert.operand() : operand;
        boolean isShared = divisor instanceof Expr.Read read
                ? read.type() == Type.INT && unchanged.contains(read.variable())
                : divisor instanceof Expr.Shape shape && shape.method().equals("count");
        return isShared ? Optional.of(divisor) : Optional.empty();
    }

    /** Returns the kernel's values that need a divisor object. */
    public List<Variable> values() {
        return program.all(Expr.class)
                .flatMap(division -> of(division).stream())
                .filter(Expr.Read.class::isInstance)
                .map(divisor -> ((Expr.Read) divisor).variable())
                .distinct()
                .toList();
    }
}
