package filtersmith.internal;

import static java.util.Objects.requireNonNull;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.spi.FilterDefinition;
import java.util.ArrayList;
import java.util.List;

/** Checks the images that a caller hands to a filter. */
public final class Operands {
    private static final Image[] NO_IMAGES = {};

    private Operands() {}

    /** Returns one image for each input. Keep the array reachable while their views are in use. */
    public static Image[] inputs(FilterDefinition definition, List<? extends Image> inputs) {
        Image[] images = requireNonNull(inputs, "inputs").toArray(NO_IMAGES);
        Dispatcher.checkInputCount(definition, images.length);
        for (int i = 0; i < images.length; i++) {
            requireNonNull(images[i], definition.inputs().get(i).name());
        }
        return images;
    }

    public static List<View> views(FilterDefinition definition, Image[] images, Device device) {
        if (images.length == 1 && images[0].device() == device) {
            return List.of(Access.view(images[0]));
        }
        List<View> views = new ArrayList<>(images.length);
        for (int i = 0; i < images.length; i++) {
            if (images[i].device() != device) {
                throw new IllegalArgumentException(definition.name()
                        + " needs all its images on one Device object, but '"
                        + definition.inputs().get(i).name() + "' is on " + images[i].device()
                        + " and another image is on a different one, " + device + ". Move one with copyTo(Image).");
            }
            views.add(Access.view(images[i]));
        }
        return views;
    }
}
