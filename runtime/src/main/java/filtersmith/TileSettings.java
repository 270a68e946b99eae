package filtersmith;

import filtersmith.internal.backend.Memory;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.stream.Parts;
import filtersmith.internal.stream.Tiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The devices and the limits of a run in tiles. */
record TileSettings(List<Device> devices, long budget, int longestSide) {
    /** Lets each device spend half of its free memory. */
    static TileSettings on(List<Device> devices) {
        return new TileSettings(List.copyOf(devices), Tiles.HALF_OF_FREE, Integer.MAX_VALUE);
    }

    TileSettings {
        Device.backends(devices);
    }

    TileSettings withBudget(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("A budget must be a positive number of bytes, but it is " + bytes + ".");
        }
        return new TileSettings(devices, bytes, longestSide);
    }

    TileSettings withLongestSide(int side) {
        return new TileSettings(devices, budget, side);
    }

    /** Returns the device that a graph's method sees. */
    Device first() {
        return devices.get(0);
    }

    static List<Parts> readersOf(List<? extends Image> images) {
        return images.stream()
                .map(image -> Parts.readFrom(image.device().backend(), image.openView()))
                .toList();
    }

    /** Runs a recorded graph as {@link Tiles#run} does, and reads the images that it captured where they are. */
    Map<Integer, Tally> run(
            Recording recording, List<Parts> given, @Nullable Parts existing, List<Parts> sinks, boolean streams)
            throws IOException {
        recording.checkTimeless("a run in tiles");
        List<Parts> sources = new ArrayList<>(given);
        for (Recording.Captured image : recording.captured()) {
            sources.add(Parts.readFrom(image.allocation().device().backend(), image.view()));
        }
        return new Tiles(Device.backends(devices), budget, longestSide, streams)
                .run(recording.flow(), sources, existing, sinks);
    }

    /** Lends each tile to the caller's code as an image. */
    Parts oneAtATime(Object lock, TiledFilter.Sink borrower) {
        return (x, y, backend, tile) -> {
            Device device = devices.get(Device.backends(devices).indexOf(backend));
            Allocation loan = new Allocation(device, Memory.NONE);
            synchronized (lock) {
                try {
                    borrower.write(x, y, TypedImages.create(loan, tile, false));
                } finally {
                    loan.close();
                }
            }
        };
    }
}
