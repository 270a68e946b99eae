package filtersmith;

import java.util.List;

/**
 * A filter that is a graph under a name, and with factories and equality, of its own. Unlike other implementations of
 * {@link ImageFilter}, it is fused, batched and tiled with the filters around it.
 */
public interface CompositeFilter extends ImageFilter {
    /** Returns what this filter does, with its border. */
    Graph<?, ?> graph();

    @Override
    default Image run(List<? extends Image> inputs) {
        Recording recording = Recording.current();
        return recording == null
                ? graph().runner().namedAs(this).run(inputs)
                : recording.overrides().composite(this, inputs, () -> graph().run(inputs));
    }

    @Override
    default void run(List<? extends Image> inputs, Image output) {
        graph().runner().namedAs(this).run(inputs, output);
    }
}
