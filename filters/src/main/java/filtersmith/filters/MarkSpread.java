package filtersmith.filters;

import static filtersmith.filters.MissingImages.count;
import static filtersmith.filters.MissingImages.either;
import static filtersmith.filters.MissingImages.unmarked;

import filtersmith.GeneratedFilter;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.internal.FillMarkedFilter;
import filtersmith.filters.internal.MarkDifferenceFilter;
import filtersmith.filters.internal.MarkPixelsFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the results that have read a missing sample. */
record MarkSpread(Absences known, MissingBorders borders) {
    private static final int PROBES = 3;

    /** Returns the marks of a step's result: where it read something missing. */
    Image of(GeneratedFilter step, List<Image> inputs, Image result) {
        List<Image> reasons = new ArrayList<>();
        boolean needsProbes = false;
        for (int i = 0; i < inputs.size(); i++) {
            Image input = inputs.get(i);
            Image missing = known.marks().get(input);
            Optional<Mask> cells = step.footprint(i);
            if (missing != null && cells.isPresent()) {
                Mask mask = cells.get();
                boolean isPoint = mask.width() == 1 && mask.height() == 1;
                Image read = isPoint ? missing : dilated(missing, mask, step, input);
                boolean mixes = input.layout() != Layout.C1 && (mixes(step) || input.layout() != result.layout());
                if (mixes || input.layout() != result.layout()) {
                    // A point operation may only pick or move channels, which the probes tell from mixing them.
                    needsProbes |= mixes && isPoint;
                    read = MarkPixelsFilter.of(isPoint ? known.bands(input) : 1)
                            .run(List.of(unmarked(result), count(read, known.bands(input))));
                }
                reasons.add(read);
            }
            needsProbes |= missing != null && cells.isEmpty();
        }
        if (needsProbes) {
            for (int probe = 0; probe < PROBES; probe++) {
                reasons.add(MarkDifferenceFilter.of().run(List.of(result, probed(step, inputs, probe))));
            }
        }
        return reasons.stream().reduce(MissingImages::either).orElseThrow();
    }

    /** A missing sample stays missing, also under a mask whose anchor is off. */
    private Image dilated(Image missing, Mask mask, GeneratedFilter step, Image input) {
        Image read = DilateFilter.of(mask)
                .withBorder(borders.borderOfMarks(step, input))
                .run(missing);
        return mask.isOn(0, 0) ? read : either(read, missing);
    }

    /** Runs a step with another value in the missing samples. A result that changes has read one. */
    private Image probed(GeneratedFilter step, List<Image> inputs, int probe) {
        List<Image> filled = new ArrayList<>(inputs);
        GeneratedFilter bordered = step;
        for (int i = 0; i < inputs.size(); i++) {
            Image input = inputs.get(i);
            Image missing = known.marks().get(input);
            if (missing != null) {
                PixelType type = input.type();
                double[] values = type.isInteger()
                        ? new double[] {type.lowest(), type.highest(), type.highest() / 3.0}
                        : new double[] {Double.NaN, -1e30, 1e30};
                double value = type.stored(values[probe]);
                filled.set(
                        i, FillMarkedFilter.of(value, value, known.bands(input)).run(List.of(input, missing)));
                if (IntStream.range(0, known.bands(input))
                        .anyMatch(channel -> borders.isMissingOutside(step, input, channel))) {
                    bordered = MissingBorders.withConstants(
                            step,
                            channel -> borders.isMissingOutside(step, input, channel)
                                    ? value
                                    : step.border().sample(channel, type),
                            input);
                }
            }
        }
        return bordered.run(filled);
    }

    /** A pinned input does not tell which kernel runs, but a class's kernels read alike. */
    static boolean mixes(GeneratedFilter step) {
        return step.definition().kernels().stream()
                .anyMatch(kernel -> kernel.traits().namesChannels());
    }
}
