package filtersmith.processor.internal.passes;

import filtersmith.PixelType;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.spi.KernelTraits;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A kernel that is ready to print as CUDA. The analyses rely on sequencing, which spells out every division. */
public record Lowered(
        KernelProgram program,
        Divisors divisors,
        InsideReads insideReads,
        KernelTraits traits,
        Map<Target, Unrolling> loops,
        Lockstep lockstep,
        Selections selections) {
    /**
     * Lowers a kernel.
     *
     * @param pixels the inputs that have one pixel type in every variant
     * @param enums the number of constants of each value that is an enum
     * @param hasEveryChannel whether each input has all the output's channels
     */
    public static Lowered of(
            KernelProgram parsed,
            Map<KernelInput, PixelType> pixels,
            Map<Storage, Integer> enums,
            boolean hasEveryChannel) {
        Set<KernelInput> signed = pixels.keySet().stream()
                .filter(input -> pixels.get(input) == PixelType.S16)
                .collect(Collectors.toSet());
        KernelProgram program = parsed.map(function -> SignedIndexes.mask(function, signed))
                .map(SinglePrecision::apply)
                .map(Sequencing::apply);
        Map<Target, Unrolling> loops = new HashMap<>();
        Lockstep lockstep = Lockstep.of(program, pixels);
        KernelTraits traits = TraitAnalysis.analyze(program, enums, loops, lockstep);
        return new Lowered(
                program,
                new Divisors(program),
                new InsideReads(program, pixels),
                traits,
                loops,
                lockstep,
                new Selections(hasEveryChannel));
    }
}
