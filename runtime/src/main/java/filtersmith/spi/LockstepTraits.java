package filtersmith.spi;

/**
 * What a schedule needs to know about the form of a kernel that computes several samples in step.
 *
 * @param unrolled roughly the operations that the compiler works through, where loops unroll as they do for one sample
 * @param rolled the same where only short loops do
 * @param scratchBytes those of the local arrays that registers cannot hold
 * @param sharesLoops whether neighbouring pixels go through every loop together, and so share reads
 */
public record LockstepTraits(Amount unrolled, Amount rolled, Amount scratchBytes, boolean sharesLoops) {
    /** What one pixel takes: a part that its channels share, and a part for each of them. */
    public record Amount(int shared, int perChannel) {
        /** Returns the amount for a pixel of this many channels. */
        public long forChannels(int channels) {
            return shared + (long) channels * perChannel;
        }
    }
}
