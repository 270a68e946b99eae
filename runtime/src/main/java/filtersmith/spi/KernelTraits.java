package filtersmith.spi;

import java.util.List;

/**
 * What a schedule needs to know about a kernel's body, helpers included.
 *
 * @param computedInputs the windows that are read at an offset or channel that stays unknown after loops are unrolled;
 *     mask bounds and the output's channel count as known
 * @param computedArrays the array values that are read at such an index
 * @param divisors the int values that the body divides integers by and never assigns
 * @param wholePixels whether the body uses {@code @X} or {@code @Channel}, or names a channel to read
 * @param namesChannels whether the body names a channel to read, and so may mix them
 * @param positional whether the body uses {@code @X} or {@code @Y}
 * @param cost roughly the operations for one sample with loops unrolled, apart from loops over a mask and reductions
 * @param costPerCell roughly the further operations for each cell of a mask
 * @param work what is left of {@code cost} where neighbouring samples are computed together from cells in registers
 * @param reads the samples that one result takes from windows and samplers by {@code at}; or {@link Integer#MAX_VALUE},
 *     if it does so in a loop over a mask or in one that is not unrolled
 * @param hasOpenLoop whether the end of some loop depends on pixels or values
 * @param seesNanSigns whether the body calls {@code copySign}, the only way to tell one NaN from another
 * @param neededLengths for each of the kernel's own values, the length of an array that holds every index with known
 *     bounds; else 0
 * @param choices those that leave out some of the body
 */
public record KernelTraits(
        List<Integer> computedInputs,
        List<Integer> computedArrays,
        List<Integer> divisors,
        boolean wholePixels,
        boolean namesChannels,
        boolean positional,
        int cost,
        int costPerCell,
        int work,
        int reads,
        boolean hasOpenLoop,
        boolean seesNanSigns,
        List<Integer> neededLengths,
        List<Choice> choices,
        LockstepTraits lockstep) {
    /** The kernel's {@code cost} and {@code work} where the enum at an index among its values has this ordinal. */
    public record Choice(int value, int ordinal, int cost, int work) {}
}
