package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The images of a state that passes from one round or frame to the next: its own, and then those that a {@link
 * StepReplacement} keeps beside them.
 */
final class Carried<S> {
    /** An image that the replacement at some depth keeps beside an earlier one of the list. */
    record Companion(int depth, int owner, String role) {}

    private final Recording recording;
    private final String owner;
    private final S first;
    private final int ownCount;
    private final List<Image> images;
    private final List<Companion> companions = new ArrayList<>();

    /** Takes what a refusal names. */
    Carried(Recording recording, String owner, S first) {
        this.recording = recording;
        this.owner = owner;
        this.first = first;
        images = ownImagesOf(first);
        ownCount = images.size();
        for (int depth = 0; depth < recording.overrides().replacementCount(); depth++) {
            for (int index = 0, known = images.size(); index < known; index++) {
                for (Map.Entry<String, Image> each : new TreeMap<>(companionsOf(depth, images.get(index))).entrySet()) {
                    companions.add(new Companion(depth, index, each.getKey()));
                    images.add(each.getValue());
                }
            }
        }
    }

    private List<Image> ownImagesOf(S state) {
        if (Bundles.leavesOf(state).stream().anyMatch(Measured.class::isInstance)) {
            throw new IllegalArgumentException(
                    "The state of " + owner + " cannot hold a measurement. Keep its toImage().");
        }
        return new ArrayList<>(Bundles.imagesOf(owner, "has the state", state));
    }

    /** The recording may be that of a loop's round. */
    private static Map<String, Image> companionsOf(int depth, Image image) {
        return requireNonNull(Recording.current())
                .overrides()
                .askReplacement(depth, steps -> steps.companionsOf(image));
    }

    /** Returns those of the first state. */
    List<Image> images() {
        return images;
    }

    /** Returns what another state has in common with this one, if its images can stand for these. */
    List<?> form() {
        return List.of(images.stream().map(Image::shape).toList(), companions);
    }

    /** Returns the state that such images make up. */
    S stateOf(List<Image> others) {
        for (int i = 0; i < companions.size(); i++) {
            Companion companion = companions.get(i);
            recording
                    .overrides()
                    .replacement(companion.depth)
                    .accompany(others.get(companion.owner), companion.role, others.get(ownCount + i));
        }
        return Bundles.with(first, others.subList(0, ownCount));
    }

    /** Does the same for a state from the last frame, and lets each replacement fill its gaps from the first state. */
    S resumedFrom(List<Image> others) {
        S kept = stateOf(others);
        for (int depth = 0; depth < recording.overrides().replacementCount(); depth++) {
            List<Image> resumed = ownImagesOf(kept);
            for (int i = 0; i < ownCount; i++) {
                Image last = resumed.get(i);
                Image fresh = images.get(i);
                resumed.set(i, recording.overrides().askReplacement(depth, steps -> steps.resumed(last, fresh)));
            }
            kept = Bundles.with(first, resumed);
        }
        return kept;
    }

    /** Returns the images of the state that a step gave, having checked that it could be the step's input. */
    List<Image> imagesOf(S next) {
        List<Image> found = ownImagesOf(next);
        List<Shape> before = images.stream().limit(ownCount).map(Image::shape).toList();
        List<Shape> after = found.stream().map(Image::shape).toList();
        if (!before.equals(after)) {
            throw new IllegalArgumentException("The step of " + owner + " takes " + before + " and gives " + after
                    + ", so it cannot take its own result. Convert or resize the first state, or the step's result.");
        }
        if (!Bundles.otherValuesOf(first).equals(Bundles.otherValuesOf(next))) {
            throw new IllegalArgumentException("Only images pass on in the state of " + owner
                    + ", but its step changes " + Bundles.otherValuesOf(first) + " to " + Bundles.otherValuesOf(next)
                    + ". Keep such a number in an image of one pixel.");
        }
        for (Companion companion : companions) {
            Image unchanged = images.get(found.size());
            Image image =
                    companionsOf(companion.depth, found.get(companion.owner)).getOrDefault(companion.role, unchanged);
            if (!image.shape().equals(unchanged.shape())) {
                throw new IllegalArgumentException("The step of " + owner + " turns the " + companion.role
                        + " of its state from " + unchanged.shape() + " into " + image.shape()
                        + ". Convert the first state as the step would.");
            }
            found.add(image);
        }
        return found;
    }
}
