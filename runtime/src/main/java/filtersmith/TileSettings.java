package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.stream.TileLimits;
import filtersmith.internal.stream.TileSource;
import filtersmith.internal.stream.Tiles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The devices and the limits of a run in tiles. */
record TileSettings(
        List<Device> devices, long budget, @Nullable Size cell, Size largest, Consumer<TileProgress> progress) {
    /** Lets each device spend half of its free memory. */
    static TileSettings on(List<Device> devices) {
        Size any = new Size(Integer.MAX_VALUE, Integer.MAX_VALUE);
        return new TileSettings(List.copyOf(devices), TileLimits.HALF_OF_FREE, null, any, step -> {});
    }

    TileSettings {
        Device.backends(devices);
    }

    TileSettings withBudget(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("A budget must be a positive number of bytes, but it is " + bytes + ".");
        }
        return new TileSettings(devices, bytes, cell, largest, progress);
    }

    TileSettings withGrid(Size other) {
        if (other.width() < 1 || other.height() < 1) {
            throw new IllegalArgumentException(
                    "A grid's cell cannot be " + other + ". Give each side at least 1 pixel.");
        }
        return new TileSettings(devices, budget, other, largest, progress);
    }

    TileSettings withTallest(int rows) {
        if (rows < 1) {
            throw new IllegalArgumentException("A tile cannot have at most " + rows + " rows. Give at least 1.");
        }
        return new TileSettings(devices, budget, cell, new Size(largest.width(), rows), progress);
    }

    TileSettings withLongestSide(int side) {
        return new TileSettings(devices, budget, cell, new Size(side, side), progress);
    }

    TileSettings withProgress(Consumer<TileProgress> listener) {
        return new TileSettings(devices, budget, cell, largest, requireNonNull(listener, "listener"));
    }

    /** Returns the device that a graph's method sees. */
    Device first() {
        return devices.get(0);
    }

    /** Starts to run a recorded graph on images in memory. */
    Tiles onImages(Recording recording, List<? extends Image> images) {
        List<TileSource> sources = images.stream()
                .map(image -> TileSource.of(image.device().backend(), image.openView()))
                .toList();
        return start(recording, sources, TileLimits.Use.IMAGES);
    }

    /** Starts to run a recorded graph, which reads the images that it captured where they are. */
    Tiles start(Recording recording, List<TileSource> given, TileLimits.Use use) {
        recording.checkTimeless("a run in tiles");
        List<TileSource> sources = new ArrayList<>(given);
        for (Captures.Captured image : recording.captured()) {
            sources.add(TileSource.of(image.allocation().device().backend(), image.view()));
        }
        return Tiles.start(
                recording.flow(),
                sources,
                Device.backends(devices),
                new TileLimits(budget, cell, largest, use),
                (pass, passes, done, pixels) -> progress.accept(new TileProgress(pass, passes, done, pixels)));
    }
}
