package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Type;
import filtersmith.spi.Reduction.Operation;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spells one kernel's {@link Linear} values with reductions, where that pays. Equal weights share a reduction. */
final class SumSpelling {
    private static final int FEWEST_TAPS = 9;

    /** Each reduction keeps a whole tile of results in a GPU's registers. */
    private static final int MOST_REDUCTIONS = 4;

    /** Up to this total magnitude, 8-bit pixels add up in 32 bits, as the author's own sum does. */
    private static final long HEAVIEST = Integer.MAX_VALUE / 255;

    private record Key(KernelInput input, List<Literal> weights) {}

    private final Map<Key, Expr.Reduce> reductions = new HashMap<>();

    /** Returns an expression for the value, or nothing if it would have no reduction in it. */
    Optional<Expr> spell(Linear value) {
        Map<Expr, Long> rest = new LinkedHashMap<>(value.terms());
        Map<Expr, Long> terms = new LinkedHashMap<>();
        value.terms().keySet().stream()
                .filter(Expr.Sample.class::isInstance)
                .map(term -> ((Expr.Sample) term).input())
                .distinct()
                .forEach(input -> gather(input, rest, terms));
        if (terms.isEmpty()) {
            return Optional.empty();
        }
        terms.putAll(rest);
        Expr sum = null;
        for (Map.Entry<Expr, Long> term : terms.entrySet()) {
            sum = plus(sum, Constants.convert(term.getKey(), value.type()), term.getValue());
        }
        Literal constant = value.constant();
        return Optional.ofNullable(constant.isZero() ? sum : plus(sum, constant, 1));
    }

    /** Takes a window's samples out of the rest, and adds their reduction to the gathered terms. */
    private void gather(KernelInput input, Map<Expr, Long> rest, Map<Expr, Long> gathered) {
        KernelInput.Radius radius = Objects.requireNonNull(input.radius());
        int cells = radius.width() * radius.height();
        if (rest.size() < Math.max(FEWEST_TAPS, cells / 2)) {
            return;
        }
        // A convolution's first weight belongs to the last cell.
        List<Expr> taps = IntStream.range(0, cells)
                .<Expr>mapToObj(i -> new Expr.Sample(
                        input,
                        List.of(
                                Literal.of(radius.x() - i % radius.width()),
                                Literal.of(radius.y() - i / radius.width()))))
                .toList();
        long[] weights =
                taps.stream().mapToLong(tap -> rest.getOrDefault(tap, 0L)).toArray();
        // A reduction multiplies by the zeros too.
        if (Arrays.stream(weights).filter(weight -> weight != 0).count() < Math.max(FEWEST_TAPS, cells / 2)
                || Arrays.stream(weights)
                                .mapToDouble(weight -> Math.abs((double) weight))
                                .sum()
                        > HEAVIEST) {
            return;
        }
        int centre = cells / 2;
        long ownCentre = weights[centre];
        weights[centre] = separableCentre(weights, radius.width()).orElse(ownCentre);
        long factor = commonFactor(weights);
        Key key = new Key(
                input,
                Arrays.stream(weights)
                        .mapToObj(weight -> Literal.of((int) (weight / factor)))
                        .toList());
        if (reductions.size() == MOST_REDUCTIONS && !reductions.containsKey(key)) {
            return;
        }
        gathered.put(reductions.computeIfAbsent(key, SumSpelling::reduction), factor);
        taps.forEach(rest::remove);
        if (ownCentre != weights[centre]) {
            rest.put(taps.get(centre), ownCentre - weights[centre]);
        }
    }

    /** Returns the centre that would make the weights a row times a column, as in a pixel minus its blur. */
    private static Optional<Long> separableCentre(long[] weights, int width) {
        int centre = weights.length / 2;
        if (weights[0] == 0) {
            return Optional.empty();
        }
        long[] separable = weights.clone();
        separable[centre] = weights[centre % width] * weights[centre - centre % width] / weights[0];
        boolean fits = Math.abs(separable[centre]) <= HEAVIEST
                && IntStream.range(0, weights.length)
                        .allMatch(i -> separable[i] * weights[0] == weights[i % width] * weights[i - i % width]);
        return fits ? Optional.of(separable[centre]) : Optional.empty();
    }

    /** Small weights without a sign give the narrowest sums. */
    private static long commonFactor(long[] weights) {
        long divisor = Arrays.stream(weights)
                .mapToObj(BigInteger::valueOf)
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .longValue();
        return Arrays.stream(weights).allMatch(weight -> weight <= 0) ? -divisor : divisor;
    }

    private static Expr.Reduce reduction(Key key) {
        if (key.weights().stream().allMatch(Literal.of(1)::equals)) {
            return Expr.Reduce.of(Operation.SUM, key.input(), List.of());
        }
        Array table = new Array.Table(
                key.input().name() + "Taps", Type.INT, List.of(key.weights().size()), key.weights());
        return Expr.Reduce.of(Operation.CONVOLVE, key.input(), List.of(table));
    }

    private static Expr plus(@Nullable Expr sum, Expr term, long factor) {
        boolean subtracts = sum != null && factor < 0;
        long shown = subtracts ? -factor : factor;
        Expr product = shown == 1 ? term : new Expr.Binary(Op.MULTIPLY, Constants.literal(term.type(), shown), term);
        return sum == null ? product : new Expr.Binary(subtracts ? Op.SUBTRACT : Op.ADD, sum, product);
    }
}
