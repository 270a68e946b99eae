package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Walk;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Spells a switch on the channel with ifs, alpha first. NVRTC forgets a selector's value inside a case, and would keep
 * checking that an input without alpha has the channel.
 */
public final class ChannelSwitches {
    private static final List<Integer> ALPHA_FIRST = List.of(3, 0, 1, 2);

    private ChannelSwitches() {}

    /** Returns nothing for another switch, or one whose code falls through. Breaks keep the switch as their target. */
    public static Optional<Stmt> asIfs(Stmt.Switch choice, KernelProgram program) {
        if (!(choice.selector() instanceof Expr.Read read
                        && read.variable().equals(program.positions().get(KernelProgram.Position.CHANNEL)))
                || Walk.written(program.main().body()).contains(read.variable())
                || codeFallsThrough(choice)) {
            return Optional.empty();
        }
        Map<Integer, Expr> conditions = new LinkedHashMap<>();
        for (int channel : ALPHA_FIRST) {
            conditions.merge(
                    caseFor(channel, choice),
                    new Expr.Binary(Op.EQUAL, read, Expr.Literal.of(channel)),
                    (left, right) -> new Expr.Binary(Op.OR_ELSE, left, right));
        }
        List<Map.Entry<Integer, Expr>> branches = List.copyOf(conditions.entrySet());
        Stmt chain = body(choice, branches.get(branches.size() - 1).getKey());
        for (int i = branches.size() - 2; i >= 0; i--) {
            Map.Entry<Integer, Expr> branch = branches.get(i);
            chain = new Stmt.If(choice.line(), branch.getValue(), body(choice, branch.getKey()), Block.of(chain));
        }
        return Optional.of(chain);
    }

    private static boolean codeFallsThrough(Stmt.Switch choice) {
        return choice.fallsThrough()
                && IntStream.range(0, choice.cases().size() - 1)
                        .mapToObj(i -> choice.cases().get(i).body().statements())
                        .anyMatch(body ->
                                !body.isEmpty() && !body.get(body.size() - 1).leaves());
    }

    /** Returns the index of the case whose code a channel runs, or the number of cases if it runs none. */
    private static int caseFor(int channel, Stmt.Switch choice) {
        List<Stmt.Case> cases = choice.cases();
        int index = cases.size();
        for (int i = 0; i < cases.size(); i++) {
            List<Integer> labels = cases.get(i).labels();
            if (labels.contains(channel) || (labels.isEmpty() && index == cases.size())) {
                index = i;
            }
        }
        while (choice.fallsThrough()
                && index < cases.size()
                && cases.get(index).body().statements().isEmpty()) {
            index++;
        }
        return index;
    }

    private static Block body(Stmt.Switch choice, int index) {
        List<Stmt> body =
                index < choice.cases().size() ? choice.cases().get(index).body().statements() : List.of();
        int last = body.size() - 1;
        boolean endsInBreak = last >= 0 && body.get(last).equals(new Stmt.Jump(choice.target(), false));
        return new Block(endsInBreak ? body.subList(0, last) : body);
    }
}
