package filtersmith.internal.cuda.schedule;

import filtersmith.Mask;
import filtersmith.Resampling;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.KernelTraits;
import filtersmith.spi.Reduction;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All about one filter and its images that shapes code. The numbers themselves are bound at launch, and what depends on
 * a large mask's size is decided here, since nothing later knows that.
 *
 * @param reductions those of its windows
 * @param runs the threads' layout, if some reduction is large enough for the run schedule
 * @param bodyCost roughly the operations for one sample, with every loop unrolled and without the reductions
 * @param work roughly the instructions of those that a sample runs among its neighbours
 * @param reducingReads how often its reductions read each sample of the first input
 * @param shrinking see {@link #shrinkingOf}
 */
public record StageKind(
        String name,
        Supplier<InputStream> cudaSource,
        KernelDefinition kernel,
        List<InputKind> inputs,
        PixelFormat output,
        Alpha alpha,
        List<ValueKind> values,
        List<DivisorKind> divisors,
        List<ReductionKind> reductions,
        List<ResampleKind> resamples,
        List<AccumulatorKind> accumulators,
        @Nullable RunShape runs,
        int bodyCost,
        int work,
        int reducingReads,
        int shrinking) {
    /** Above every limit on unrolling, so that all costlier bodies are of one kind. */
    private static final int HIGHEST_COST = 4096;

    private static final int MOST_SHRINKING = 8;

    public static StageKind of(KernelNode node) {
        Binding binding = node.binding();
        KernelTraits traits = node.kernel().traits();
        long cells = 0;
        List<InputKind> inputs = new ArrayList<>();
        for (Mask mask : binding.masks()) {
            inputs.add(InputKind.of(node, inputs.size()));
            cells = Math.max(cells, Reach.of(mask).cells());
        }
        List<ValueKind> values = new ArrayList<>();
        for (Object value : binding.values()) {
            values.add(
                    binding.isChoice(values.size()) || isRoundBinCount(node, values.size())
                            ? new ValueKind.Choice((int) value)
                            : ValueKind.of(value, values.size(), traits));
            if (value.getClass().isArray() && Array.getLength(value) <= Reach.MOST_KNOWN_CELLS) {
                cells = Math.max(cells, Array.getLength(value));
            }
        }
        List<DivisorKind> divisors = new ArrayList<>();
        for (int index : traits.divisors()) {
            divisors.add(DivisorKind.of(ValueKind.intOf(binding.values().get(index))));
        }
        List<ReductionKind> reductions = new ArrayList<>();
        List<ResampleKind> resamples = new ArrayList<>();
        for (Reduction reduction : node.kernel().reductions()) {
            InputKind input = inputs.get(reduction.input());
            if (reduction.resamples()) {
                Resampling how = binding.resampling(reduction);
                resamples.add(new ResampleKind(reduction, input, how.method(), how.isAntialiased()));
            } else {
                reductions.add(ReductionKind.of(reduction, input, binding));
            }
        }
        RunShape runs = resamples.isEmpty() ? RunShape.choose(reductions, binding.masks()) : null;
        KernelTraits.Choice body = bodyOf(node, inputs);
        long overCells = traits.costPerCell() * cells;
        int bodyCost = (int) Math.min(HIGHEST_COST, body.cost() + overCells);
        return new StageKind(
                node.name(),
                binding.definition().cudaSource(),
                node.kernel(),
                inputs,
                new PixelFormat(node.shape().type(), node.shape().layout(), false),
                node.alpha(),
                values,
                divisors,
                reductions,
                resamples,
                IntStream.range(0, node.kernel().accumulators().size())
                        .mapToObj(i -> AccumulatorKind.of(node, i))
                        .toList(),
                runs,
                bodyCost,
                bodyCost == HIGHEST_COST ? bodyCost : (int) (body.work() + overCells),
                LeadInCost.reducingReads(node, reductions, resamples, runs),
                shrinkingOf(node));
    }

    /** Returns what the node's enums leave of its kernel. A sampler's kernel is sized by its lockstep form, which counts all. */
    private static KernelTraits.Choice bodyOf(KernelNode node, List<InputKind> inputs) {
        KernelTraits traits = node.kernel().traits();
        return traits.choices().stream()
                .filter(choice -> inputs.stream().noneMatch(InputKind::sampler)
                        && node.binding().values().get(choice.value()).equals(choice.ordinal()))
                .min(Comparator.comparingInt(KernelTraits.Choice::cost))
                .orElse(new KernelTraits.Choice(-1, -1, traits.cost(), traits.work()));
    }

    /**
     * Returns how many times a sampler's picture has the pixels of the output, as the power of two below. That tells how
     * much of the picture is read, and so whether computing it only there pays.
     */
    public static int shrinkingOf(KernelNode node) {
        if (!node.samples(0)) {
            return 0;
        }
        Shape from = node.inputs().get(0).shape();
        double ratio = (double) from.width()
                * from.height()
                / node.shape().width()
                / node.shape().height();
        return Math.max(-MOST_SHRINKING, Math.min(MOST_SHRINKING, Math.getExponent(ratio)));
    }

    /** Compiled in, such a number lets the compiler drop the check of a bin, and with it the wait for a fault. */
    private static boolean isRoundBinCount(KernelNode node, int value) {
        return node.kernel().accumulators().stream().anyMatch(each -> each.binsValue() == value)
                && Integer.bitCount((int) node.binding().values().get(value)) == 1;
    }

    public boolean measures() {
        return !accumulators.isEmpty();
    }

    /** Returns roughly the operations of one add to each accumulator. */
    int addCost() {
        return accumulators.stream().mapToInt(AccumulatorKind::cost).sum();
    }

    public KernelTraits traits() {
        return kernel.traits();
    }

    public InputKind firstInput() {
        return inputs.get(0);
    }

    /** Returns whether it resamples, and reads its images in no other way. */
    boolean onlyResamples() {
        return !resamples.isEmpty() && reductions.isEmpty() && traits().reads() == 0;
    }

    boolean isPointOperation() {
        return inputs.stream()
                .allMatch(input -> !input.sampler() && input.reach().cells() == 1);
    }

    /** Returns whether one result may need other channels of the first input than its own. */
    boolean readsAllChannels() {
        return readsAllChannels(firstInput());
    }

    public boolean readsAllChannels(InputKind input) {
        PixelFormat format = input.format();
        return format.channels() > 1 && (traits().wholePixels() || format.layout() != output.layout());
    }

    public boolean hasAlpha() {
        return alpha != Alpha.NONE;
    }

    /** Returns the channels that the kernel computes, which an alpha that is passed on is not among. */
    public int computedChannels() {
        return output.channels() - (hasAlpha() ? 1 : 0);
    }

    /** Returns how often the kernel runs for a pixel. */
    int calls() {
        return kernel.channels() > 1 ? 1 : computedChannels();
    }

    /** Returns whether it has a window of more than one cell. */
    public boolean hasNeighbours() {
        return inputs.stream().anyMatch(InputKind::hasNeighbours);
    }

    /** Returns whether the size of every mask can be compiled in, and with it that of its weights. */
    public boolean masksAreKnown() {
        return inputs.stream().noneMatch(input -> input.reach().equals(Reach.UNKNOWN));
    }
}
