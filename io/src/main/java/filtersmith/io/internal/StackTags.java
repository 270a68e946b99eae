package filtersmith.io.internal;

import filtersmith.io.Axes;
import filtersmith.io.FormatTags;
import filtersmith.io.Metadata;
import java.util.List;
import java.util.Optional;

/** The tags of a format that holds stacks, with what passes from one such format to another. */
public interface StackTags extends FormatTags {
    static Optional<StackTags> of(Metadata metadata) {
        return metadata.formatTags().filter(StackTags.class::isInstance).map(StackTags.class::cast);
    }

    /** Returns the page's place along its {@link Axes}, from 0. */
    int page();

    /** Returns one for each channel of the stack, or none. */
    List<StackChannel> channels();

    BandLegend legend();

    /** Returns the {@link #names} of what is more than axes, channels and the legend. */
    List<String> otherNames();

    /** Returns the channel of the page alone, or none. */
    default List<StackChannel> ownChannel(Optional<Axes> axes) {
        int channel = channel(axes);
        return channel < channels().size() ? List.of(channels().get(channel)) : List.of();
    }

    default int channel(Optional<Axes> axes) {
        return along('C', stacked(axes), page());
    }

    /** Returns the place of a page along an axis, which is 0 if there is none. */
    static int along(char name, List<Axes.Axis> stacked, int page) {
        int rest = page;
        for (Axes.Axis axis : stacked) {
            if (axis.name() == name) {
                return rest % axis.length();
            }
            rest /= axis.length();
        }
        return 0;
    }

    /** Returns the axes that hold several pages, the fastest first. */
    static List<Axes.Axis> stacked(Optional<Axes> axes) {
        return axes.map(Axes::all).orElse(List.of()).stream()
                .filter(axis -> "CZT".indexOf(axis.name()) >= 0 && axis.length() > 1)
                .toList();
    }
}
