package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.KernelProgram.Position;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.spi.KernelTraits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Predicts what the CUDA compiler will know, by running the kernel on the values that are known. Every loop is first
 * assumed to unroll; when one does not, the run starts again with that loop demoted.
 */
final class TraitAnalysis {
    /** Each takes two more runs. */
    private static final int MOST_CONSTANTS = 16;

    private TraitAnalysis() {}

    /** Also enters in {@code loops} those that do not unroll fully. A wrong guess costs only speed. */
    static TrialFindings run(
            KernelProgram program, Map<Target, Unrolling> loops, int mostUnrolled, Set<Stmt> perChannel) {
        TrialFindings findings;
        do {
            findings = new TrialFindings(program, loops, mostUnrolled, perChannel);
            new TrialRun(findings, withChannel(program, Map.of())).function(program.main());
        } while (findings.isStale);
        return findings;
    }

    private static Map<Storage, Knowledge> withChannel(KernelProgram program, Map<Storage, Knowledge> known) {
        Map<Storage, Knowledge> arguments = new HashMap<>(known);
        Variable channel = program.positions().get(Position.CHANNEL);
        if (channel != null) {
            arguments.put(channel, new Knowledge.Fixed());
        }
        return arguments;
    }

    static KernelTraits analyze(
            KernelProgram program, Map<Storage, Integer> enums, Map<Target, Unrolling> loops, Lockstep lockstep) {
        TrialFindings findings = run(program, loops, TrialFindings.MOST_UNROLLED, Set.of());
        boolean namesChannels = program.channels() > 1
                || program.all(Expr.Sample.class)
                        .anyMatch(sample -> sample.operands().size() == 3);
        return new KernelTraits(
                findings.computedInputs.stream()
                        .map(KernelInput::index)
                        .sorted()
                        .toList(),
                findings.computedArrays.stream()
                        .filter(Array.Value.class::isInstance)
                        .map(program.values()::indexOf)
                        .sorted()
                        .toList(),
                findings.divisors.values().stream()
                        .map(program.values()::indexOf)
                        .toList(),
                namesChannels || usesAny(program, Position.X, Position.CHANNEL),
                namesChannels,
                usesAny(program, Position.X, Position.Y),
                (int) findings.cost,
                (int) findings.costPerCell,
                workOf(program, loops, Map.of(), findings.cost),
                findings.readsInLoop ? Integer.MAX_VALUE : findings.reads,
                loops.containsValue(Unrolling.UNKNOWN_TRIP_COUNT),
                program.all(Expr.Library.class).anyMatch(call -> call.method().equals("copySign")),
                neededLengths(lockstep.program(), lockstep.insideReads()),
                choicesOf(program, enums, loops, findings.cost),
                lockstep.loops().traits());
    }

    /** A GPU compiles an enum in, and so only the cases that it selects. */
    private static List<KernelTraits.Choice> choicesOf(
            KernelProgram program, Map<Storage, Integer> enums, Map<Target, Unrolling> loops, long wholeCost) {
        List<KernelTraits.Choice> choices = new ArrayList<>();
        for (int value = 0; value < program.values().size(); value++) {
            Storage storage = program.values().get(value);
            for (int ordinal = 0; ordinal < Math.min(MOST_CONSTANTS, enums.getOrDefault(storage, 0)); ordinal++) {
                Map<Storage, Knowledge> known = Map.of(storage, new Knowledge.Exact(Expr.Literal.of(ordinal)));
                TrialFindings findings = trial(program, loops);
                new TrialRun(findings, withChannel(program, known)).function(program.main());
                if (!findings.isStale && findings.cost < wholeCost) {
                    choices.add(new KernelTraits.Choice(
                            value, ordinal, (int) findings.cost, workOf(program, loops, known, findings.cost)));
                }
            }
        }
        return choices;
    }

    private static TrialFindings trial(KernelProgram program, Map<Target, Unrolling> loops) {
        return new TrialFindings(program, new HashMap<>(loops), TrialFindings.MOST_UNROLLED, Set.of());
    }

    /** Samples share nothing across a loop that stays one. */
    private static int workOf(
            KernelProgram program, Map<Target, Unrolling> loops, Map<Storage, Knowledge> known, long cost) {
        if (loops.values().stream().anyMatch(unrolling -> unrolling != Unrolling.ALWAYS)) {
            return (int) cost;
        }
        TrialFindings findings = trial(program, loops);
        findings.work = new SharedWork();
        Map<Storage, Knowledge> arguments = withChannel(program, known);
        program.values().stream()
                .filter(Variable.class::isInstance)
                .forEach(each -> arguments.putIfAbsent(each, new Knowledge.Fixed()));
        new TrialRun(findings, arguments).function(program.main());
        return (int) (findings.isStale ? cost : Math.min(cost, Math.round(findings.workSoFar())));
    }

    private static List<Integer> neededLengths(KernelProgram program, InsideReads reads) {
        return program.values().stream()
                .map(value -> program.all(Expr.Element.class)
                        .filter(element -> element.array().equals(value))
                        .mapToInt(element -> reads.lengthFor(element.operands().get(0)))
                        .max()
                        .orElse(0))
                .toList();
    }

    private static boolean usesAny(KernelProgram program, Position... positions) {
        return Stream.of(positions)
                .map(program.positions()::get)
                .anyMatch(variable -> variable != null && program.uses(variable));
    }
}
