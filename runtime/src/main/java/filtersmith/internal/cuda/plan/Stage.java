package filtersmith.internal.cuda.plan;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.Reduction;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * One filter of a task.
 *
 * @param number its place in the task; each stage after the first has one input, the results of the stage before
 */
record Stage(
        int number,
        Binding binding,
        KernelDefinition kernel,
        List<Task.Input> inputs,
        Format output,
        List<Reducer> reducers,
        Alpha alpha) {

    /**
     * Numbers the inputs from {@code firstInput} on, so that those of a task all differ. Only the stage that a task is
     * {@code scheduled} for may leave its mask's size to run time.
     */
    static Stage of(KernelNode node, int number, int firstInput, boolean scheduled) {
        Binding binding = node.binding();
        KernelDefinition kernel = node.kernel();
        List<Task.Input> inputs = new ArrayList<>();
        for (int i = 0; i < node.inputs().size(); i++) {
            InputDefinition definition = binding.definition().inputs().get(i);
            Shape view = node.inputs().get(i).shape();
            Mask mask = binding.masks().get(i);
            boolean sampler = definition.kind() == InputDefinition.Kind.SAMPLER;
            inputs.add(new Task.Input(
                    firstInput + i,
                    new Format(view.type(), view.layout(), definition.kind() == InputDefinition.Kind.HALF_SIZE_WINDOW),
                    switch (kernel.samples().get(i)) {
                        case INT, LONG -> "int";
                        case FLOAT -> "float";
                        case DOUBLE -> "double";
                    },
                    sampler,
                    mask,
                    sampler || definition.fixedMask() != null || !scheduled,
                    mask.count() == mask.width() * mask.height(),
                    kernel.traits().computedInputs().contains(i)));
        }
        List<Reducer> reducers = new ArrayList<>();
        for (Reduction reduction : kernel.reductions()) {
            reducers.add(Reducer.of(reduction, inputs.get(reduction.input()), binding));
        }
        Format output = new Format(node.shape().type(), node.shape().layout(), false);
        return new Stage(number, binding, kernel, inputs, output, reducers, node.alpha());
    }

    String name() {
        return binding.definition().name();
    }

    Task.Input firstInput() {
        return inputs.get(0);
    }

    boolean isPointOperation() {
        return inputs.stream().allMatch(input -> !input.sampler() && input.cells() == 1);
    }

    /** Returns whether one result may need other channels of the first input than its own. */
    boolean readsAllChannels() {
        Format input = firstInput().format();
        return input.channels() > 1 && (kernel.traits().wholePixels() || input.layout() != output.layout());
    }

    boolean hasAlpha() {
        return output.layout() == Layout.AC4;
    }

    /** Returns roughly the operations for one sample, with every loop unrolled and without the reductions. */
    long bodyCost() {
        int cells = 0;
        for (Task.Input input : inputs) {
            cells = Math.max(cells, input.cells());
        }
        for (Object value : binding.values()) {
            if (value.getClass().isArray() && Array.getLength(value) <= Task.MOST_KNOWN_CELLS) {
                cells = Math.max(cells, Array.getLength(value));
            }
        }
        return kernel.traits().cost() + (long) kernel.traits().costPerCell() * cells;
    }
}
