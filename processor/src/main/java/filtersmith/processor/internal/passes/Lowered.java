package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Target;
import filtersmith.spi.KernelTraits;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A kernel that is ready to print as CUDA. The analyses rely on sequencing, which spells out every division. */
public record Lowered(
        KernelProgram program,
        Divisors divisors,
        InsideReads insideReads,
        KernelTraits traits,
        Map<Target, Unrolling> loops,
        Lockstep lockstep) {
    /** Takes the inputs that are 16s in every variant, and those that are 8u. */
    public static Lowered of(KernelProgram parsed, Set<KernelInput> signed, Set<KernelInput> bytes) {
        KernelProgram program = parsed.map(function -> SignedIndexes.mask(function, signed))
                .map(SinglePrecision::apply)
                .map(Sequencing::apply);
        Map<Target, Unrolling> loops = new HashMap<>();
        Lockstep lockstep = Lockstep.of(program, bytes);
        KernelTraits traits = TraitAnalysis.analyze(program, loops, lockstep);
        return new Lowered(program, new Divisors(program), new InsideReads(program, bytes), traits, loops, lockstep);
    }
}
