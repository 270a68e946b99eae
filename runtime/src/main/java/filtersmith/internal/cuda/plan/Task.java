package filtersmith.internal.cuda.plan;

import filtersmith.Mask;
import filtersmith.internal.Call;
import java.util.ArrayList;
import java.util.List;

/** All that a schedule may depend on: the calls that one kernel does, without their images' sizes and places. */
record Task(List<Stage> stages) {
    /** The most cells of a mask, and elements of an array, whose number is compiled into a kernel. */
    static final int MOST_KNOWN_CELLS = 81;

    private static final int LONGEST_KNOWN_SIDE = 33;

    /**
     * One window or sampler.
     *
     * @param seen the C type of its samples in the kernel
     * @param declared whether the mask is always compiled in, as one that {@code @Radius} gave is
     * @param full whether every cell is known to be on
     * @param resident whether only the GPU knows the cells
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
            boolean resident,
            boolean computed) {

        int cells() {
            return mask.width() * mask.height();
        }

        /** Whether the mask is worth a kernel of its own. Few are, so that a slider soon stops compiling. */
        boolean small() {
            return !resident
                    && cells() <= MOST_KNOWN_CELLS
                    && Math.max(mask.width(), mask.height()) <= LONGEST_KNOWN_SIDE;
        }
    }

    static Task of(List<Call> calls) {
        List<Stage> stages = new ArrayList<>();
        int inputs = 0;
        for (Call call : calls) {
            stages.add(Stage.of(call, stages.size(), inputs));
            inputs += call.inputs().size();
        }
        return new Task(stages);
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

    /** Returns the inputs that lie in memory. */
    List<Input> inputs() {
        return first().inputs();
    }

    /** Returns the reductions of the inputs that lie in memory. */
    List<Reducer> reducers() {
        return first().reducers();
    }

    Format output() {
        return last().output();
    }

    /** Returns how far beyond a pixel of the output this stage's results are needed. */
    Reach reachAfter(Stage stage) {
        Reach reach = Reach.NONE;
        for (int i = stage.number() + 1; i < stages.size(); i++) {
            reach = reach.plus(stages.get(i).firstInput().mask());
        }
        return reach;
    }

    /** Returns whether every mask's size can be compiled in. */
    boolean masksAreKnown() {
        return inputs().stream().allMatch(input -> input.declared() || input.small());
    }

    /** Returns roughly the operations that the later stages add to a sample that is computed by itself. */
    long addedSampleCost() {
        long first = first().bodyCost() + reductionCost(first());
        long total = first;
        for (Stage stage : followers()) {
            Input input = stage.firstInput();
            long reads = (long) input.cells()
                    * (stage.readsAllChannels() ? input.format().channels() : 1);
            total = reads * (total + 1) + stage.bodyCost() + reductionCost(stage);
        }
        return total - first;
    }

    /** A large reduction is done ahead of the samples, or in a loop. */
    private static long reductionCost(Stage stage) {
        return stage.reducers().stream()
                .filter(reducer -> reducer.input().small())
                .mapToLong(reducer -> reducer.plainCost(1))
                .sum();
    }
}
