package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.spi.LockstepTraits;
import filtersmith.spi.LockstepTraits.Amount;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * How far the loops of a kernel's lockstep form unroll, and what follows from that.
 *
 * @param unrolled in a thread with few samples
 * @param rolled in a thread with many
 * @param scratch the local arrays that registers cannot hold, because their indexes are computed
 */
public record LoopPlans(
        Map<Target, Unrolling> unrolled,
        Map<Target, Unrolling> rolled,
        Set<Array.Local> scratch,
        LockstepTraits traits) {
    /** The operations that a loop may unroll to, where a thread repeats them for about a dozen samples. */
    private static final int MOST_UNROLLED_FOR_MANY = 256;

    static LoopPlans of(KernelProgram program, Variations variations) {
        List<Stmt> statements = Walk.statements(program.main().body());
        Set<Stmt> perChannel = Collections.newSetFromMap(new IdentityHashMap<>());
        statements.stream().filter(each -> variations.of(each).byChannel()).forEach(perChannel::add);

        TrialFindings few = TraitAnalysis.run(program, new HashMap<>(), TrialFindings.MOST_UNROLLED, perChannel);
        TrialFindings many = TraitAnalysis.run(program, new HashMap<>(), MOST_UNROLLED_FOR_MANY, perChannel);
        Set<Array.Local> computed = computedLocals(few);
        if (!computed.containsAll(computedLocals(many))) {
            // Only those loops are rolled up that leave the arrays in registers.
            Map<Target, Unrolling> wanted = many.loops;
            many = few;
            for (Stmt statement : statements) {
                if (statement instanceof Stmt.Loop loop
                        && wanted.get(loop.target()) == Unrolling.TOO_LARGE
                        && many.loops.get(loop.target()) == Unrolling.ALWAYS) {
                    Map<Target, Unrolling> loops = new HashMap<>(many.loops);
                    loops.put(loop.target(), Unrolling.TOO_LARGE);
                    TrialFindings tried = TraitAnalysis.run(program, loops, TrialFindings.MOST_UNROLLED, perChannel);
                    many = computed.containsAll(computedLocals(tried)) ? tried : many;
                }
            }
        }

        Set<Array.Local> scratch = new HashSet<>();
        statements.forEach(each -> {
            if (each instanceof Stmt.DeclareArray declare && computed.contains(declare.array())) {
                scratch.add(declare.array());
            }
        });
        // A helper takes a plain array.
        program.all(Expr.ArrayArgument.class).map(Expr.ArrayArgument::array).forEach(scratch::remove);
        Predicate<Array.Local> repeats = array -> variations.of(array).byChannel() && !Variations.isLong(array);
        Amount bytes = new Amount(bytesOf(scratch, repeats.negate()), bytesOf(scratch, repeats));
        return new LoopPlans(
                few.loops,
                many.loops,
                scratch,
                new LockstepTraits(few.code, many.code, bytes, !variations.divergesByPixel()));
    }

    private static Set<Array.Local> computedLocals(TrialFindings findings) {
        return findings.computedArrays.stream()
                .filter(Array.Local.class::isInstance)
                .map(Array.Local.class::cast)
                .collect(Collectors.toSet());
    }

    /** The GPU keeps narrow integers as ints. */
    private static int bytesOf(Set<Array.Local> arrays, Predicate<Array.Local> which) {
        return arrays.stream()
                .filter(which)
                .mapToInt(array -> array.length() * (array.type() == Type.LONG || array.type() == Type.DOUBLE ? 8 : 4))
                .sum();
    }
}
