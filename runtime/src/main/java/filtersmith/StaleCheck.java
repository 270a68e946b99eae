package filtersmith;

import filtersmith.internal.graph.Binding;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.KernelTraits;
import filtersmith.spi.Reduction;
import filtersmith.spi.RowLoop;
import filtersmith.spi.SampledImage;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds generated code that is older than its kernel method, by running both on made-up pixels. Dates and checksums
 * would raise false alarms wherever classes are copied, shaded or instrumented.
 */
final class StaleCheck {
    private static final int MOST_SAMPLES = 128;
    private static final int OPERATIONS = 1000;

    /** A kernel that takes more for one sample waits for a filter with a smaller mask, or fewer bins. */
    private static final int MOST_OPERATIONS = 100_000;

    private StaleCheck() {}

    /** Returns whether the filter's class needs no further check. */
    static boolean passes(Binding binding) {
        long cells = 0;
        for (Mask mask : binding.masks()) {
            cells += (long) mask.width() * mask.height();
        }
        boolean isDone = true;
        for (KernelDefinition kernel : binding.definition().kernels()) {
            KernelTraits traits = kernel.traits();
            long operations = traits.cost()
                    + cells * (1L + traits.costPerCell() + kernel.reductions().size())
                    + resampledTaps(binding, kernel)
                    + StaleTallies.operations(binding, kernel);
            isDone &= operations <= MOST_OPERATIONS;
            // A loop that ends on real pixels might not end on these.
            if (operations <= MOST_OPERATIONS && !traits.hasOpenLoop()) {
                RowLoop loop = kernel.rowLoop().get();
                Map<StaleNoise, SampledImage> images = new HashMap<>();
                long samples = loop.channelsAtOnce(1) == 0 ? 0 : Math.min(MOST_SAMPLES, 1 + OPERATIONS / operations);
                for (int i = 0; i < samples; i++) {
                    compare(binding.definition(), loop, new StaleRow(binding, kernel, loop, i, images));
                }
            }
        }
        return isDone;
    }

    private static long resampledTaps(Binding binding, KernelDefinition kernel) {
        Size source = new Size(StaleNoise.SIDE, StaleNoise.SIDE);
        long taps = 0;
        for (Reduction reduction : kernel.reductions()) {
            if (reduction.resamples()) {
                Resampling how = binding.resampling(reduction);
                // Each tap's weight is worked out too.
                taps += (how.across(source).mostTaps() + 8L) * (how.down(source).mostTaps() + 8L);
            }
        }
        return taps;
    }

    private static void compare(FilterDefinition definition, RowLoop loop, StaleRow row) {
        try {
            loop.run(row);
        } catch (ArithmeticException | IndexOutOfBoundsException | IllegalStateException inconclusive) {
            return;
        }
        try {
            String difference = row.difference();
            if (!difference.isEmpty()) {
                throw stale(definition, difference);
            }
        } catch (ArithmeticException | IndexOutOfBoundsException | IncompatibleClassChangeError e) {
            if (e instanceof LinkageError || !definition.isOneOfSeveral()) {
                throw stale(definition, "runs where its kernel method fails with " + e);
            }
        } catch (RuntimeException inconclusive) {
            // A static initialiser of the author's class may create the filter before its tables.
        }
    }

    private static LinkageError stale(FilterDefinition definition, String difference) {
        String name = definition.name().replaceFirst("[.].*", "");
        return new LinkageError(name + "Filter is older than " + name + ": it " + difference
                + ". Rebuild with the filtersmith processor, which javac 23 and later skip without -proc:full.");
    }
}
