package filtersmith.processor.internal.passes;

import filtersmith.PixelType;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A kernel in the form that computes the samples of several pixels and channels in step. They share loops, and whatever
 * else does not differ among them, which calling the kernel for each in turn would not achieve.
 *
 * @param program its main function stores what it returned into {@code result}, and has only breaks for jumps
 * @param received for each primitive parameter, the variable that holds the argument; another one if the kernel assigns it
 */
public record Lockstep(
        KernelProgram program,
        Variable result,
        Map<Variable, Variable> received,
        Variations variations,
        InsideReads insideReads,
        LoopPlans loops) {
    /** Takes a sequenced kernel, and its inputs that have one pixel type in every variant. */
    static Lockstep of(KernelProgram kernel, Map<KernelInput, PixelType> pixels) {
        Function main = kernel.main();
        Variable result = Variable.invented("result", main.signature().result());
        Map<Variable, Variable> received = new HashMap<>();
        List<Stmt> copies = new ArrayList<>();
        Set<Storage> written = Walk.written(main.body());
        for (Storage parameter : main.signature().parameters()) {
            if (parameter instanceof Variable variable && written.contains(variable)) {
                Variable given = Variable.invented("given", variable.type());
                received.put(variable, given);
                copies.add(new Stmt.Declare(0, variable, new Expr.Read(given)));
            } else if (parameter instanceof Variable variable) {
                received.put(variable, variable);
            }
        }
        Stmt.Block body = Breaks.forContinues(Breaks.forReturns(
                        Inlining.ofMain(kernel),
                        exit -> Stream.ofNullable(exit.value())
                                .<Stmt>map(value ->
                                        new Stmt.Evaluate(exit.line(), new Expr.Assign(new Expr.Read(result), value)))
                                .toList()))
                .after(copies);
        KernelProgram program = kernel.map(each ->
                each.signature().equals(main.signature()) ? new Function(main.line(), main.signature(), body) : each);

        Map<Variable, Variation> given = new HashMap<>(Map.of(result, Variation.BY_SAMPLE));
        kernel.positions()
                .forEach((position, variable) -> given.put(
                        received.get(variable),
                        position == KernelProgram.Position.CHANNEL ? Variation.BY_CHANNEL : Variation.BY_PIXEL));
        Variations variations = new Variations(program, given);

        return new Lockstep(
                program,
                result,
                received,
                variations,
                new InsideReads(program, pixels),
                LoopPlans.of(program, variations));
    }
}
