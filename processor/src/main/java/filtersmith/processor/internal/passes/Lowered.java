package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Input;
import filtersmith.processor.internal.ir.Program;
import java.util.Set;

/** A kernel that is ready to print as CUDA. The analyses rely on sequencing, which spells out every division. */
public record Lowered(Program program, Divisors divisors, InsideReads insideReads, Traits traits) {
    /** Takes the inputs that are 16s in every variant. */
    public static Lowered of(Program parsed, Set<Input> signed) {
        Program program = parsed.map(function -> SignedIndexes.mask(function, signed))
                .map(SinglePrecision::apply)
                .map(Sequencing::apply);
        return new Lowered(program, new Divisors(program), new InsideReads(program), TraitAnalysis.analyze(program));
    }
}
