package filtersmith.processor.internal.parse;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Type;
import filtersmith.spi.Reduction.Operation;
import java.util.List;
import java.util.Map;

/** Reads one call of a window's or sampler's method. */
record InputCallParser(MethodScope frame, KernelInput input, MethodInvocationTree tree) {
    private static final int CHANNELS = 4;

    Expr call(String name) {
        String form = name + "/" + tree.getArguments().size();
        if (form.equals("white/0")) {
            return Constants.convert(new Expr.Read(frame.white(input)), input.sample());
        }
        Expr call = call(name, form);
        if (!(call instanceof Expr.Shape) && !form.matches("(at|linear|cubic)/3")) {
            frame.helpers.currentChannelReads.add(Map.entry(frame.source.ownPlace(tree), input));
        }
        return call;
    }

    private Expr call(String name, String form) {
        if (input.isSampler()) {
            return switch (form) {
                case "at/2", "at/3" -> sample();
                case "width/0", "height/0" -> new Expr.Shape(input, name, List.of());
                case "resample/1" -> resample(tree.getArguments().get(0));
                case "linear/2", "linear/3", "cubic/2", "cubic/3" -> interpolation(name.equals("cubic"));
                default ->
                    throw unknown(
                            name,
                            "at(x, y), linear(x, y) or cubic(x, y), each also with a channel, resample(how), white(),"
                                    + " width() or height()");
            };
        }
        return switch (form) {
            case "at/2", "at/3" -> sample();
            case "minDx/0", "maxDx/0", "minDy/0", "maxDy/0", "count/0", "isOn/2" -> new Expr.Shape(input, name, ints());
            case "sum/0" -> reduce(Operation.SUM);
            case "mean/0" -> mean();
            case "sumOfSquares/0" -> reduce(Operation.SUM_OF_SQUARES);
            case "min/0" -> reduce(Operation.MIN);
            case "max/0" -> reduce(Operation.MAX);
            case "median/0" -> Expr.Reduce.percentile(input, Expr.Reduce.MEDIAN);
            case "percentile/1" -> percentile(tree.getArguments().get(0));
            case "variance/0" -> new Expr.Variance(input);
            case "convolve/1" -> reduce(Operation.CONVOLVE);
            case "convolve/2" -> reduce(Operation.CONVOLVE_SEPARABLE);
            default ->
                throw unknown(
                        name,
                        "at(dx, dy), at(dx, dy, channel), minDx(), maxDx(), minDy(), maxDy(), isOn(dx, dy), count(),"
                                + " sum(), mean(), sumOfSquares(), variance(), min(), max(), median(),"
                                + " percentile(percent), white(), convolve(weights) or"
                                + " convolve(rowWeights, columnWeights)");
        };
    }

    private Rejected unknown(String name, String choices) {
        return frame.reject(
                Tag.CALL,
                tree,
                input.className() + " has no method " + name + " with "
                        + tree.getArguments().size() + " arguments for kernels. Call " + choices + ".");
    }

    private List<Expr> ints() {
        return Problems.each(tree.getArguments(), each -> frame.expressions().value(each, Type.INT));
    }

    private Expr sample() {
        List<Expr> operands = ints();
        KernelInput.Radius radius = input.radius();
        if (radius != null) {
            checkOffset(operands, 0, radius.x());
            checkOffset(operands, 1, radius.y());
        }
        checkChannel(operands);
        return new Expr.Sample(input, operands);
    }

    private Expr interpolation(boolean isCubic) {
        Type place = input.sample().promotedWith(Type.FLOAT);
        List<? extends ExpressionTree> arguments = tree.getArguments();
        List<Expr> operands = Problems.each(
                arguments, each -> frame.expressions().value(each, arguments.indexOf(each) < 2 ? place : Type.INT));
        checkChannel(operands);
        return new Expr.Interpolate(input, isCubic, operands);
    }

    private Expr resample(ExpressionTree argument) {
        if (frame.helpers.measures) {
            throw frame.reject(
                    Tag.ACCUMULATOR,
                    tree,
                    "A kernel with accumulators cannot call resample, which walks the image in a way of its own."
                            + " Resize with a filter, and measure its result.");
        }
        if (!(frame.expressions().meaning(argument) instanceof Meaning.Scaling scaling)) {
            throw frame.reject(
                    Tag.WEIGHTS,
                    argument,
                    "A resampling must be the same for all samples, because it is computed ahead of the kernel. Give"
                            + " the kernel a Resampling parameter, and pass that.");
        }
        return Expr.Reduce.resample(input, scaling.how());
    }

    private void checkChannel(List<Expr> operands) {
        if (operands.size() == 3 && operands.get(2) instanceof Expr.Literal literal) {
            int channel = literal.value().intValue();
            if (channel < 0 || channel >= CHANNELS) {
                problem(Tag.CHANNEL, 2, "No image has a channel " + channel + ". Use 0 to " + (CHANNELS - 1) + ".");
            }
        }
    }

    private void checkOffset(List<Expr> operands, int axis, int reach) {
        if (operands.get(axis) instanceof Expr.Literal offset
                && Math.abs(offset.value().longValue()) > reach) {
            problem(
                    Tag.RADIUS,
                    axis,
                    "The offset " + offset.value() + " lies outside the window " + input.name() + ", which reaches "
                            + reach + (axis == 0 ? " to the left and right" : " up and down")
                            + ". Use a smaller offset or a larger @Radius.");
        }
    }

    private Expr mean() {
        if (input.sample() == Type.INT) {
            throw frame.reject(
                    Tag.CALL,
                    tree,
                    "IntWindow has no mean(), because that is no integer. Write IntMath.roundDiv(" + input.name()
                            + ".sum(), " + input.name() + ".count()), or use a FloatWindow.");
        }
        return reduce(Operation.MEAN);
    }

    private Expr percentile(ExpressionTree argument) {
        frame.helpers.notePercentile();
        Expr percent = frame.uniform
                .of(frame.expressions().value(argument, Type.DOUBLE))
                .orElseThrow(() -> frame.reject(
                        Tag.PERCENTILE,
                        argument,
                        "A percentile must be the same for the whole image, because it is found ahead of the kernel."
                                + " Compute it from constants and primitive parameters, through variables that do"
                                + " not change, or choose between the results of several calls."));
        if (percent instanceof Expr.Literal literal
                && !(literal.value().doubleValue() >= 0 && literal.value().doubleValue() <= 100)) {
            problem(Tag.PERCENTILE, 0, "There is no percentile " + literal.value() + ". Give one from 0 to 100.");
        }
        return Expr.Reduce.percentile(input, percent);
    }

    private Expr reduce(Operation operation) {
        List<Array> weights = Problems.each(tree.getArguments(), this::weights);
        if (weights.size() == 2 && weights.get(0).type() != weights.get(1).type()) {
            problem(Tag.WEIGHTS, 1, "Row and column weights differ in type. Give both one element type.");
        }
        KernelInput.Radius radius = input.radius();
        if (radius != null && weights.size() == 1) {
            checkLength(weights, 0, radius.width() * radius.height(), "cells");
        } else if (radius != null && weights.size() == 2) {
            checkLength(weights, 0, radius.width(), "columns");
            checkLength(weights, 1, radius.height(), "rows");
        }
        return Expr.Reduce.of(operation, input, weights);
    }

    private void checkLength(List<Array> weights, int argument, int needed, String unit) {
        if (weights.get(argument) instanceof Array.Table table
                && table.elements().size() != needed) {
            problem(
                    Tag.WEIGHTS,
                    argument,
                    "The table " + table.name() + " has " + table.elements().size() + " weights, but the window has "
                            + needed + " " + unit + ". Give one weight for each, or change the @Radius.");
        }
    }

    private Array weights(ExpressionTree argument) {
        if (!(frame.expressions().meaning(argument) instanceof Meaning.Elements elements)
                || elements.array() instanceof Array.Local) {
            throw frame.reject(
                    Tag.WEIGHTS,
                    argument,
                    "Weights must be the same for all samples, because a convolution is computed ahead of the kernel."
                            + " Use an array parameter or a one-dimensional table, or write a loop over at().");
        }
        if (elements.array().dimensions() > 1) {
            throw frame.reject(
                    Tag.WEIGHTS,
                    argument,
                    "convolve takes a whole array of one dimension, but "
                            + elements.array().name()
                            + " has two. List the weights row by row in a table of their own.");
        }
        Type type = elements.array().type();
        if (!List.of(Type.INT, Type.FLOAT, Type.DOUBLE).contains(type) || !type.widensTo(input.sample())) {
            String choices = input.sample() == Type.INT
                    ? "int[] weights, or a FloatWindow"
                    : input.sample() == Type.FLOAT ? "int[] or float[] weights" : "int[], float[] or double[] weights";
            throw frame.reject(
                    Tag.WEIGHTS,
                    argument,
                    input.className() + " cannot convolve with " + type + "[]. Use " + choices + ".");
        }
        return elements.array();
    }

    private void problem(Tag tag, int argument, String message) {
        frame.source.problems().add(tag, tree.getArguments().get(argument), message);
    }
}
