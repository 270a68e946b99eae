package filtersmith.cli.internal.steps;

import filtersmith.Device;
import filtersmith.GeneratedFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.MeasuringFilter;
import filtersmith.PixelType;
import filtersmith.StepReplacement;
import filtersmith.spi.FilterDefinition;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the kernels that a filter is made of, by recording it. */
final class KernelSources implements StepReplacement {
    private static final int SIDE = 64;

    private final Map<String, FilterDefinition> found = new LinkedHashMap<>();

    private KernelSources() {}

    /** Returns those that 8u samples meet, each once. */
    static List<FilterDefinition> of(ImageFilter filter, int inputs, Layout layout) {
        KernelSources sources = new KernelSources();
        try (Device device = Device.reference();
                Image image = Image.allocate(PixelType.U8, layout, SIDE, SIDE, device)) {
            sources.listing(filter, inputs).plan(image);
        }
        return List.copyOf(sources.found.values());
    }

    @SuppressWarnings("serial") // the graph is only planned
    private Graph<Image, Image> listing(ImageFilter filter, int inputs) {
        return Graph.of((Image in) -> Graph.replacingSteps(filter, Collections.nCopies(inputs, in), this));
    }

    @Override
    public Image kernel(GeneratedFilter step, List<Image> inputs) {
        found.put(step.definition().name(), step.definition());
        return step.run(inputs);
    }

    @Override
    public List<Image> measured(MeasuringFilter<?> step, List<Image> inputs) {
        found.put(step.definition().name(), step.definition());
        return inputs;
    }
}
