package filtersmith.internal.cuda.plan;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.KernelNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a schedule may depend on: the nodes that one kernel does, without their images' sizes and places.
 *
 * @param leadIn point operations that are computed wherever the first of the stages reads its input; see lead_in.cuh
 * @param stages the filter that the schedule is chosen for, and those that follow it
 */
record Task(List<Stage> leadIn, List<Stage> stages) {
    /** The most cells of a mask, and elements of an array, whose number is compiled into a kernel. */
    static final int MOST_KNOWN_CELLS = 81;

    private static final int LONGEST_KNOWN_SIDE = 33;

    /**
     * One window or sampler.
     *
     * @param seen the C type of its samples in the kernel
     * @param declared whether the mask is always compiled in, as one that {@code @Radius} gave is
     * @param full whether every cell is known to be on
     * @param computed whether the kernel reads it at offsets that the compiler cannot know
     */
    record Input(
            int index,
            Format format,
            String seen,
            boolean sampler,
            Mask mask,
            boolean declared,
            boolean full,
            boolean computed) {

        int cells() {
            return mask.width() * mask.height();
        }

        /** Whether the mask is worth a kernel of its own. Few are, so that a slider soon stops compiling. */
        boolean small() {
            return cells() <= MOST_KNOWN_CELLS && Math.max(mask.width(), mask.height()) <= LONGEST_KNOWN_SIDE;
        }
    }

    static Task of(List<KernelNode> nodes) {
        int scheduled = leadInLength(nodes);
        List<Stage> all = new ArrayList<>();
        int inputs = 0;
        for (KernelNode node : nodes) {
            all.add(Stage.of(node, all.size(), inputs, all.size() == scheduled));
            inputs += node.inputs().size();
        }
        return new Task(all.subList(0, scheduled), all.subList(scheduled, all.size()));
    }

    /** Counts the point operations before the first window, unless that fits a tile, of which they are stages. */
    private static int leadInLength(List<KernelNode> nodes) {
        for (int i = 0; nodes.size() > 1 && i < nodes.size(); i++) {
            Task alone = of(List.of(nodes.get(i)));
            if (!alone.first().isPointOperation()) {
                return TileShape.choose(alone) == null ? i : 0;
            }
        }
        return 0;
    }

    /** Returns the lead-in and the stages, each at its number. */
    List<Stage> all() {
        List<Stage> all = new ArrayList<>(leadIn);
        all.addAll(stages);
        return all;
    }

    Stage first() {
        return stages.get(0);
    }

    Stage last() {
        return stages.get(stages.size() - 1);
    }

    List<Stage> followers() {
        return stages.subList(1, stages.size());
    }

    /** Returns the inputs that the schedule reads: from memory, or from the lead-in. */
    List<Input> inputs() {
        return first().inputs();
    }

    /** Returns the reductions of those inputs. */
    List<Reducer> reducers() {
        return first().reducers();
    }

    Format output() {
        return last().output();
    }

    /** Returns the formats that the output's alpha has had before, from the stored one on; null if it is opaque. */
    @Nullable
    List<Format> earlierAlphas() {
        List<Format> formats = new ArrayList<>();
        for (Stage stage : last().alpha() == Alpha.NONE || last().alpha() == Alpha.KEPT ? List.<Stage>of() : all()) {
            Format input = stage.firstInput().format();
            if (stage.alpha() != Alpha.CARRIED) {
                return null;
            } else if (input.type() != stage.output().type()) {
                formats.add(input);
            }
        }
        return formats;
    }

    /** Returns how far beyond a pixel of the output this stage's results are needed. */
    Reach reachAfter(Stage stage) {
        Reach reach = Reach.NONE;
        for (Stage later : stages.subList(stage.number() + 1 - leadIn.size(), stages.size())) {
            reach = reach.plus(later.firstInput().mask());
        }
        return reach;
    }

    /** Returns whether every mask's size can be compiled in. */
    boolean masksAreKnown() {
        return inputs().stream().allMatch(input -> input.declared() || input.small());
    }

    /** Returns roughly the operations that joining adds to the code for a sample that is computed by itself. */
    long addedSampleCost() {
        long first = first().bodyCost() + reductionCost(first());
        long reads = Math.min(first().kernel().traits().reads(), MOST_KNOWN_CELLS);
        return sampleCost(first + reads * leadInCost(), followers()) - first;
    }

    /** Returns roughly the operations for one sample of the lead-in that is computed by itself. */
    long leadInCost() {
        return leadIn.isEmpty() ? 0 : sampleCost(leadIn.get(0).bodyCost(), leadIn.subList(1, leadIn.size()));
    }

    /** Returns whether a sample of the lead-in may depend on the other channels of its pixel. */
    boolean leadInMixesChannels() {
        Layout result = first().firstInput().format().layout();
        return leadIn.stream()
                .anyMatch(stage ->
                        stage.kernel().traits().wholePixels() || stage.output().layout() != result);
    }

    private static long sampleCost(long first, List<Stage> followers) {
        long total = first;
        for (Stage stage : followers) {
            Input input = stage.firstInput();
            long reads = (long) input.cells()
                    * (stage.readsAllChannels() ? input.format().channels() : 1);
            total = reads * (total + 1) + stage.bodyCost() + reductionCost(stage);
        }
        return total;
    }

    /** A large reduction is done ahead of the samples, or in a loop. */
    private static long reductionCost(Stage stage) {
        return stage.reducers().stream()
                .filter(reducer -> reducer.input().small())
                .mapToLong(reducer -> reducer.plainCost(1))
                .sum();
    }
}
