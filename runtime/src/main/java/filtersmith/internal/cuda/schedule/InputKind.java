package filtersmith.internal.cuda.schedule;

import filtersmith.Border;
import filtersmith.Mask;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.InputDefinition;
import org.jspecify.annotations.Nullable;

/**
 * What shapes the code for one window or sampler.
 *
 * @param seen the type of its samples in the kernel
 * @param samplerBorder null for a window, which meets its border seldom enough to leave that to the launch
 * @param reach that of its mask if that is small or declared, and else {@link Reach#UNKNOWN}
 * @param bound that reach if it is known, and else the greatest of its class
 * @param declared whether the mask is always compiled in, as one that {@code @Radius} gave is
 * @param full whether every cell is on
 * @param count the class of the number of cells that are on
 * @param computed whether the kernel reads it at offsets that the compiler cannot know
 * @param fenced whether it is a sampler of which only a part is held, so that reads are checked
 * @param wraps whether it is a window that goes on at the opposite edge
 */
public record InputKind(
        PixelFormat format,
        Scalar seen,
        Border.@Nullable Mode samplerBorder,
        Reach reach,
        Reach bound,
        boolean declared,
        boolean full,
        DivisorKind count,
        boolean computed,
        boolean fenced,
        boolean wraps) {
    static InputKind of(KernelNode node, int index) {
        InputDefinition definition = node.binding().definition().inputs().get(index);
        Shape shape = node.inputs().get(index).shape();
        Mask mask = node.binding().masks().get(index);
        Reach reach = Reach.of(mask);
        boolean declared = node.samples(index) || definition.fixedMask() != null;
        return new InputKind(
                new PixelFormat(
                        shape.type(), shape.layout(), definition.kind() == InputDefinition.Kind.HALF_SIZE_WINDOW),
                switch (node.kernel().samples().get(index)) {
                    case INT, LONG -> Scalar.INT;
                    case FLOAT -> Scalar.FLOAT;
                    case DOUBLE -> Scalar.DOUBLE;
                },
                node.samples(index) ? node.binding().border().mode() : null,
                declared || reach.isSmall() ? reach : Reach.UNKNOWN,
                declared || reach.isSmall() ? reach : reach.greatestOfClass(),
                declared,
                mask.count() == reach.cells(),
                DivisorKind.of(mask.count()),
                node.kernel().traits().computedInputs().contains(index),
                node.samplesPart(index),
                reach.cells() > 1 && node.binding().border().mode() == Border.Mode.WRAP);
    }

    boolean sampler() {
        return samplerBorder != null;
    }

    /** Returns whether it is a window of more than one cell. */
    public boolean hasNeighbours() {
        return reach.cells() > 1;
    }

    /** Returns whether every read of it is at an offset that the compiler knows. */
    public boolean hasKnownOffsets() {
        return reach.isSmall() && !computed;
    }
}
