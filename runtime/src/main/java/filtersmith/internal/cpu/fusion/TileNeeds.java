package filtersmith.internal.cpu.fusion;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.Resampled;
import filtersmith.internal.graph.Area;
import org.jspecify.annotations.Nullable;

/**
 * What each step must compute for one tile, counted from the corner of its own area. Where a border wraps, rows go on
 * beyond the image's edges, and stand for those at its other end.
 */
final class TileNeeds {
    private final StripGroup group;
    private final Pass pass;
    private final Area tile;
    private final @Nullable Area[] computed;

    /** Takes the resize at the group's end, if it has one. */
    TileNeeds(StripGroup group, Pass pass, Area tile, @Nullable Resampled resize) {
        this.group = group;
        this.pass = pass;
        this.tile = tile;
        this.computed = new Area[pass.steps().size()];
        for (int step = computed.length - 1; step >= 0; step--) {
            need(step, stored(step));
            Area own = computed[step];
            for (int i = 0; own != null && i < group.wiring().parameters(step); i++) {
                int producer = group.producer(step, i);
                if (producer >= 0) {
                    boolean resizes = resize != null && step == computed.length - 1;
                    need(producer, resizes ? taps(requireNonNull(resize), own) : reads(step, i, own));
                }
            }
        }
    }

    /** Returns null if the tile needs nothing of a step. */
    @Nullable
    Area computed(int step) {
        return computed[step];
    }

    /** Returns the part of an output that lies in the tile, or null if there is none. */
    @Nullable
    Area stored(int step) {
        Area area = areaOf(step);
        Area part = area.within(tile);
        return group.wiring().isOutput(step) && part.left() < part.right() && part.top() < part.bottom()
                ? part.moved(-area.left(), -area.top())
                : null;
    }

    private void need(int step, @Nullable Area area) {
        Area earlier = computed[step];
        computed[step] = area == null ? earlier : earlier == null ? area : earlier.with(area);
    }

    private Area reads(int step, int parameter, Area own) {
        Margins reach = group.wiring().kind(step).inputs().get(parameter).reach();
        Area source = areaOf(group.producer(step, parameter));
        Area reader = areaOf(step);
        long blockTop = own.top() - Math.floorMod(own.top(), reader.height()) % reach.block();
        Area rows = new Area(0, blockTop - reach.up(), source.width(), own.bottom() + reach.down())
                .moved(0, reader.top() - source.top());
        if (group.halos().wraps()) {
            return rows;
        }
        Area columns = pass.steps()
                .get(step)
                .node()
                .reads(parameter, own.moved(reader.left(), reader.top()), source)
                .moved(-source.left(), -source.top());
        return new Area(
                columns.left(), Math.max(0, rows.top()), columns.right(), Math.min(source.height(), rows.bottom()));
    }

    private Area taps(Resampled resize, Area own) {
        boolean wraps = group.halos().wraps();
        return new Area(
                wraps ? 0 : resize.across().firstTap(resize.x() + own.x()),
                resize.down().firstTap(resize.y() + own.y()),
                wraps ? resize.source().width() : resize.across().endOfTaps(resize.x() + (int) own.right() - 1),
                resize.down().endOfTaps(resize.y() + (int) own.bottom() - 1));
    }

    private Area areaOf(int step) {
        return pass.steps().get(step).area();
    }
}
