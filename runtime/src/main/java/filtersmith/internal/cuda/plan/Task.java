package filtersmith.internal.cuda.plan;

import filtersmith.Mask;
import filtersmith.internal.Binding;
import filtersmith.internal.Call;
import filtersmith.internal.View;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.Reduction;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/** All that a schedule may depend on: a call without its images' sizes and places. */
record Task(Binding binding, KernelDefinition kernel, List<Input> inputs, Format output, List<Reducer> reducers) {
    /** The most cells of a mask, and elements of an array, whose number is compiled into a kernel. */
    static final int MOST_KNOWN_CELLS = 81;

    private static final int LONGEST_KNOWN_SIDE = 33;

    /**
     * One window or sampler.
     *
     * @param seen the C type of its samples in the kernel
     * @param declared whether {@code @Radius} gave the mask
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

    static Task of(Call call) {
        Binding binding = call.binding();
        KernelDefinition kernel = call.kernel();
        List<Input> inputs = new ArrayList<>();
        for (int i = 0; i < call.inputs().size(); i++) {
            InputDefinition definition = binding.definition().inputs().get(i);
            View view = call.inputs().get(i);
            Mask mask = binding.masks().get(i);
            boolean resident = binding.resident().cells().containsKey(i);
            boolean sampler = definition.kind() == InputDefinition.Kind.SAMPLER;
            inputs.add(new Input(
                    i,
                    new Format(view.type(), view.layout(), definition.kind() == InputDefinition.Kind.HALF_SIZE_WINDOW),
                    switch (kernel.samples().get(i)) {
                        case INT, LONG -> "int";
                        case FLOAT -> "float";
                        case DOUBLE -> "double";
                    },
                    sampler,
                    mask,
                    sampler || definition.fixedMask() != null,
                    !resident && mask.count() == mask.width() * mask.height(),
                    resident,
                    kernel.traits().computedInputs().contains(i)));
        }
        List<Reducer> reducers = new ArrayList<>();
        for (Reduction reduction : kernel.reductions()) {
            reducers.add(Reducer.of(reduction, inputs.get(reduction.input()), binding));
        }
        Format output = new Format(call.output().type(), call.output().layout(), false);
        return new Task(binding, kernel, inputs, output, reducers);
    }

    /** Returns whether every mask's size can be compiled in. */
    boolean masksAreKnown() {
        return inputs.stream().allMatch(input -> input.declared() || input.small());
    }

    /** Returns roughly the operations for one sample, with every loop unrolled and without the reductions. */
    long bodyCost() {
        int cells = 0;
        for (Input input : inputs) {
            cells = Math.max(cells, input.cells());
        }
        for (Object value : binding.values()) {
            if (value.getClass().isArray() && Array.getLength(value) <= MOST_KNOWN_CELLS) {
                cells = Math.max(cells, Array.getLength(value));
            }
        }
        return kernel.traits().cost() + (long) kernel.traits().costPerCell() * cells;
    }
}
