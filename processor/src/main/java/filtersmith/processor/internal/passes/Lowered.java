package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Program;

/** A kernel that is ready to print as CUDA. The analyses rely on sequencing, which spells out every division. */
public record Lowered(Program program, Divisors divisors, Traits traits) {
    public static Lowered of(Program parsed) {
        Program program = parsed.map(SinglePrecision::apply).map(Sequencing::apply);
        return new Lowered(program, new Divisors(program), TraitAnalysis.analyze(program));
    }
}
