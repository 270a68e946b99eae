package filtersmith.filters;

import filtersmith.Image;
import java.util.IdentityHashMap;

/**
 * What is missing in each image of one recording. An image without an entry, such as one that a graph has captured, lacks
 * nothing.
 *
 * @param marks 8u images of the same layout, with 1 for each sample that holds no data
 * @param alphas C1 images
 */
record Absences(
        NoDataValues noData,
        AlphaWeights weights,
        IdentityHashMap<Image, Image> marks,
        IdentityHashMap<Image, Image> alphas) {
    Absences(NoDataValues noData, AlphaWeights weights) {
        this(noData, weights, new IdentityHashMap<>(), new IdentityHashMap<>());
    }

    boolean lacksAny(Image image) {
        return marks.containsKey(image) || alphas.containsKey(image);
    }

    boolean hasOwnAlpha(Image image) {
        return weights == AlphaWeights.FOURTH_CHANNEL && image.layout().channels() == 4;
    }

    /** Returns how many channels hold data. Alpha is never no-data. */
    int bands(Image image) {
        return hasOwnAlpha(image) ? 3 : image.layout().filteredChannels();
    }
}
